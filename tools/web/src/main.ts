// Shows the view that the address names. `#shuffles?cards=10` opens the view "shuffles", with 10 in
// its field "cards".
//
// The other views are taken out of the document. They keep their results, and their work goes on, but
// no input can reach them. A view that was merely hidden would still receive the browser's Undo.

import { flushAddress, parseAddress } from "./address";
import { fill, find } from "./dom";
import { downloadFailure } from "./engine";
import type { View } from "./view";
import { CasesView } from "./views/cases";
import { JudgeView } from "./views/judge";
import { MousetrapView } from "./views/mousetrap";
import { NumberView } from "./views/number";
import { ShufflesView } from "./views/shuffles";
import { WitnessView } from "./views/witness";

/** A message about the page as a whole. Until this script runs, it says that the page is loading. */
const notice = find(document, "#notice", HTMLElement);
const numberTools = find(document, "#number-tools", HTMLElement);
const stage = find(document, "#stage", HTMLElement);
const links = [...document.querySelectorAll<HTMLAnchorElement>("a[data-to]")];

function takeSection(name: string): HTMLElement {
  const section = find(document, `[data-view="${name}"]`, HTMLElement);
  section.remove();
  section.hidden = false;
  return section;
}

const defaultView = new NumberView(takeSection("numbers"));
/** These views share one link in the header, and have a second row of links below it. */
const numberViews: View[] = [
  defaultView,
  new JudgeView(takeSection("judge")),
  new CasesView(takeSection("cases")),
];
const views: View[] = [
  ...numberViews,
  new WitnessView(takeSection("witness")),
  new ShufflesView(takeSection("shuffles")),
  new MousetrapView(takeSection("mousetrap")),
];

function showAddressedView(): void {
  const address = parseAddress(location.hash);
  const named = views.find(({ name }) => name === (address.view || defaultView.name));
  const shown = named ?? defaultView;
  if (!shown.root.isConnected) {
    stage.replaceChildren(shown.root);
    scrollTo(0, 0);
  }
  const ignored = shown.open(named ? address.fields : {});
  if (!named) ignored.push(address.view);
  updateNavigation(shown);
  document.title = `${shown.root.dataset.title} · Jimmy`;

  const messages = ignored.map((name) => `The page cannot use "${name}" in this address.`);
  const hasStyles = getComputedStyle(document.body).getPropertyValue("--ink") !== "";
  if (!hasStyles) messages.push(downloadFailure("style.css"));
  fill(notice, messages.join(" "));
}

/** Marks the links that lead to the view `shown`, or to its group. */
function updateNavigation(shown: View): void {
  const isNumberView = numberViews.includes(shown);
  numberTools.hidden = !isNumberView;
  for (const link of links) {
    const { to, group } = link.dataset;
    const isCurrent = to === shown.name || (group && isNumberView);
    link.ariaCurrent = isCurrent && link.closest("nav") ? "page" : null;
  }
}

function start(): void {
  // A click on a link puts the view's fields into its address, so the view reopens as it was left.
  for (const link of links) {
    const view = views.find(({ name }) => name === link.dataset.to);
    link.addEventListener("click", () => (link.hash = view?.address() ?? link.hash));
  }
  // The entry that a link leaves behind in the history must hold the latest edit.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) flushAddress();
  });
  addEventListener("hashchange", () => {
    // A link inside a view may vanish when it is followed. The focus then goes to the new heading, so
    // that a keyboard user does not have to start again from the top of the page.
    const wasInView = document.activeElement?.matches("section a") ?? false;
    showAddressedView();
    if (wasInView) find(stage, "h1", HTMLElement).focus();
  });
  showAddressedView();
}

if (location.protocol === "file:") {
  notice.replaceChildren(find(document, "#needs-server", HTMLTemplateElement).content);
} else {
  start();
}
