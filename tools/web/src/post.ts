// Sends messages from the worker to the page.

import type { FromWorker, Progress } from "./protocol";

export function post(message: FromWorker): void {
  postMessage(message);
}

/** The engine calls this during long work. `engine/src/notices.rs` imports it. */
export function postNotice(json: string): void {
  post({ notice: JSON.parse(json) as Progress });
}
