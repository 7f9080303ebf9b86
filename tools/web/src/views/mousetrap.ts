// Shows a game of Mousetrap call by call. The engine plays the whole game and sends its list of
// calls. This view only moves the cards to match those calls.

import { emptyPlace, lay, numberCard, sizeCards } from "../cards";
import { counted, fill, link, make, verdict } from "../dom";
import { PlayerView } from "../player";
import type { Fields, Replies } from "../protocol";

type Game = Replies["play"];

/** The time for one call while the game plays by itself, in milliseconds. */
const STEP_MS = 750;
/** The time for the cards to move, in milliseconds. They come to rest before the next call. */
const MOVE_MS = 0.8 * STEP_MS;
/** The code of a discard in `Game.calls`. There, a hit on the call 3 is 3, and a miss is -3. */
const DISCARD = 0;

const PILES = ["deck", "hits", "discarded"] as const;
/** What lies in each pile. The top card of the deck is first. */
type Piles = Record<(typeof PILES)[number], HTMLElement[]>;

/** How many cards fill a row. Larger decks get smaller cards, so that the hits stay in sight. */
function columnsFor(cards: number): number {
  if (cards <= 13) return Math.max(cards, 8);
  return cards <= 54 ? 18 : 24;
}

/** Moves `cards` as the first `steps` calls of `game` do. */
function pilesAfter(game: Game, cards: HTMLElement[], steps: number): Piles {
  const piles: Piles = { deck: [...cards], hits: [], discarded: [] };
  for (const call of game.calls.slice(0, steps)) {
    if (call === DISCARD) {
      // The cards that were just missed are at the bottom.
      piles.discarded.push(...piles.deck.splice(-game.ranks));
    } else if (call > 0) {
      piles.hits.push(...piles.deck.splice(0, 1));
    } else {
      piles.deck.push(...piles.deck.splice(0, 1));
    }
  }
  return piles;
}

/** Says what `call` does to the top card, whose rank is `top`. */
function describeCall(call: number, top: string, ranks: number): HTMLElement[] {
  if (call === DISCARD) {
    return verdict("", "No hit", `The ${ranks} cards that were just missed are discarded.`);
  }
  if (call > 0) return verdict("yes", `Call ${call}`, `The top card is the ${top}. That is a hit!`);
  return verdict("", `Call ${-call}`, `The top card is the ${top}, so it goes to the bottom.`);
}

/** Says how a game of the variant `name` ended, with `left` cards still in the deck. */
function describeEnd({ won, score, ranks }: Game, name: string, left: number): HTMLElement[] {
  const headline = `${won ? "Won" : "Lost"}, with a score of ${score}`;
  if (won) return verdict("yes", headline, `Every card ${left > 0 ? "but one " : ""}was hit.`);
  const reasons: Fields = {
    classic: `The calls reached ${ranks}, the highest rank, with no hit.`,
    modular: "The deck and the calls now repeat, so no hit can ever come.",
    hlm: left > 0 ? "Every card that is left has been missed." : "The last cards were discarded.",
  };
  return verdict("no", headline, reasons[name] ?? "");
}

/** Says where the deck's reformed decks lead. */
function describeFate({ fate, reformedCount }: Game): string {
  const { reforms, preperiod, cycle } = fate;
  if (reforms === 0) return "This deck is lost, so it has no reformed deck.";
  if (reforms === 1) return "This deck is won, but its reformed deck is lost.";
  if (reforms !== null) {
    return `This deck is won, and leads to ${reforms} reformed decks. Only the last is lost.`;
  }
  if (cycle === null || preperiod === null) {
    return `This deck is won. The page stops after ${counted(reformedCount, "reformed deck")}, with no loss so far.`;
  }
  const loop = `a cycle of ${counted(cycle, "deck")}, which is won for ever`;
  if (preperiod === 0) return `This deck is won, and lies on ${loop}.`;
  return `This deck is won. After ${counted(preperiod, "reform")} it enters ${loop}.`;
}

/** Says which parts of the deck's text may not mean what their writer thought. */
function describeReading({ cards, isJoined, hasComments }: Game): string {
  const joined = `Each line is a whole deck, but together they are played as one of ${cards.length} cards.`;
  const comments = "Comments, which begin with #, are ignored.";
  return [isJoined && joined, hasComments && comments].filter(Boolean).join(" ");
}

export class MousetrapView extends PlayerView {
  private readonly playing = this.task({
    ask: "play",
    activity: "Playing the game",
    region: this.root,
  });
  private readonly dealers = {
    deal: this.task({ ask: "deal", activity: "Dealing" }),
    win: this.task({ ask: "win", activity: "Looking for a deck that wins" }),
  };
  /** The game that is on the table. */
  private game: Game | undefined;
  /** The element of each card, in the order of the deal. */
  private cards: HTMLElement[] = [];
  /** Outlines that pad each pile to the size of the whole deck, so that the layout stays still. */
  private places: Piles = { deck: [], hits: [], discarded: [] };

  constructor(root: HTMLElement) {
    super(root, STEP_MS);
    for (const dealer of ["deal", "win"] as const) {
      this.onClick(dealer, () => {
        const seed = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
        this.order(this.dealers[dealer], this.question(["game", "ranks", "suits"], { seed }));
      });
    }
  }

  protected override edited(name: string): void {
    // The ranks and the suits only choose the next deal, so changing them keeps the present step.
    if (name === "ranks" || name === "suits") super.edited(name);
    else this.rewind();
  }

  protected update(): void {
    const [dealt, winner] = [this.ordered(this.dealers.deal), this.ordered(this.dealers.win)];
    const deck = dealt?.deck ?? winner?.deck;
    if (deck) return this.replace({ deck, held: "" });
    const noWinner =
      "No deck with these ranks and suits wins this game. The search was exhaustive.";
    fill(this.part("no-winner"), deck === null ? noWinner : "");

    const game = this.playing.answerTo(this.question(["deck", "game"]))?.reply;
    this.showPlayer(game && { last: game.calls.length, isEndless: false });
    fill(this.part("reading"), game ? describeReading(game) : "");
    if (!game) return;
    if (game !== this.game) this.setTable(game);
    this.showStep(game, this.step());
    this.showReformed(game);
  }

  private setTable(game: Game): void {
    this.game = game;
    this.cards = game.cards.map((rank) => numberCard(rank, game.ranks));
    for (const pile of PILES) this.places[pile] = game.cards.map(emptyPlace);
    sizeCards(this.part("table"), columnsFor(game.cards.length), String(game.ranks));
    this.part("discards").hidden = !game.calls.includes(DISCARD);
  }

  private showStep(game: Game, step: number): void {
    const piles = pilesAfter(game, this.cards, step);
    const [top] = piles.deck;
    // This is the call that comes next. It is undefined at the end of the game.
    const call = game.calls[step];
    for (const card of this.cards) {
      card.classList.toggle("marked", card === top && Boolean(call));
      card.classList.toggle("hit", card === top && (call ?? 0) > 0);
    }
    const withPlaces = PILES.map((pile): [HTMLElement, HTMLElement[]] => [
      this.part(pile),
      this.places[pile].map((place, index) => piles[pile][index] ?? place),
    ]);
    lay(withPlaces, MOVE_MS);

    const words =
      call === undefined
        ? describeEnd(game, this.value("game"), piles.deck.length)
        : describeCall(call, top?.textContent ?? "", game.ranks);
    fill(this.part("call"), ...words);
  }

  private showReformed(game: Game): void {
    const { reformed, reformedCount } = game;
    fill(this.part("fate"), describeFate(game));
    const links = reformed.map((deck) => link(this.address({ deck, held: "", step: "0" }), deck));
    fill(this.part("reformed"), ...links.map((link) => make("li", "", link)));
    const more = `These are the first ${reformed.length} of ${counted(reformedCount, "reformed deck")}. Open the last one to see the next.`;
    fill(this.part("more"), reformedCount > reformed.length ? more : "");
  }
}
