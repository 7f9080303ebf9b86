// Serves the built page on localhost, and opens it in a browser. The tests and the benchmark use it.
// The browser is Chromium, or Firefox if the variable FIREFOX has the path of that program.

import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readFile, readdir, rm, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

export const FOLDER = process.env.JIMMY_SITE ?? join(import.meta.dirname, "../site");
export const LAPTOP = { width: 1280, height: 800 };
/** The page is served below this path, to show that it does not need the root of a server. */
const PREFIX = "/jimmy/";
/** `.wasm` is left out on purpose. The page must work on a server that lacks that media type. */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const POLL_MS = 50;
const MAX_OUTPUT_BYTES = 1 << 28;
/** How long to wait for an element. This is generous, so that a busy machine fails no test. */
const TIMEOUT_MS = Number(process.env.JIMMY_PAGE_TIMEOUT_MS ?? 120_000);

/** Runs a command line of a program on the PATH, and returns its standard output. */
export function command(line, input = "") {
  const [program, ...words] = line.split(" ");
  const options = { input, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES, stdio: "pipe" };
  return execFileSync(program, words, options);
}

/** The total size of these files of the built page, when each is gzipped. */
export async function gzippedBytes(names) {
  let total = 0;
  for (const name of new Set(names)) total += gzipSync(await readFile(join(FOLDER, name))).length;
  return total;
}

/**
 * Starts a server for the built page. It appends the name of each requested file to `served`. If
 * the map `mishaps` has a promise under a file's name, the server delays that file until the promise
 * resolves. If it has the string "missing" there, the server answers 404.
 */
async function serve(served, mishaps) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(PREFIX.length) || "index.html";
    served.push(name);
    const isMissing = (await mishaps.get(name)) === "missing" || !pathname.startsWith(PREFIX);
    const body = isMissing ? null : await readFile(join(FOLDER, name)).catch(() => null);
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

function launch(downloadsPath) {
  // The channel "moz-firefox" drives an ordinary Firefox, and not Playwright's own build of it.
  // Playwright is held at 1.64, because 1.66 sends a command that Firefox ESR 153 lacks.
  const { FIREFOX, CHROMIUM } = process.env;
  // The panel of downloads would take the keyboard from the page.
  const firefoxUserPrefs = { "browser.download.alwaysOpenPanel": false };
  if (FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: FIREFOX,
      downloadsPath,
      firefoxUserPrefs,
    });
  return chromium.launch({
    downloadsPath,
    executablePath: CHROMIUM ?? command("which chromium").trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** One tab of the browser, with the things that a user does in it. */
class Tab {
  /** The page's errors, and its requests to any other address. */
  problems = [];
  loads = 0;

  constructor(page, address, downloads) {
    this.downloads = downloads;
    this.page = page;
    this.address = address;
    /** The view that is shown. `part`, `field` and `button` look in it. */
    this.view = page.locator("#stage > section");
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => this.problems.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") this.problems.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) this.problems.push(request.url());
    });
  }

  part = (name) => this.view.locator(`[data-part="${name}"]`);
  field = (name) => this.view.locator(`[name="${name}"]`);
  /** The error message of a field. */
  fault = (name) => this.view.locator(`[id$="-${name}-fault"]`);
  button = (name, within = this.view) => within.getByRole("button", { name, exact: true });
  /** The bar that shows slow, cancelled or failed work. */
  status = () => this.view.locator(".status:visible");
  /** Waits until the view has the replies to its latest questions. */
  settled = () => this.page.locator('#stage > [aria-busy="false"]').waitFor();

  /** Loads the page afresh. A new query makes the browser load it even if only the hash differs. */
  load = (hash) => this.page.goto(`${this.address}?${++this.loads}${hash}`);

  /** Changes the address without loading the page again, and waits for the view's answer. */
  async go(hash) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => resolve(), { once: true });
          location.hash = hash;
        }),
      hash,
    );
    await this.settled();
  }

  /** Presses the browser's Back, and waits until the page has seen the earlier address. */
  back = () =>
    this.page.evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => resolve(), { once: true });
          history.back();
        }),
    );

  /** Follows the link in the navigation to the view `name`. */
  async visit(name) {
    await this.page.locator(`nav a[data-to="${name}"]:visible`).last().click();
    await this.page.locator(`#stage > [data-view="${name}"]`).waitFor();
  }

  /** Puts `text` on the browser's clipboard, and pastes it into a field with the keyboard. */
  async paste(name, text) {
    await this.field(name).focus();
    await this.page.evaluate((text) => {
      const copy = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      addEventListener("copy", copy, { once: true });
    }, text);
    await this.page.keyboard.press("ControlOrMeta+c");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /**
   * Presses a button that saves a file, and returns the path of that file. It watches the folder,
   * since Playwright gets no event from Firefox for a file that the page itself has made.
   */
  async download(button) {
    const earlier = await readdir(this.downloads);
    await button.click();
    for (let waited = 0; waited < TIMEOUT_MS; waited += POLL_MS) {
      await sleep(POLL_MS);
      const names = (await readdir(this.downloads)).filter((name) => !earlier.includes(name));
      // During a download, the file is empty or has a temporary name.
      if (names.length !== 1 || /^\.|\.(part|crdownload)$/.test(names[0])) continue;
      const path = join(this.downloads, names[0]);
      if ((await stat(path)).size > 0) return path;
    }
    throw new Error("no file was saved");
  }

  /** Presses Save in a part of the view, and returns the saved text. */
  async saved(part) {
    return readFile(await this.download(this.button("Save", this.part(part))), "utf8");
  }
}

/** Starts the server and the browser, with one tab. `scratch` is a folder for temporary files. */
export async function openSite() {
  // `jimmy` looks numbers up in a table file, and computes the answers beyond the table's limit.
  // The contest's range starts at 54, so with a limit of 53 it computes them all, as the page does.
  const scratch = await mkdtemp(join(tmpdir(), "jimmy-"));
  process.env.JIMMY_TABLE = join(scratch, "table");
  command("jimmy-gen --limit 53 --quiet");

  const served = [];
  const mishaps = new Map();
  const server = await serve(served, mishaps);
  const downloads = join(scratch, "downloads");
  await mkdir(downloads);
  const browser = await launch(downloads);
  const page = await browser.newPage({ viewport: LAPTOP });
  const tab = new Tab(page, `http://127.0.0.1:${server.address().port}${PREFIX}`, downloads);

  async function close() {
    await browser.close();
    server.close();
    await rm(scratch, { recursive: true });
  }
  return { tab, served, mishaps, scratch, close };
}
