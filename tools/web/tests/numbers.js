// The first view's explanations, and the messages of every view's fields.

import assert from "node:assert/strict";
import { MARKUP, onPage, page, shows, tab } from "./harness.js";

onPage("a verdict is explained by the shuffles and by the power", "", async () => {
  await shows(tab.view.locator("aside"), /2N−1 mod N = 1.*composite that passes.*pseudoprime/s);
  for (const [n, verdict, shuffles, congruence, why] of [
    ["341", "341 is a", "every 10 shuffles, and 10 divides 340", "2340 mod 341 = 1", "pseudoprime"],
    ["9", "9 is not", /6 does not divide 8.*position 4/, "28 mod 9 = 4, not 1", "not prime"],
    ["52", "52 is not", "8 does not divide 51", "", "even"],
    ["2", "2 is a", "moves neither", "", "It is prime"],
    // A plus sign in an address is not a space.
    [
      "1e9+7",
      "1000000007 is a",
      "divides 1,000,000,006",
      "21000000006 mod 1000000007 = 1",
      "is prime",
    ],
  ]) {
    await tab.go(`#numbers?n=${n}`);
    await shows(tab.part("verdict"), verdict);
    await shows(tab.part("shuffles"), shuffles);
    await shows(tab.part("why"), why);
    assert.equal(await tab.part("congruence").textContent(), congruence);
  }
  await tab.go("#numbers?n=3*2^64");
  assert.equal(await tab.part("factors").innerHTML(), "2<sup>64</sup> × 3");
  // A test that has no label would show the library's name for it, which is in lower case.
  for (const label of await tab.part("tests").locator("li").allTextContents()) {
    assert.match(label, /^[A-Z]/);
  }
});

onPage("the address shows a typed number again", "", async () => {
  await tab.field("n").fill("2^11 + 1 - 2");
  await page.waitForURL(/n=2%5E11/);
  await page.reload();
  await shows(tab.part("verdict"), "2047 is a Jimmy number");
  assert.equal(await tab.part("factors").textContent(), "23 × 89");
  const fooled = await tab.part("tests").locator(".fooled").allTextContents();
  for (const name of ["Fermat", "Euler-Jacobi", "Miller-Rabin"]) {
    assert(fooled.includes(`${name} fooled`), name);
  }
  assert(!fooled.includes("Lucas fooled"));
});

onPage("a message stands by its field, and fits that field", "", async () => {
  for (const [view, name, text, message] of [
    ["numbers", "n", "1,000", "Leave out the commas."],
    ["numbers", "n", "0", "from 1 to 2^128-1"],
    ["numbers", "n", "34\n1", '"34 1" is not a number'],
    ["judge", "input", `5\n${MARKUP}`, 'Line 2: "<img" is not a number'],
    ["cases", "count", "1e9", "from 1 to 100000"],
    ["cases", "problem", "foo", '"foo", which is none of: jimmy, prime'],
    ["witness", "bases", "2 <b>", '"<b>" is not a number'],
    ["witness", "bases", "", "Enter one or more bases"],
    ["shuffles", "cards", "", /^Enter a whole number from 1 to 520\.$/],
    ["shuffles", "faces", MARKUP, "none of: cards, numbers"],
    ["shuffles", "follow", "53", "from 1 to 52."],
    ["mousetrap", "game", "HLM", "none of: classic, modular, hlm"],
    ["mousetrap", "deck", "1 2 2", "not a whole deck"],
    ["mousetrap", "deck", "# none", "from 1 to 120 cards"],
    ["mousetrap", "deck", MARKUP, '"<img" is not a card'],
  ]) {
    await tab.go(`#${view}?${name}=${encodeURIComponent(text)}`);
    await shows(tab.fault(name), message);
    assert.equal(await tab.field(name).getAttribute("aria-invalid"), "true");
    assert.equal(await tab.view.locator(".fault:not(:empty)").count(), 1);
    assert.equal(await tab.view.locator("img, .fault *").count(), 0);
  }
});

onPage("a part of the address that the page cannot use is named", "", async () => {
  for (const [hash, ignored] of [
    ["#nowhere", "nowhere"],
    ["#shuffles?card=5", "card"],
    ["#shuffles?step=x", "step=x"],
  ]) {
    await tab.go(hash);
    await shows(page.locator("#notice"), `cannot use "${ignored}"`);
  }
});
