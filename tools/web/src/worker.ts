// Runs the engine off the main thread, so that a long search does not freeze the page.
// `tools/web/build` has wasm-bindgen write the files in `generated`.

import * as heavy from "../generated/heavy";
import * as light from "../generated/light";
import { post } from "./post";
import type { Refusal, ToWorker } from "./protocol";

const BINDINGS = { light, heavy };

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  const engine = BINDINGS[data.moduleName];
  // Only the first call instantiates the module.
  engine.initSync({ module: data.module });
  const answer = engine.answer(JSON.stringify(data.fields), data.longText);
  const outcome = JSON.parse(answer.json()) as { reply: unknown } | { refusal: Refusal };
  const attachment = answer.intoAttachment() as Uint8Array<ArrayBuffer>;
  post({ ...outcome, attachment });
};
