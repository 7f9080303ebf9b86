// The view of hard cases.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import {
  MARKUP,
  countQuestions,
  onPage,
  openFile,
  questions,
  shows,
  site,
  tab,
} from "./harness.js";
import { command } from "./site.js";

const answersOf = (flags) => command(`jimmy cases ${flags} --output /dev/null --answers -`);

onPage("the cases of each problem and format are the command's", "", async () => {
  for (const [fields, flags] of [
    ["problem=jimmy&count=50&max=1e5&seed=5", "--count 50 --max 1e5 --seed 5"],
    [
      "problem=prime&count=20&min=2&max=1e4&layout=no-count&yes=P&no=C&line={n}:{answer}",
      "--problem prime --count 20 --min 2 --max 1e4 --no-count --yes P --no C --line {n}:{answer}",
    ],
    ["problem=factorize&count=10&max=1e4", "--problem factorize --count 10 --max 1e4"],
  ]) {
    await tab.go(`#cases?${fields}`);
    assert.equal(await tab.saved("input"), command(`jimmy cases ${flags}`));
    assert.equal(await tab.saved("answers"), answersOf(flags));
  }
});

onPage("an output is marked against the cases that it was pasted for", "#cases", async () => {
  const answers = answersOf("--count 2000");
  await tab.settled();
  await countQuestions("cases");
  await tab.paste("output", answers);
  await shows(tab.part("mark"), "Right on 2,000 numbers");
  assert.equal(await tab.field("output").inputValue(), answers);

  // The seventh answer is spoilt. The blank line before the answers puts it on line 8.
  await openFile(Buffer.from(`\n${answers.split("\n").slice(0, 2000).with(6, MARKUP).join("\n")}`));
  await shows(tab.part("mark"), /Line 8 is wrong.*<img src=x/);
  await openFile(Buffer.from(answers.replaceAll("\n", "\r")));
  await shows(tab.part("mark"), "Right on 2,000 numbers");
  assert.equal(await questions(), 0);

  await tab.field("seed").fill("1");
  await shows(tab.part("cleared"), "the old output was cleared");
  assert(await tab.part("mark").isHidden());
  await tab.back();
  await shows(tab.part("mark"), "Right on 2,000 numbers");
});

onPage(
  "another format is offered, and a set is saved",
  "#cases?problem=prime&count=10&max=1e4",
  async () => {
    const flags = "--problem prime --count 10 --max 1e4";
    await tab.field("output").fill(answersOf(`${flags} --yes YES --no NO`));
    await tab.button("Use that format").click();
    await shows(tab.part("mark"), "Right on 10 numbers");

    const folder = join(site.scratch, "folder");
    command(`jimmy cases ${flags} --yes YES --no NO --files 5 --output ${folder}`);
    const zip = unzipSync(await readFile(await tab.download(tab.button("Save as a zip file"))));
    assert.deepEqual(Object.keys(zip).sort(), (await readdir(folder)).sort());
    for (const [name, bytes] of Object.entries(zip)) {
      assert.equal(strFromU8(bytes), await readFile(join(folder, name), "utf8"), name);
    }
  },
);
