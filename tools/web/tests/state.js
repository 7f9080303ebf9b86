// A view's result belongs to its fields as they stand, and lasts while another view is shown.

import assert from "node:assert/strict";
import { countQuestions, onOwnPage, onPage, page, questions, shows, tab } from "./harness.js";

/** The least composite that passes Miller-Rabin to the primes up to 23 (OEIS A014233). */
const FAILURE = "3825123056546413051";
/**
 * FAILURE is itself a base here, and the search at once finds a failure that divides a base.
 * Proving that no smaller composite passes would take days, so the search is still running whenever
 * a test looks.
 */
const ENDLESS_SET = `2 3 5 7 11 13 17 19 23 ${FAILURE}`;

onPage(
  "a set's failure is found, and is kept behind its own link",
  "#witness?bases=2+3",
  async () => {
    await shows(tab.part("verdict"), "It first fails at 1373653");
    await tab.field("bases").fill("for (u64 a : {31ULL, 73}) {");
    await shows(tab.part("verdict"), "That is 2131 × 4261");

    await countQuestions("witness");
    await tab.part("verdict").getByRole("link").click();
    await shows(tab.part("verdict"), "9080191 is not a Jimmy number");
    await tab.back();
    await shows(tab.part("verdict"), "It first fails at 9080191");
    assert.equal(await questions(), 0);

    await tab.field("stop").fill("9e6");
    await shows(tab.part("verdict"), "The set holds");
  },
);

onPage(
  "a search runs on behind another view, and Cancel keeps its find",
  "#witness?bases=2",
  async () => {
    await tab.settled();
    await countQuestions("witness");
    await tab.field("bases").fill(ENDLESS_SET);
    await shows(tab.part("verdict"), `It fails at ${FAILURE}`);
    await tab.visit("numbers");
    await tab.visit("witness");
    await tab.status().locator("progress").waitFor();
    await tab.button("Cancel").click();
    await shows(tab.part("verdict"), new RegExp(`${FAILURE}.*cancelled`));
    assert.notEqual(await tab.part("proved").textContent(), "0");

    await tab.visit("numbers");
    await tab.visit("witness");
    await shows(tab.status(), "Cancelled");
    assert.equal(await questions(), 1);

    // A new set gets a new worker, and claims nothing that the cancelled one found.
    await tab.field("bases").fill("2");
    await shows(tab.part("proved"), /^2,046$/);
  },
);

onOwnPage("Undo does not reach a view that is not shown", "#witness?bases=2", async () => {
  await tab.field("bases").press("End");
  await page.keyboard.type(" 3");
  await shows(tab.part("verdict"), "1373653");
  await tab.visit("shuffles");
  await page.keyboard.press("ControlOrMeta+z");
  assert.match(page.url(), /#shuffles$/);
  await tab.visit("witness");
  assert.equal(await tab.field("bases").inputValue(), "2 3");
});

onPage("an earlier answer cannot be saved, copied or played", "#judge", async () => {
  await shows(tab.part("count"), "6 answers");
  // One synchronous script edits the box and reads the buttons, so no new answer can come between.
  const enabled = await tab.field("input").evaluate((box) => {
    box.value = "7";
    box.dispatchEvent(new Event("input"));
    return document.querySelectorAll(".copy:enabled, .save:enabled").length;
  });
  assert.equal(enabled, 0);
  await tab.field("input").fill("7 x");
  await shows(tab.part("count"), "1 answer before the fault");
  assert(await tab.button("Save").isDisabled());

  for (const [view, field, pile] of [
    ["shuffles", "cards", "deck"],
    ["mousetrap", "deck", "hits"],
  ]) {
    await tab.go(`#${view}`);
    await tab.field(field).fill("x");
    await shows(tab.fault(field), "is not a");
    assert.equal(await tab.view.locator(".player :enabled").count(), 0);
    assert(await tab.part(pile).isHidden());
  }
});

onPage("a button's work starts again after Cancel", "#cases?count=9&max=1e4&files=2", async () => {
  await tab.settled();
  // One synchronous script orders the zip file and cancels it, so no reply can come between.
  await tab.button("Save as a zip file").evaluate((button) => {
    button.click();
    document.querySelector('.statuses [data-state="working"] button').click();
  });
  await shows(tab.status(), "Cancelled");
  assert(await tab.download(tab.button("Save as a zip file")));
});

onPage(
  "a deck that is dealt behind another view survives Back",
  "#mousetrap?deck=2+1",
  async () => {
    await tab.settled();
    // The page shows the other view before this script ends, and so before the engine can reply.
    const deck = await tab.field("deck").elementHandle();
    await tab.part("deal").evaluate((button) => {
      button.click();
      history.pushState(null, "", "#numbers");
      dispatchEvent(new HashChangeEvent("hashchange"));
    });
    await page.waitForFunction((deck) => deck.value !== "2 1", deck);
    const dealt = await deck.evaluate(({ value }) => value);
    await tab.back();
    await tab.field("deck").waitFor();
    assert.equal(await tab.field("deck").inputValue(), dealt);
  },
);

onOwnPage(
  "after a reload, an edit is not taken for the opening example",
  "#mousetrap",
  async () => {
    const example = await tab.field("deck").inputValue();
    await tab.field("deck").fill("2 1");
    await tab.field("game").selectOption("modular");
    await page.waitForFunction(() => location.hash.includes("modular"));
    await page.reload();
    await tab.go("#mousetrap");
    assert.equal(await tab.field("deck").inputValue(), example);
    assert.equal(await tab.field("game").inputValue(), "classic");
  },
);
