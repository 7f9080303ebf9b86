// Makes the elements that show cards, and moves them between piles.

import { make } from "./dom";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["♠", "♥", "♣", "♦"];
/** This variation selector makes a suit appear as text, and not as an emoji. */
const AS_TEXT = "\ufe0e";

/** The hues of the lowest and the highest numbered card, in degrees: red and violet. */
const LOWEST_HUE = 20;
const HIGHEST_HUE = 310;

/** The cards start to glide one after another, during this first fraction of a move's time. */
const DEPARTURE_SHARE = 0.35;

/** A numbered card. Its hue runs from red at 1 to violet at `highest`, to show a deck's pattern. */
export function numberCard(number: number, highest: number): HTMLElement {
  const card = make("li", "card tinted", make("span", "", String(number)));
  const fraction = (number - 1) / Math.max(highest - 1, 1);
  card.style.setProperty("--hue", String(LOWEST_HUE + (HIGHEST_HUE - LOWEST_HUE) * fraction));
  return card;
}

/** The playing card with this number. Card 1 is A♠, card 14 is A♥, and card 53 is A♠ again. */
export function faceOf(number: number): { rank: string; suit: string } {
  const rank = RANKS[(number - 1) % RANKS.length] ?? "";
  const suit = SUITS[Math.floor((number - 1) / RANKS.length) % SUITS.length] ?? "";
  return { rank, suit: suit + AS_TEXT };
}

export function playingCard(number: number): HTMLElement {
  const { rank, suit } = faceOf(number);
  const card = make("li", "card playing", make("span", "rank", rank), make("span", "suit", suit));
  card.classList.toggle("red", /[♥♦]/.test(suit));
  return card;
}

/** The outline of a place that no card fills. It keeps a pile's size the same at every step. */
export function emptyPlace(): HTMLElement {
  return Object.assign(make("li", "place"), { ariaHidden: "true" });
}

/**
 * Sizes the cards of `table`, so that a row holds `columns` of them. A row holds fewer if a card would
 * otherwise be too narrow for a legible `longestLabel`.
 */
export function sizeCards(table: HTMLElement, columns: number, longestLabel: string): void {
  table.style.setProperty("--columns", String(columns));
  table.style.setProperty("--digits", String(Math.max(longestLabel.length, 2)));
}

/**
 * Each of `piles` is a container and the cards to put in it, in order. A card that was already on
 * the page glides from its old place, and all the cards arrive within `milliseconds`.
 */
export function lay(piles: [HTMLElement, HTMLElement[]][], milliseconds: number): void {
  const isLaid = ([pile, cards]: [HTMLElement, HTMLElement[]]): boolean =>
    pile.children.length === cards.length && cards.every((card, at) => pile.children[at] === card);
  if (piles.every(isLaid)) return;

  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const allCards = piles.flatMap(([, cards]) => cards);
  const moving = isStill
    ? []
    : allCards.filter((card) => card.isConnected && card.matches(".card"));

  // A card that is still gliding is measured where it is seen, so that it does not jump.
  const before = moving.map((card) => card.getBoundingClientRect());
  for (const card of moving) {
    for (const animation of card.getAnimations()) animation.cancel();
  }
  for (const [pile, cards] of piles) pile.replaceChildren(...cards);
  const after = moving.map((card) => card.getBoundingClientRect());

  moving.forEach((card, index) => {
    const from = before[index];
    const to = after[index];
    if (!from || !to || (from.x === to.x && from.y === to.y)) return;
    card.animate(
      { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] },
      {
        duration: (1 - DEPARTURE_SHARE) * milliseconds,
        delay: (DEPARTURE_SHARE * milliseconds * index) / moving.length,
        easing: "cubic-bezier(0.4, 0, 0.2, 1)",
        fill: "backwards",
      },
    );
  });
}
