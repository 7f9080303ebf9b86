// The base class of the two views that have a player: the buttons and the slider that move through
// the steps of a game or of a run of shuffles. The field "step" holds the present step.
//
// The controls are the first thing on the card table, so nothing that grows can push them aside.

import { copyOfTemplate, find } from "./dom";
import type { Fields } from "./protocol";
import { View } from "./view";

/** The farthest step in either direction. JavaScript counts exactly up to about 9 * 10^15. */
export const MOST_STEPS = 1e15;

/** The steps that there are to play. */
export interface Steps {
  /** The step at which the slider ends, and Play stops. */
  last: number;
  /** Whether single steps go on past the last step, and back past step 0. */
  isEndless: boolean;
}

function within(step: number, { last, isEndless }: Steps): number {
  if (isEndless) return Math.max(-MOST_STEPS, Math.min(step, MOST_STEPS));
  return Math.max(0, Math.min(step, last));
}

export abstract class PlayerView extends View {
  private readonly controls = copyOfTemplate("player");
  private readonly slider = find(this.controls, "input", HTMLInputElement);
  /** This is undefined while the fields have no answer. */
  private steps: Steps | undefined;
  /** This is set only while the player is playing. */
  private timer: number | undefined;

  constructor(
    root: HTMLElement,
    private readonly stepMilliseconds: number,
  ) {
    super(root, "light");
    this.part("table").prepend(this.controls);
    const targets: Record<string, () => number> = {
      first: () => 0,
      back: () => this.step() - 1,
      next: () => this.step() + 1,
      last: () => this.steps?.last ?? 0,
    };
    for (const [name, target] of Object.entries(targets)) {
      this.button(name).addEventListener("click", () => this.jump(target()));
    }
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.button("play").addEventListener("click", () => {
      if (this.timer !== undefined) return this.pause();
      this.jump(this.step() < (this.steps?.last ?? 0) ? this.step() + 1 : 0);
      this.play();
    });
  }

  override open(values: Fields): string[] {
    this.pause();
    if (Number.isInteger(Number(values.step ?? 0))) return super.open(values);
    return [...super.open({ ...values, step: "0" }), `step=${values.step}`];
  }

  /** Whatever a button or a paste replaces, the new game begins at its first step. */
  protected override replace(values: Fields): void {
    this.pause();
    super.replace({ step: "0", ...values });
  }

  /** Goes back to step 0, and sets these fields. */
  protected rewind(values: Fields = {}): void {
    this.pause();
    this.change({ ...values, step: "0" });
  }

  /** The present step. */
  protected step(): number {
    const asked = Number(this.value("step"));
    return this.steps ? within(asked, this.steps) : asked;
  }

  /** Draws the controls. They are disabled unless there are `steps`. */
  protected showPlayer(steps: Steps | undefined): void {
    this.steps = steps;
    for (const control of this.controls.querySelectorAll("button")) control.disabled = !steps;
    this.slider.disabled = !steps;
    if (!steps) return;
    this.slider.max = String(steps.last);
    this.slider.value = String(this.step());
    if (this.step() >= steps.last) this.pause();
  }

  /** Takes one step after each interval, until the last step or until another view is shown. */
  protected play(): void {
    this.pause();
    if (this.steps && this.step() >= this.steps.last) return;
    this.button("play").textContent = "Pause";
    this.timer = setInterval(() => {
      if (!this.root.isConnected) this.pause();
      else if (this.steps) this.change({ step: String(this.step() + 1) });
    }, this.stepMilliseconds);
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.button("play").textContent = "Play";
  }

  private jump(step: number): void {
    this.pause();
    if (this.steps) this.change({ step: String(within(step, this.steps)) });
  }

  private button(name: string): HTMLButtonElement {
    return find(this.controls, `.${name}`, HTMLButtonElement);
  }
}
