// Prints the size of the page, and its speed beside the command on one thread, as Markdown rows.

import { command, gzippedBytes, openSite } from "./site.js";

const ROUNDS = 9;
/** `jimmy witness` exits with this status when a set of bases fails. */
const SET_FAILS = 1;

function median(times) {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
}

/**
 * Runs in the page. It sets `window.took` to a promise of the milliseconds from the user's next
 * paste in `view` to the frame after the answer.
 */
function startStopwatch(view) {
  window.took = new Promise((resolve) => {
    let began;
    view.addEventListener("paste", () => (began ??= performance.now()), true);
    new MutationObserver(() => {
      if (view.ariaBusy !== "false") return;
      requestAnimationFrame(() => resolve(performance.now() - began));
    }).observe(view, { attributeFilter: ["aria-busy"] });
  });
}

/** The milliseconds that a command line takes. */
function timeCommand(line, input) {
  const began = performance.now();
  try {
    command(line, input);
  } catch (error) {
    if (error.status !== SET_FAILS) throw error;
  }
  return performance.now() - began;
}

/**
 * Times pasting `text` into a `field` of the view at `hash`, and then the command `line` with that text
 * as its input. It prints a row with the title `work`.
 */
async function race({ work, hash, field, text, line }) {
  const pageTimes = [];
  const commandTimes = [];
  for (let round = 0; round < ROUNDS; round++) {
    await tab.go(hash);
    await tab.view.evaluate(startStopwatch);
    await tab.paste(field, text);
    pageTimes.push(await tab.view.evaluate(() => window.took));
    commandTimes.push(timeCommand(line, text));
  }
  const pageMs = median(pageTimes);
  const commandMs = median(commandTimes);
  const ratio = (pageMs / commandMs).toFixed(1);
  console.log(`| ${work} | ${pageMs.toFixed(0)} ms | ${commandMs.toFixed(0)} ms | ${ratio}x |`);
}

const site = await openSite();
const { tab } = site;
await tab.load("");
await tab.settled();
console.log(`The first view, gzipped: ${await gzippedBytes(site.served)} bytes`);

await race({
  work: "The first failure of 2, 3, 7, 61, 24251",
  hash: "#witness?bases=",
  field: "bases",
  text: "2 3 7 61 24251",
  line: "jimmy witness 2 3 7 61 24251 --threads 1",
});

// The contest's range, from 54 to 2*10^9, has 1,999,999,947 numbers. The multiples of an arbitrary
// large number, modulo that count, are scattered over it.
const numbers = Array.from(
  { length: 100_000 },
  (_, index) => 54 + ((index * 1_234_567_891) % 1_999_999_947),
);
const input = `${numbers.join("\n")}\n-1\n`;
await race({
  work: "Answering 100,000 pasted numbers",
  hash: "#judge?input=",
  field: "input",
  text: input,
  line: "jimmy judge --threads 1 --quiet",
});
await site.close();
