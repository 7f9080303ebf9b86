// The state of one question that a view puts to the engine. The state is always of the fields as they
// stand, so an answer to earlier fields can never be saved or played. It stays on the screen, faded,
// only until the work on the new fields ends.
//
//   empty     There is nothing to ask, or the user has cancelled the work.
//   working   The engine has the question.
//   answered  The engine has replied.
//   refused   A field is at fault, or the engine could not run.

import { copyOfTemplate, find } from "./dom";
import type { Engine, Job } from "./engine";
import type { Answer, Ask, Fields, Outcome, Progress, Refusal, Replies } from "./protocol";

export type State = "empty" | "working" | "answered" | "refused";

/** Work that takes longer than this many milliseconds shows its progress, and can be cancelled. */
const QUIET_MS = 500;

export interface Question {
  /** Everything that the answer depends on. Two questions with equal fields are the same question. */
  fields: Fields;
  longText?: Uint8Array;
  /** A fault that the page has found by itself. The engine is then not asked. */
  refusal?: Refusal;
}

export interface TaskSettings<Name extends Ask> {
  ask: Name;
  /** What the status bar says during the work, such as "Searching". */
  activity: string;
  /** The element that shows the answer. The style sheet draws it according to its `data-state`. */
  region?: HTMLElement;
}

export class Task<Name extends Ask> {
  state: State = "empty";
  progress: Progress = {};
  /** The bar that shows slow work, cancelled work, and a refusal that is no field's fault. */
  readonly status = copyOfTemplate("status");
  private question: Question | undefined;
  private outcome: Outcome | undefined;
  private job: Job | undefined;
  private quietTimer: number | undefined;

  /** `changed` is called when the state or the progress changes, except within `answerTo`. */
  constructor(
    private readonly settings: TaskSettings<Name>,
    private readonly engine: Engine,
    private readonly changed: () => void,
  ) {
    find(this.status, "button", HTMLButtonElement).addEventListener("click", () => {
      if (this.state === "working") this.enter("empty");
      else this.start();
      changed();
    });
    this.enter("empty");
  }

  /**
   * The answer to `question`, if it is ready. A new question starts the work. The same question again
   * changes nothing, so a view may call this whenever it draws itself.
   */
  answerTo(question: Question | undefined): Answer<Replies[Name]> | undefined {
    if (JSON.stringify(question?.fields) !== JSON.stringify(this.question?.fields)) {
      this.question = question;
      this.start();
    }
    return this.state === "answered" ? (this.outcome as Answer<Replies[Name]>) : undefined;
  }

  /** The refusal, or else any faults that the reply lists beside its answer. */
  faults(): Refusal[] {
    if (!this.outcome) return [];
    if ("refusal" in this.outcome) return [this.outcome.refusal];
    return (this.outcome.reply as { faults?: Refusal[] }).faults ?? [];
  }

  private start(): void {
    this.progress = {};
    if (!this.question) return this.enter("empty");
    const { fields, longText = new Uint8Array(), refusal } = this.question;
    if (refusal) return this.enter("refused", { refusal });
    this.enter("working");
    this.quietTimer = setTimeout(() => (this.status.hidden = false), QUIET_MS);
    this.job = {
      fields: { ...fields, ask: this.settings.ask },
      longText,
      hear: (notice) => {
        Object.assign(this.progress, notice);
        this.drawStatus();
        this.changed();
      },
      finish: (outcome) => {
        this.enter("refusal" in outcome ? "refused" : "answered", outcome);
        this.changed();
      },
    };
    this.engine.submit(this.job);
  }

  /** Leaves the present state, and gives up any work. */
  private enter(state: State, outcome?: Outcome): void {
    if (this.job) this.engine.withdraw(this.job);
    this.job = undefined;
    clearTimeout(this.quietTimer);
    this.state = state;
    this.outcome = outcome;
    this.status.hidden = this.trouble() === undefined;
    this.drawStatus();

    const { region } = this.settings;
    if (!region) return;
    region.dataset.state = state;
    // During the work, the last answer stays as it was for a moment, so that typing does not flicker.
    if (state !== "working") region.classList.toggle("blank", state !== "answered");
  }

  /** Why a question has no answer, if no field is to blame and no work is going on. */
  private trouble(): string | undefined {
    if (this.state === "empty" && this.question) return "Cancelled.";
    return this.faults().find(({ field }) => field === undefined)?.message;
  }

  private drawStatus(): void {
    const isWorking = this.state === "working";
    const activity = this.engine.isLoaded ? this.settings.activity : "Loading the page's engine";
    const message = find(this.status, "p", HTMLElement);
    const text = this.trouble() ?? `${activity}…`;
    if (message.textContent !== text) message.textContent = text;
    this.status.dataset.state = this.state;

    const bar = find(this.status, "progress", HTMLProgressElement);
    bar.hidden = !isWorking;
    // A bar with no value shows that the length of the work is unknown.
    if (this.progress.percent === undefined) bar.removeAttribute("value");
    else bar.value = this.progress.percent;
    find(this.status, "button", HTMLButtonElement).textContent = isWorking ? "Cancel" : "Try again";
  }
}
