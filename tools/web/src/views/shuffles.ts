// The view that shows a deck shuffle by shuffle, and follows one card. A step is one move, so a
// sequence of three shuffles takes three steps.
//
// The player either repeats the chosen shuffle, or makes a "journey": the fewest in- and out-shuffles
// that carry the followed card to a position. A journey begins with the deck as it lies. During one,
// the field "start" holds the step of the repeated shuffle at which it began.

import { faceOf, lay, numberCard, playingCard, sizeCards } from "../cards";
import { counted, fill, grouped, make, verdict } from "../dom";
import { MOST_STEPS, PlayerView, type Steps } from "../player";
import type { Fields, Replies } from "../protocol";

type Moves = Replies["moves"];
type Deck = Replies["deck"];

/** How long a step takes while the player runs. */
const STEP_MS = 1200;
/** The time for the cards to move. They rest for the remainder of the step. */
const MOVE_MS = 0.85 * STEP_MS;
/** The fields that choose the deck and its shuffle. */
const SHUFFLE_FIELDS = ["cards", "kind", "cut", "sequence"];
/** The fields that every question of this view depends on. */
const FIELDS = [...SHUFFLE_FIELDS, "faces", "follow", "to", "start"];

/** How many cards fill a row. A suit has 13, and larger decks get smaller cards. */
function columnsFor(cards: number): number {
  if (cards <= 8) return 8;
  return cards <= 65 ? 13 : 20;
}

/** "3 shuffles", or "3 unshuffles" for the step -3. */
function shufflesUpTo(step: number): string {
  return counted(Math.abs(step), step < 0 ? "unshuffle" : "shuffle");
}

function stepsToRestore({ period, moves }: Moves): bigint {
  return BigInt(period) * BigInt(moves.length);
}

function describeRepeat(moves: Moves, { positions }: Deck, step: number): HTMLElement[] {
  const steps = stepsToRestore(moves);
  const rounds = moves.moves.length > 1 ? `${counted(moves.period, "round")}, or ` : "";
  const limit = steps > MOST_STEPS ? ` The player stops short, at ${grouped(MOST_STEPS)}.` : "";
  const period = `It is restored every ${rounds}${counted(steps, "shuffle")}.${limit}`;
  if (step === 0) return verdict("", "A new deck", period);
  const isInOrder = positions.every((position, index) => position === index + 1);
  if (isInOrder) return verdict("yes", `Restored after ${shufflesUpTo(step)}`, period);
  return verdict("", `After ${shufflesUpTo(step)}`, period);
}

export class ShufflesView extends PlayerView {
  private readonly moves = this.task({
    ask: "moves",
    activity: "Finding the period",
    region: this.part("table"),
  });
  private readonly deck = this.task({ ask: "deck", activity: "Shuffling" });
  /** The cards' elements, in the order of a new deck. */
  private cards: HTMLElement[] = [];
  /** The value of the field "faces" when those elements were made. */
  private faces = "";

  constructor(root: HTMLElement) {
    super(root, STEP_MS);
    this.part("deck").addEventListener("click", ({ target }) => {
      const index = this.cards.findIndex((card) => card.contains(target as Node));
      if (index >= 0) this.aim({ follow: String(index + 1) });
    });
    this.part("send-form").addEventListener("submit", () => this.send());
    this.onClick("leave", () => this.replace({ start: "", step: this.value("start") }));
  }

  override open(values: Fields): string[] {
    if (/^(-?\d{1,16})?$/.test(values.start ?? "")) return super.open(values);
    return [...super.open({ ...values, start: "" }), `start=${values.start}`];
  }

  protected override edited(name: string): void {
    if (SHUFFLE_FIELDS.includes(name)) this.rewind({ start: "" });
    else if (name === "faces") super.edited(name);
    else this.aim({});
  }

  private isJourney(): boolean {
    return this.value("start") !== "";
  }

  /** Takes a new card to follow, or a new position to send it to. A journey then begins again. */
  private aim(values: Fields): void {
    if (this.isJourney()) this.rewind(values);
    else this.change(values);
  }

  /** Begins a journey, unless a field is at fault. */
  private send(): void {
    if (this.moves.faults().length > 0) return;
    this.replace({ start: this.value("start") || String(this.step()) });
    this.play();
    this.part("table").scrollIntoView({ block: "nearest" });
  }

  private stepsOf(moves: Moves): Steps {
    if (this.isJourney()) return { last: moves.moves.length, isEndless: false };
    return { last: Math.min(Number(stepsToRestore(moves)), MOST_STEPS), isEndless: true };
  }

  protected update(): void {
    this.part("leave").hidden = !this.isJourney();
    const moves = this.moves.answerTo(this.question(FIELDS))?.reply;
    this.showPlayer(moves && this.stepsOf(moves));

    const step = this.step();
    const deck = this.deck.answerTo(moves && this.question(FIELDS, { step: String(step) }))?.reply;
    if (!moves || !deck) return;
    this.showCards(deck, moves.followed);
    const words = this.isJourney()
      ? this.describeJourney(moves, step)
      : describeRepeat(moves, deck, step);
    fill(this.part("state"), ...words);
    const lastMove = step > 0 ? (step - 1) % moves.moves.length : -1;
    const items = moves.moves.map((move, at) => make("li", at === lastMove ? "current" : "", move));
    fill(this.part("moves"), ...items);
    fill(this.part("trail"), ...this.describeTrail(moves, deck, step));
  }

  private showCards({ positions }: Deck, followed: number | null): void {
    const count = positions.length;
    const faces = this.value("faces");
    if (count !== this.cards.length || faces !== this.faces) {
      const makeCard = faces === "cards" ? playingCard : numberCard;
      this.cards = positions.map((_, index) => makeCard(index + 1, count));
      this.faces = faces;
      sizeCards(this.part("table"), columnsFor(count), faces === "cards" ? "10" : String(count));
    }
    const deck: HTMLElement[] = [];
    this.cards.forEach((card, index) => {
      deck[(positions[index] ?? 0) - 1] = card;
      card.classList.toggle("marked", index + 1 === followed);
    });
    lay([[this.part("deck"), deck]], MOVE_MS);
  }

  private nameOf(card: number): string {
    const { rank, suit } = faceOf(card);
    return this.faces === "cards" ? `The ${rank}${suit}` : `Card ${card}`;
  }

  private describeJourney({ moves, followed, target }: Moves, step: number): HTMLElement[] {
    const card = this.nameOf(followed ?? 0);
    if (moves.length === 0) {
      return verdict("yes", "Already there", `${card} is at position ${target}, with no shuffle.`);
    }
    const start = Number(this.value("start"));
    const origin = start === 0 ? "a new deck" : `the deck after ${shufflesUpTo(start)}`;
    if (step < moves.length) {
      const detail = `${card} is on its way to position ${target}, from ${origin}.`;
      return verdict("", `Shuffle ${step} of ${moves.length}`, detail);
    }
    const detail = `${card} has come to position ${target}, from ${origin}.`;
    return verdict("yes", `Arrived after ${shufflesUpTo(step)}`, detail);
  }

  private describeTrail({ followed }: Moves, { trail }: Deck, step: number): (Node | string)[] {
    if (followed === null) return [];
    const isCutShort = trail.length <= Math.abs(step);
    const earlier = [...(isCutShort ? ["…"] : []), ...trail.slice(0, -1)];
    const path = earlier.map((position) => `${position} → `).join("");
    const now = make("b", "", String(trail.at(-1)));
    return [`${this.nameOf(followed)}, by position: ${path}`, now];
  }
}
