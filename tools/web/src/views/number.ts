// The view of one number: whether it is a Jimmy number, and why.

import { grouped, make, sentence } from "../dom";
import { View } from "../view";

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
  weak: "Weak",
  frobenius: "Frobenius",
};

/**
 * One test's item in the list. If a number that is not composite fails a test, it is outside that
 * test's domain. The item then says "does not apply".
 */
function testItem(kind: string, passes: boolean, isComposite: boolean): HTMLElement {
  const item = (style: string, outcome: string) =>
    make("li", style, TEST_NAMES[kind] ?? kind, " ", make("b", "", outcome));
  if (isComposite) return passes ? item("fooled", "fooled") : item("", "not fooled");
  return passes ? item("passed", "passes") : item("", "does not apply");
}

export class NumberView extends View {
  constructor(root: HTMLElement) {
    super(root, "light");
  }

  protected async update(): Promise<void> {
    const found = (await this.ask("explain"))?.reply;
    if (!found) return;
    const verdict = make("em", found.jimmy ? "yes" : "no", found.jimmy ? "is" : "is not");
    this.part("verdict").replaceChildren(
      make("span", "n", found.n),
      " ",
      verdict,
      " a Jimmy number",
    );
    this.part("why").textContent = sentence(found.why);
    this.part("factors").textContent = found.product.replaceAll("*", "×");
    this.part("order").textContent = found.order === null ? "unknown" : grouped(found.order);
    const tests = found.tests.map(({ kind, passes }) => testItem(kind, passes, found.isComposite));
    this.part("tests").replaceChildren(...tests);
  }
}
