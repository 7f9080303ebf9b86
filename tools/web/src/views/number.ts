// The view of one number: whether it is a Jimmy number, and why, in terms of the shuffles.

import { counted, fill, grouped, make } from "../dom";
import type { Replies } from "../protocol";
import { View } from "../view";

type Explanation = Replies["explain"];

/** The most cards that the shuffles view draws. It is `MOST_CARDS` in engine/src/shuffles.rs. */
const MOST_CARDS_DRAWN = 520n;

/** A number with more digits is written as "N" in sentences, or it would fill a phone's line. */
const MOST_DIGITS_IN_A_SENTENCE = 15;

/** The label of each kind of test, by the library's name for it. */
const TEST_NAMES: Record<string, string> = {
  fermat: "Fermat",
  "euler-jacobi": "Euler-Jacobi",
  strong: "Miller-Rabin",
  carmichael: "Carmichael",
  lucas: "Lucas",
  "strong-lucas": "Strong Lucas",
  "extra-strong-lucas": "Extra strong Lucas",
  fibonacci: "Fibonacci",
  bpsw: "Baillie-PSW",
  weak: "Weak Fermat",
  frobenius: "Frobenius",
};

/** What each of the library's reasons adds to the verdict. */
const REASONS: Record<Explanation["reason"], string> = {
  one: "",
  prime: "It is prime, and every prime is a Jimmy number.",
  "probable-prime": "It is probably prime, though no proof of that was found.",
  pseudoprime: "It is not prime, yet the remainder is 1. That makes it a pseudoprime to base 2.",
  even: "It is even, and the only even Jimmy number is 2.",
  residue: "Every odd prime leaves the remainder 1, so this also proves that it is not prime.",
};

/** The verdict in terms of the deck: "341 cards are restored every 10 shuffles, and 10 divides 340." */
function describeShuffles({ n, jimmy, order, residue }: Explanation): string {
  if (n === "1") return "A single card is always in order.";
  if (n === "2") return "A shuffle of 2 cards moves neither, so 1 shuffle restores them.";
  const isLong = n.length > MOST_DIGITS_IN_A_SENTENCE;
  const cards = isLong ? "N" : grouped(n);
  const shuffles = isLong ? "N − 1" : grouped(BigInt(n) - 1n);
  const topCard = residue === null ? "" : `, with its first card at position ${grouped(residue)}`;
  const outcome = `After ${shuffles} shuffles the deck is ${jimmy ? "in" : "out of"} order${topCard}.`;
  if (order === null) return outcome;
  const divides = `${grouped(order)} ${jimmy ? "divides" : "does not divide"} ${shuffles}`;
  const period = `A deck of ${cards} cards is restored every ${counted(order, "shuffle")}`;
  return `${period}, and ${divides}. ${outcome}`;
}

/** The power that decides an odd deck, such as 2^8 mod 9 = 4. Other decks have none. */
function congruence({ n, residue }: Explanation): (Node | string)[] {
  if (n === "1" || BigInt(n) % 2n === 0n) return [];
  const remainder = residue === null ? "1" : `${residue}, not 1`;
  return ["2", make("sup", "", String(BigInt(n) - 1n)), ` mod ${n} = ${remainder}`];
}

/** The factors, with a power for a repeated one: 2^3 × 5. */
function product({ factors, unsplit = [], unproved }: Explanation): (Node | string)[] {
  const terms = [...new Set(factors)].map((prime) => {
    const exponent = factors.filter((factor) => factor === prime).length;
    if (exponent > 1) return [prime, make("sup", "", String(exponent))];
    return [prime === unproved ? `${prime} (probably prime)` : prime];
  });
  terms.push(...unsplit.map((part) => [`${part} (composite, but too hard to split)`]));
  return terms.length === 0 ? ["none"] : terms.flatMap((term) => [" × ", ...term]).slice(1);
}

/**
 * One test's item in the list. If a number that is not composite fails a test, it is outside that
 * test's domain. The item then says "does not apply".
 */
function testItem(kind: string, passes: boolean, isComposite: boolean): HTMLElement {
  const item = (style: string, outcome: string): HTMLElement =>
    make("li", style, TEST_NAMES[kind] ?? kind, " ", make("b", "", outcome));
  if (isComposite) return passes ? item("fooled", "fooled") : item("", "not fooled");
  return passes ? item("passed", "passes") : item("", "does not apply");
}

export class NumberView extends View {
  private readonly explanation = this.task({
    ask: "explain",
    activity: "Factoring",
    region: this.part("result"),
  });

  constructor(root: HTMLElement) {
    super(root, "light");
  }

  protected update(): void {
    const found = this.explanation.answerTo(this.question(["n"]))?.reply;
    if (!found) return;
    const is = make("em", found.jimmy ? "yes" : "no", found.jimmy ? "is" : "is not");
    fill(this.part("verdict"), make("span", "n", found.n), " ", is, " a Jimmy number");
    fill(this.part("shuffles"), describeShuffles(found));
    fill(this.part("congruence"), ...congruence(found));
    fill(this.part("why"), REASONS[found.reason]);
    fill(this.part("factors"), ...product(found));
    const tests = found.tests.map(({ kind, passes }) => testItem(kind, passes, found.isComposite));
    fill(this.part("tests"), ...tests);

    const watch = this.part("watch");
    watch.hidden = BigInt(found.n) > MOST_CARDS_DRAWN;
    watch.setAttribute("href", `#shuffles?cards=${found.n}&kind=jimmy&faces=numbers&follow=1`);
  }
}
