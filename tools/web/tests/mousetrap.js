// The Mousetrap view.

import assert from "node:assert/strict";
import { cardsOf, onPage, page, shows, tab } from "./harness.js";
import { command } from "./site.js";

const play = (flags, deck) => JSON.parse(command(`mousetrap play --json ${flags}`, deck));

onPage("each game states its rules, and ends as the command's does", "#mousetrap", async () => {
  for (const [game, deck, rule] of [
    ["classic", "4 2 1 3", "You lose if you call the highest rank"],
    ["modular", "3 1 4 2 5", "no hit can ever come"],
    ["hlm", "3 1 2 5 4 1 2 3 4 5", "all cards but one"],
  ]) {
    const { won, hits, score } = play(`--game ${game}`, deck);
    await tab.field("game").selectOption(game);
    await tab.field("deck").fill(deck);
    await shows(tab.part("deck"), deck.replaceAll(" ", ""));
    await tab.button("To the end").click();
    await shows(tab.part("call"), `${won ? "Won" : "Lost"}, with a score of ${score}`);
    assert.equal(await cardsOf("hits"), hits.join(" "));
    const rules = await tab.part("rules").innerText();
    assert(rules.includes(rule) && rules.includes("score is the sum of the hits"), rules);
    assert.doesNotMatch(await tab.view.innerText(), /\bcount/i);
  }
  assert.equal(await cardsOf("discarded"), "3 1 2 5 4");
});

onPage("a deck is found or dealt, and Back restores the typed one", "#mousetrap", async () => {
  await tab.field("ranks").fill("13");
  await tab.field("suits").fill("4");
  await tab.field("deck").fill("2 1 3");
  await tab.button("Find a deck that wins").click();
  await tab.part("deck").locator(".card").nth(51).waitFor();
  const { won, hits } = play("--game classic", await tab.field("deck").inputValue());
  assert(won);
  await tab.part("reformed").getByRole("link").first().click();
  await shows(tab.part("deck"), hits.join(""));

  await tab.field("suits").fill("1");
  await tab.button("Deal at random").click();
  await tab.part("deck").locator(".card").nth(13).waitFor({ state: "detached" });
  assert.equal(new Set((await cardsOf("deck")).split(" ")).size, 13);
  for (let presses = 0; presses < 3; presses++) await tab.back();
  assert.equal(await tab.field("deck").inputValue(), "2 1 3");
});

onPage("a pack with no winning deck blames no field", "#mousetrap?game=hlm&ranks=3", async () => {
  await tab.button("Find a deck that wins").click();
  await page.waitForURL(/deck=/);
  assert(play("--game hlm", await tab.field("deck").inputValue()).won);

  await tab.field("ranks").fill("40");
  await tab.button("Find a deck that wins").click();
  await shows(tab.part("no-winner"), "No deck with these ranks and suits wins");
  assert.equal(await tab.view.locator(".fault:not(:empty)").count(), 0);
});

onPage("the reformed decks are counted, and a shortened list says so", "", async () => {
  for (const [deck, fate] of [
    ["2+1", "This deck is lost"],
    ["2+1+3+4", "This deck is won, but its reformed deck is lost."],
    ["4+2+1+3", "leads to 2 reformed decks"],
    ["1+2", "on a cycle of 1 deck"],
  ]) {
    await tab.go(`#mousetrap?deck=${deck}`);
    await shows(tab.part("fate"), fate);
    assert.equal(await tab.part("more").textContent(), "");
  }
  const deck = "4 8 3 10 7 9 11 6 2 5 1";
  const { steps } = JSON.parse(command("mousetrap reform --game modular --steps --json", deck));
  await tab.go(`#mousetrap?game=modular&deck=${deck.replaceAll(" ", "+")}`);
  await shows(tab.part("more"), `the first 12 of ${steps.length - 1} reformed decks`);
});
