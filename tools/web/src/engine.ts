// Runs one view's questions in a worker, one after another. The worker holds the WebAssembly engine.

import type { Fields, FromWorker, ModuleName, Outcome, Progress, ToWorker } from "./protocol";

/**
 * A busy worker cannot be interrupted, only terminated. Most questions take less time than starting
 * a new worker does. So a withdrawn question gets this many milliseconds to end by itself.
 */
const GRACE_MS = 250;

/** How a withdrawn job ends. Nobody sees this message. */
const WITHDRAWN = "withdrawn";

/** A question on its way through the worker. */
export interface Job {
  fields: Fields;
  longText: Uint8Array;
  hear: (notice: Progress) => void;
  finish: (outcome: Outcome) => void;
}

/** Each module is downloaded and compiled once, and all the workers share the result. */
const modules = new Map<ModuleName, Promise<WebAssembly.Module>>();

function load(name: ModuleName): Promise<WebAssembly.Module> {
  const module = modules.get(name) ?? compile(name);
  modules.set(name, module);
  return module;
}

/** The message of any error that this throws is for the user. */
async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const file = `${name}.wasm`;
  let message = downloadFailure(file);
  try {
    const response = await fetch(file);
    if (!response.ok) throw new Error(response.statusText);
    // `compileStreaming` would fail on a server that does not know the media type of a .wasm file.
    const bytes = await response.arrayBuffer();
    message = `This browser cannot run ${file}. The file is damaged, or WebAssembly is turned off.`;
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    // The next question will try the download again.
    modules.delete(name);
    throw new Error(message, { cause });
  }
}

export function downloadFailure(file: string): string {
  return `The page's file ${file} could not be downloaded. Check your connection.`;
}

export class Engine {
  /** Whether the module has arrived. Until it has, every job waits for its download. */
  isLoaded = false;
  private worker: Worker | undefined;
  /** The jobs whose outcome is still wanted, oldest first. */
  private readonly wanted = new Set<Job>();
  /** The job that has the worker. It may have been withdrawn. */
  private running: Job | undefined;

  constructor(private readonly moduleName: ModuleName) {}

  /** The job's `finish` is called later, unless the job is withdrawn first. */
  submit(job: Job): void {
    this.wanted.add(job);
    void this.runNext();
  }

  withdraw(job: Job): void {
    if (!this.wanted.delete(job) || job !== this.running) return;
    setTimeout(() => this.abort(job, WITHDRAWN), GRACE_MS);
  }

  private async runNext(): Promise<void> {
    const [job] = this.wanted;
    if (!job || this.running) return;
    this.running = job;
    try {
      const module = await load(this.moduleName);
      this.isLoaded = true;
      if (!this.wanted.has(job)) return this.end(job, { refusal: { message: WITHDRAWN } });
      this.send(job, module);
      // The status bar may still say that the engine is loading. An empty notice redraws the bar.
      job.hear({});
    } catch (error) {
      this.abort(job, (error as Error).message);
    }
  }

  private send(job: Job, module: WebAssembly.Module): void {
    this.worker ??= new Worker("worker.js");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (!("notice" in data)) this.end(job, data);
      else if (this.wanted.has(job)) job.hear(data.notice);
    };
    // An exception in the worker sends an ErrorEvent, and a failed download sends a plain Event.
    this.worker.onerror = (event: Event) => {
      if (!(event instanceof ErrorEvent)) return this.abort(job, downloadFailure("worker.js"));
      this.abort(job, `The work broke off, perhaps for lack of memory (${event.message}).`);
    };
    const { fields, longText } = job;
    const message: ToWorker = { moduleName: this.moduleName, module, fields, longText };
    this.worker.postMessage(message);
  }

  /** Ends `job` with a refusal, and discards its worker. */
  private abort(job: Job, message: string): void {
    if (job !== this.running) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.end(job, { refusal: { message } });
  }

  private end(job: Job, outcome: Outcome): void {
    if (job !== this.running) return;
    this.running = undefined;
    if (this.wanted.delete(job)) job.finish(outcome);
    void this.runNext();
  }
}
