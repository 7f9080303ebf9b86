// Reads and writes the part of the address after the #, such as `#shuffles?cards=10&step=3`. It names
// a view, and gives the view's fields.

import type { Fields } from "./protocol";

/** The least time between two rewrites of the address. Safari allows 100 changes in 10 seconds. */
const PAUSE_MS = 150;

/**
 * In these fields a + stands for a space, as in `deck=4+2+1+3`. In all others it is a plus sign, as
 * in `n=1e9+7`.
 */
const LISTS = ["bases", "deck", "input", "line", "no", "output", "sequence", "yes"];

export interface Address {
  view: string;
  fields: Fields;
}

export function parseAddress(hash: string): Address {
  const [view = "", ...rest] = hash.slice(1).split("?");
  const pairs = rest.join("?").split("&");
  const isList = (pair: string): boolean => LISTS.some((name) => pair.startsWith(`${name}=`));
  const query = pairs.map((pair) => (isList(pair) ? pair : pair.replaceAll("+", "%2B")));
  return { view, fields: Object.fromEntries(new URLSearchParams(query.join("&"))) };
}

export function formatAddress({ view, fields }: Address): string {
  const pairs = Object.entries(fields).map(([name, value]) => {
    const pair = new URLSearchParams({ [name]: value }).toString();
    return LISTS.includes(name) ? pair : pair.replaceAll("+", "%20");
  });
  return pairs.length > 0 ? `#${view}?${pairs.join("&")}` : `#${view}`;
}

/** A rewrite that waits for the pause to end. `from` is the address that it is to replace. */
let waiting: { from: string; to: string } | undefined;
let isPausing = false;

/** Replaces the present entry of the history, at once or when the pause after the last write ends. */
export function rewriteAddress(hash: string): void {
  waiting = { from: location.hash, to: hash };
  if (!isPausing) writeAndPause();
}

function writeAndPause(): void {
  isPausing = waiting !== undefined;
  flushAddress();
  if (isPausing) setTimeout(writeAndPause, PAUSE_MS);
}

/** Makes any waiting rewrite now, unless the user has gone to another address meanwhile. */
export function flushAddress(): void {
  if (waiting?.from === location.hash) history.replaceState(null, "", waiting.to);
  waiting = undefined;
}

/** Adds an entry to the history, so that the browser's Back returns to the present one. */
export function pushAddress(hash: string): void {
  flushAddress();
  if (hash !== location.hash) history.pushState(null, "", hash);
}
