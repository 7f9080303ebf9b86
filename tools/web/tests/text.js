// The box for long text, mostly through the view of a contest input.

import assert from "node:assert/strict";
import { writeFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import { onPage, openFile, page, shows, site, tab } from "./harness.js";
import { command } from "./site.js";

onPage("the example gives way to a paste, and Back undoes Clear", "#judge", async () => {
  await tab.paste("input", "341\n");
  await shows(tab.part("count"), /^1 answer$/);
  await tab.paste("input", "9 # nine\n");
  await shows(tab.part("count"), "2 answers");
  await shows(tab.part("ignored"), "Comments");
  await tab.paste("input", "-1\n\n5\n");
  await shows(tab.part("ignored"), "from line 5 on, is ignored");

  await tab.button("Clear").click();
  await shows(tab.part("count"), "0 answers");
  await tab.back();
  assert.equal(await tab.field("input").inputValue(), "341\n9 # nine\n-1\n\n5\n");
});

onPage("a text that is too long for the box is answered in full", "#judge", async () => {
  const numbers = Array.from({ length: 6000 }, (_, index) => 2n ** 63n + BigInt(index));
  const input = `${numbers.join("\n")}\n`;
  await tab.field("input").fill("341\n");
  await tab.paste("input", input);
  await shows(tab.part("count"), "6,001 answers");
  assert.equal(await tab.saved("answers"), command("jimmy judge", `341\n${input}`));

  await tab.visit("shuffles");
  await tab.back();
  await tab.field("input").press("Delete");
  await shows(tab.part("count"), "0 answers");
  await tab.back();
  await shows(tab.part("count"), "6,001 answers");
  await page.reload();
  await shows(tab.fault("input"), "Paste or open that text again");
});

onPage("a file is opened, or else leaves no answer standing", "#judge", async () => {
  // Windows PowerShell writes UTF-16 with a byte-order mark, and ends lines with CR LF.
  await openFile(Buffer.from("\ufeff341\r\n342\r\n", "utf16le"));
  await shows(tab.part("count"), /^2 answers/);
  await tab.button("Copy").click();
  await tab.button("Copied").waitFor();
  await tab.button("Clear").click();
  await page.keyboard.press("ControlOrMeta+v");
  await shows(tab.fault("input"), '"is" is not a number');
  const copied = await tab.field("input").inputValue();
  assert.equal(copied, "341 is a Jimmy-number\n342 is not a Jimmy-number\n");

  const large = join(site.scratch, "large");
  await writeFile(large, "");
  await truncate(large, 64 * 2 ** 20 + 1);
  await tab.view.locator("[type=file]").setInputFiles(large);
  await shows(tab.fault("input"), "large is too large");
  assert(await tab.part("answers").locator("pre").isHidden());
});

onPage("the lines of a pasted deck mean what they do to the command", "#mousetrap", async () => {
  await tab.paste("deck", "2 1 # first\n3 4 # second\n");
  await shows(tab.part("deck"), /^2134$/);
  await shows(tab.part("reading"), "Comments");
  await tab.field("deck").fill("1 2\n2 1");
  await shows(tab.part("reading"), "played as one of 4 cards");
});
