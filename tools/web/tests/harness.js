// What the files of tests share. They all use one tab, since starting a browser or a tab costs more
// processor time than most tests do.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, openSite } from "./site.js";

export const site = await openSite();
export const { tab } = site;
export const { page } = tab;
after(site.close);

/** If the page parsed this text as HTML, an image would appear. */
export const MARKUP = '<img src=x onerror="alert(1)">';

/** Whether the next test can use the page as it is, which saves compiling the engine again. */
let isReusable = false;

/**
 * Declares a test that runs `body` with the page at `hash`. The test also fails if the page logs an
 * error or requests anything from another host.
 */
export function onPage(name, hash, body, needsOwnPage = false) {
  test(name, async () => {
    const reuses = isReusable && !needsOwnPage;
    isReusable = false;
    tab.problems.length = 0;
    site.mishaps.clear();
    if (page.viewportSize().width !== LAPTOP.width) await page.setViewportSize(LAPTOP);
    if (reuses) {
      // The address must differ from the wanted one, or else going there would do nothing.
      await page.evaluate(() => history.replaceState(null, "", "#elsewhere"));
      await tab.go(hash || "#numbers");
    } else {
      await tab.load(hash);
    }
    await body();
    assert.deepEqual(tab.problems, []);
    isReusable = !needsOwnPage;
  });
}

/** Declares a test that needs a page that has just loaded, or that leaves the page unfit for others. */
export const onOwnPage = (name, hash, body) => onPage(name, hash, body, true);

/** Waits until `element` is visible and contains `text`, and fails if it never does. */
export const shows = (element, text) => element.filter({ hasText: text }).waitFor();

/** The cards of a pile from the top, such as "3 1 2". */
export const cardsOf = async (pile) =>
  (await tab.part(pile).locator(".card").allTextContents()).join(" ");

/** Opens a file with these bytes in the view's box for long text. */
export const openFile = (buffer) =>
  tab.view.locator("[type=file]").setInputFiles({ name: "in", mimeType: "text/plain", buffer });

/** Begins to count the questions named `ask` that the page puts to its workers. */
export const countQuestions = (ask) =>
  page.evaluate((ask) => {
    window.questions = 0;
    window.countedAsk = ask;
    if (window.isCounting) return;
    window.isCounting = true;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.fields.ask === window.countedAsk) window.questions++;
      postMessage.call(this, message);
    };
  }, ask);

/** How many questions have been counted. */
export const questions = () => page.evaluate(() => window.questions);
