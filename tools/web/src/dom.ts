// Makes and finds elements, and formats their text.

/** A new element. A child that is a string stays text, and is never parsed as HTML. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** The first element that matches `selector`. It throws if there is none of the right type. */
export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page lacks ${selector}`);
}

/** A copy of the element in the <template> with this id. */
export function copyOfTemplate(id: string): HTMLElement {
  const { content } = find(document, `template#${id}`, HTMLTemplateElement);
  return document.importNode(find(content, "*", HTMLElement), true);
}

/**
 * Gives `element` these children, unless it has equal ones already. So drawing a view again does not
 * drop the user's selection, replace a link under a finger, or make a screen reader repeat itself.
 */
export function fill(element: HTMLElement, ...children: (Node | string)[]): void {
  const filled = element.cloneNode() as HTMLElement;
  filled.append(...children.filter((child) => child !== ""));
  if (!filled.isEqualNode(element)) element.replaceChildren(...filled.childNodes);
}

/** A headline with a sentence below it. `tone` colours the headline as good or as bad news. */
export function verdict(
  tone: "yes" | "no" | "",
  headline: string | (Node | string)[],
  detail: string,
): HTMLElement[] {
  return [make("p", `headline ${tone}`, ...[headline].flat()), make("p", "", detail)];
}

export function link(href: string, text: string): HTMLAnchorElement {
  return Object.assign(make("a", "n", text), { href });
}

/** Writes 1234567 as "1,234,567". */
export function grouped(number: number | string | bigint): string {
  return BigInt(number).toLocaleString("en");
}

/** Writes "1 deck" or "2,000 decks". */
export function counted(count: number | string | bigint, thing: string): string {
  return `${grouped(count)} ${thing}${String(count) === "1" ? "" : "s"}`;
}
