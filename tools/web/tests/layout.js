// Where things are on a laptop, on a phone, and with large text.

import assert from "node:assert/strict";
import { onOwnPage, onPage, page, tab } from "./harness.js";
import { LAPTOP } from "./site.js";

const PHONE = { width: 375, height: 667 };
const NARROWEST = { width: 320, height: 568 };
const VIEWS = [
  "judge",
  "cases?problem=prime&count=5&max=99",
  "numbers",
  "witness?bases=2",
  "shuffles",
  "mousetrap",
];

/** Runs in the page. It gives the edges of each element that `selector` matches. */
function edgesOf(selector) {
  const boxes = [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
  return boxes.map(({ left, top, right, bottom }) => ({ left, top, right, bottom }));
}

onPage("a player's controls hold still, on the first screen with the cards", "", async () => {
  const CONTROLS = ".player button, .player input";
  for (const screen of [LAPTOP, PHONE]) {
    await page.setViewportSize(screen);
    for (const hash of ["#shuffles?kind=in", "#mousetrap?game=hlm&deck=3+1+2+5+4+1+2+3+4+5"]) {
      await tab.go(hash);
      const first = await page.evaluate(edgesOf, CONTROLS);
      const cards = await page.evaluate(edgesOf, ".card");
      assert.equal(first.length, 6);
      for (const { bottom } of [...first, ...cards]) assert(bottom <= screen.height, hash);
      for (const name of ["Play", "To the end"]) {
        await tab.button(name).click();
        await tab.settled();
        assert.deepEqual(await page.evaluate(edgesOf, CONTROLS), first, `${hash} after ${name}`);
      }
    }
  }
});

/** Runs in the page. It describes each thing that is too small, or that runs off the screen. */
function findFlaws() {
  const flaws = [];
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  for (const target of visible("a, button, input, select, textarea, summary")) {
    const { width, height, right } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) flaws.push(`small: ${target.outerHTML}`);
    if (right > innerWidth) flaws.push(`off the screen: ${target.outerHTML}`);
  }
  for (const label of visible(".card span")) {
    if (parseFloat(getComputedStyle(label).fontSize) < 14) flaws.push(`tiny: ${label.outerHTML}`);
    if (label.offsetWidth > label.parentNode.offsetWidth) flaws.push(`wide: ${label.outerHTML}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) flaws.push("the page scrolls sideways");
  return flaws;
}

onOwnPage("every view fits 320 px, with large text too, and has large targets", "", async () => {
  await page.setViewportSize(NARROWEST);
  for (const view of [...VIEWS, "shuffles?cards=110&faces=numbers"]) {
    await tab.go(`#${view}`);
    assert.equal(await tab.view.locator(".fault:not(:empty)").count(), 0, view);
    for (const size of ["100%", "200%"]) {
      await page.evaluate((size) => (document.documentElement.style.fontSize = size), size);
      assert.deepEqual(await page.evaluate(findFlaws), [], `${view} at ${size}`);
    }
  }
});
