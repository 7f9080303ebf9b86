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

/**
 * Declares a test that runs `body` on the page, freshly loaded at `hash`. The test also fails if the
 * page logs an error or requests anything from another host.
 */
export function onPage(name, hash, body) {
  test(name, async () => {
    tab.problems.length = 0;
    site.mishaps.clear();
    if (page.viewportSize().width !== LAPTOP.width) await page.setViewportSize(LAPTOP);
    await tab.load(hash);
    await body();
    assert.deepEqual(tab.problems, []);
  });
}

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
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.fields.ask === ask) window.questions++;
      postMessage.call(this, message);
    };
  }, ask);

/** How many questions have been counted. */
export const questions = () => page.evaluate(() => window.questions);
