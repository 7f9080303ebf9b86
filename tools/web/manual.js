// `node manual.js ROOT FOLDER` writes the manual as HTML into FOLDER, so that the page can link to it.
// It starts at the README of the repository ROOT, and takes every file that a link leads to. The files
// keep their paths, so the links between them only need `.html` in place of `.md`.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const [root, folder] = process.argv.slice(2);
/** The paths of the files that are wanted, relative to `root`. The set grows as pages are read. */
const wanted = new Set(["README.md"]);

/** Notes the file that a link or an image of the page at `path` leads to, and points it at the copy. */
function follow(token, path) {
  const isLocal = ["link", "image"].includes(token.type) && !/^(#|\w+:)/.test(token.href);
  if (!isLocal) return;
  wanted.add(join(dirname(path), token.href.split("#")[0]));
  token.href = token.href.replace(/\.md(?=#|$)/, ".html");
}

function asHtml(path) {
  const marked = new Marked(gfmHeadingId(), { walkTokens: (token) => follow(token, path) });
  const body = marked.parse(readFileSync(join(root, path), "utf8"));
  const title = body.match(/<h1.*?>(.*?)<\/h1>/)?.[1].replace(/<.*?>/g, "") ?? "Manual";
  const site = relative(dirname(join(folder, path)), dirname(folder));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'">
<title>${title} · Jimmy's manual</title>
<link rel="icon" href="${site}/icon.svg">
<link rel="stylesheet" href="${site}/manual.css">
<header>
<a class="brand" href="${site}/"><img src="${site}/icon.svg" alt="" width="32" height="32">Jimmy</a>
<a class="manual" href="${site}/manual/README.html#manual">Contents</a>
</header>
<main>${body}</main>
</html>
`;
}

for (const path of wanted) {
  const copy = join(folder, path.replace(/\.md$/, ".html"));
  mkdirSync(dirname(copy), { recursive: true });
  if (path.endsWith(".md")) writeFileSync(copy, asHtml(path));
  else cpSync(join(root, path), copy, { recursive: true });
}
