// What the page downloads, and what it says when a download is slow or fails.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onOwnPage, page, shows, site, tab } from "./harness.js";
import { FOLDER, gzippedBytes } from "./site.js";

/** The most that the first view of the published build may load, gzipped. */
const MAX_FIRST_VIEW_BYTES = 300_000;

onOwnPage("the first view is small, and opens on an example", "", async () => {
  await shows(tab.part("verdict"), "561 is a Jimmy number");
  // This test comes first, so only the first view's files have been served.
  const modules = site.served.filter((name) => name.endsWith(".wasm"));
  assert.deepEqual(modules, ["light.wasm"]);
  // `build --quick` makes that module several times as large.
  if (process.env.JIMMY_QUICK_SITE) return;
  const bytes = await gzippedBytes(site.served);
  assert(bytes < MAX_FIRST_VIEW_BYTES, `the first view loads ${bytes} bytes`);
});

onOwnPage("nothing can be saved while a module loads", "", async () => {
  let arrive;
  site.mishaps.set("heavy.wasm", new Promise((resolve) => (arrive = resolve)));
  await tab.visit("judge");
  await shows(tab.status(), "Loading");
  assert(await tab.button("Save").isDisabled());
  arrive();
  await shows(tab.part("count"), "6 answers");
  assert.equal(await tab.status().count(), 0);
});

onOwnPage("a file that fails to load is named, and no field is blamed", "", async () => {
  for (const file of ["light.wasm", "worker.js"]) {
    site.mishaps.set(file, "missing");
    await tab.load("");
    await shows(tab.status(), `${file} could not be downloaded`);
    assert.equal(await tab.fault("n").textContent(), "");
    site.mishaps.clear();
    await tab.button("Try again").click();
    await shows(tab.part("verdict"), "561 is a Jimmy number");
  }
  for (const file of ["style.css", "main.js"]) {
    site.mishaps.set(file, "missing");
    await tab.load("");
    await shows(page.locator("#notice"), `${file} could not be downloaded`);
  }
  // The browser has logged each failed download.
  tab.problems.length = 0;
});

onOwnPage("from a file: address, the page says how to serve it", "", async () => {
  await page.goto(pathToFileURL(join(FOLDER, "index.html")).href);
  await shows(page.locator("#notice"), "needs a web server");
  tab.problems = tab.problems.filter((problem) => !problem.startsWith("file:"));
});

onOwnPage("every link into the manual leads to a page", "", async () => {
  const html = readFileSync(join(FOLDER, "index.html"), "utf8");
  const paths = [...html.matchAll(/href="(manual\/[^"#]+)/g)].map(([, path]) => path);
  assert(paths.length > 1);
  for (const path of paths) assert(existsSync(join(FOLDER, path)), path);

  await page.goto(
    tab.address + (await page.getByText("Manual", { exact: true }).getAttribute("href")),
  );
  await page.getByRole("link", { name: "The contest problem", exact: true }).click();
  await shows(page.locator("h2#why-a-power-answers-it"), "Why a power");
});
