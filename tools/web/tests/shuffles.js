// The shuffles view, and through it the player.

import assert from "node:assert/strict";
import { cardsOf, onOwnPage, onPage, page, shows, tab } from "./harness.js";
import { command } from "./site.js";

onPage("every shuffle deals the command's deck", "", async () => {
  for (const [fields, flags, state] of [
    ["kind=in&step=3", "--kind in --times 3", "After 3 shuffles"],
    ["kind=monge&step=-2", "--kind monge --times -2", "After 2 unshuffles"],
    ["kind=milk&step=5", "--kind milk --times 5", "After 5 shuffles"],
    ["kind=cut&cut=77&step=9", "--cut 77 --times 9", "After 9 shuffles"],
    [
      "kind=sequence&sequence=in-shuffle+straight-cut:9,milk&step=4",
      "--sequence I,straight-cut:9,milk,I",
      "After 4",
    ],
  ]) {
    await tab.go(`#shuffles?cards=120&faces=numbers&${fields}`);
    await shows(tab.part("state"), state);
    assert.equal(await cardsOf("deck"), command(`jimmy shuffle 120 ${flags}`).trim());
  }
});

onPage("a deck is stepped by keyboard, and a field's error stays", "#shuffles?to=99", async () => {
  await shows(tab.part("state"), "every 8 shuffles");
  await tab.button("One step forward").focus();
  // Two steps are taken with the button, and a third with the slider.
  for (const key of ["Enter", "Enter", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await shows(tab.part("trail"), "2 → 3 → 5 → 9");
  await shows(tab.fault("to"), "from 1 to 52");
  await tab.field("to").fill("9");
  await tab.fault("to").waitFor({ state: "hidden" });
});

onPage("To the end restores a deck whose period is in the millions", "", async () => {
  const period = BigInt(command("jimmy order 500 --cut 99"));
  assert(period > 1e6);
  await tab.go("#shuffles?cards=500&kind=cut&cut=99");
  await tab.button("To the end").click();
  await shows(tab.part("state"), `Restored after ${period.toLocaleString("en")} shuffles`);
});

onPage(
  "a journey begins where the deck lies, arrives, and replaces nothing",
  "#shuffles?faces=numbers&kind=sequence&sequence=milk+in&step=1",
  async () => {
    await tab.part("deck").getByText("26", { exact: true }).click();
    await shows(tab.part("trail"), /Card 26.*26 → 1$/);
    await tab.field("follow").press("Enter");
    assert.doesNotMatch(page.url(), /start=/);

    await tab.field("to").fill("4");
    await tab.field("to").press("Enter");
    await shows(tab.part("state"), /of 2.*from the deck after 1 shuffle/);
    await tab.button("Pause").click();
    await tab.button("Play").click();
    await shows(tab.part("state"), "Arrived after 2 shuffles");
    await tab.button("Play").waitFor();
    await tab.button("One step forward").click();
    await tab.settled();
    assert.equal(await cardsOf("deck"), command("jimmy shuffle 52 --sequence milk,in,in").trim());
    assert.equal(await tab.field("sequence").inputValue(), "milk in");

    await tab.back();
    await shows(tab.part("state"), "After 1 shuffle");
    await tab.field("to").fill("1");
    await tab.button("Send it there").click();
    await shows(tab.part("state"), "Already there");
    await tab.button("Play").waitFor();
    await tab.button("Return to the chosen shuffle").click();
    await shows(tab.part("state"), "After 1 shuffle");
  },
);

onOwnPage("the cards glide, unless the reader asks for less motion", "#shuffles", async () => {
  await tab.settled();
  // An out-shuffle of 52 cards moves all but the top and the bottom card.
  for (const [step, wantsLessMotion, glides] of [
    [1, false, 50],
    [2, true, 0],
  ]) {
    await page.evaluate((wantsLessMotion) => {
      window.glides = 0;
      Element.prototype.animate = () => window.glides++;
      // Not every browser lets a test change this setting, so the page's query is answered here.
      window.matchMedia = (query) => ({
        matches: wantsLessMotion && query.includes("motion: reduce"),
      });
    }, wantsLessMotion);
    await tab.button("One step forward").click();
    await shows(tab.part("state"), `After ${step} shuffle`);
    assert.equal(await page.evaluate(() => window.glides), glides);
  }
});
