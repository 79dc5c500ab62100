// Runs the WebAssembly module on the page's own thread.
//
// Binaryen's Asyncify lets a call into the module be suspended: its frames are unwound into a buffer, and later
// rewound from it. A job does that to give the browser a turn, and a deep recursion to get an empty stack.

import load, { type Exports } from "oddsmith-glue";
import type { Message, Request } from "./messages";
import { Products } from "./products";

const UNWINDING = 1;
const REWINDING = 2;
const BUFFER_BYTES = 8 << 20;
/** Asyncify's buffer starts with two pointers: to the end of the saved frames, and to its own end. */
const HEADER_BYTES = 8;
const WORKER_POLL_MS = 2;

export interface ModuleListener {
  receive(message: Message): void;
  /** Takes the next piece of the file that a `downloadEnded` message will name. */
  receiveBytes(piece: Blob): void;
  /** The module has trapped, and takes no more requests. */
  fail(cause: string): void;
}

export class Module {
  private readonly buffer: number;
  private request = "";
  private needsStack = false;
  /** The call of `run_jobs` that is paused, if any. */
  private jobs: Generator<void> | null = null;
  private readonly resumption = new MessageChannel();
  /** A listener may make requests, so messages wait until the module has returned. */
  private readonly messages: Message[] = [];
  private hasFailed = false;

  /** Starts a module that is packed with gzip and base64. */
  static async start(packed: string, workerScript: string, listener: ModuleListener): Promise<Module> {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const compiled = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
    return new Module(await load({ module_or_path: compiled }), new Products(compiled, workerScript), listener);
  }

  private constructor(
    private readonly exports: Exports,
    private readonly products: Products,
    private readonly listener: ModuleListener,
  ) {
    const oddsmithHost = {
      now: () => performance.now(),
      takeRequest: () => this.request,
      send: (json: string) => this.messages.push(JSON.parse(json) as Message),
      sendBytes: (bytes: Uint8Array<ArrayBuffer>) => {
        listener.receiveBytes(new Blob([bytes]));
      },
      startProduct: products.start.bind(products),
      finishedProduct: () => products.finished,
      endProduct: products.end.bind(products),
      suspend: (needsStack: boolean) => {
        this.suspend(needsStack);
      },
    };
    Object.assign(globalThis, { oddsmithHost });
    this.buffer = exports.reserve_bytes(BUFFER_BYTES) >>> 0;
    // A timer would wait 4 ms or more; a message comes as soon as input and painting have had their turn.
    this.resumption.port1.onmessage = () => {
      this.guard(() => {
        this.continueJobs();
      });
    };
  }

  get isBusy(): boolean {
    return this.jobs !== null;
  }

  /** Handles a request, and gives the jobs that it starts a first turn. Its messages are delivered at once. */
  send(request: Request): void {
    // Half of a surrogate pair is no text to Rust.
    const wellFormed = (_: string, value: unknown): unknown =>
      typeof value === "string" ? value.toWellFormed() : value;
    this.request = JSON.stringify(request, wellFormed);
    this.guard(() => {
      this.call(this.exports.handle_request).next();
      if (!this.isBusy) this.continueJobs();
    });
  }

  private continueJobs(): void {
    const wasPaused = this.isBusy;
    this.jobs ??= this.call(this.exports.run_jobs);
    if (!this.jobs.next().done) {
      const resume = (): void => {
        this.resumption.port2.postMessage(null);
      };
      if (this.products.areAwaited) setTimeout(resume, WORKER_POLL_MS);
      else resume();
      return;
    }
    this.jobs = null;
    if (wasPaused) this.messages.push({ type: "changed" });
  }

  /** Runs `work` unless the module has failed, and then delivers the messages. */
  private guard(work: () => void): void {
    if (this.hasFailed) return;
    let failure: string | undefined;
    try {
      work();
    } catch (error) {
      this.hasFailed = true;
      failure = this.messages.find((message) => message.type === "panicked")?.cause ?? String(error);
    }
    for (let message; (message = this.messages.shift());) this.listener.receive(message);
    if (failure !== undefined) this.listener.fail(failure);
  }

  /** Calls `entry` until it returns, and yields whenever it pauses. */
  private *call(entry: () => void): Generator<void> {
    const { exports } = this;
    // The calls that wait for a deeper one, innermost last.
    const waiting: { entry: () => void; frames: Uint8Array }[] = [];
    for (;;) {
      entry();
      if (exports.asyncify_get_state() === UNWINDING) {
        exports.asyncify_stop_unwind();
        waiting.push({ entry, frames: this.savedFrames() });
        if (this.needsStack) {
          entry = exports.run_deeper;
          continue;
        }
        yield;
      }
      const next = waiting.pop();
      if (!next) return;
      this.fillBuffer(next.frames);
      exports.asyncify_start_rewind(this.buffer);
      entry = next.entry;
    }
  }

  /** The module calls this twice for one suspension: to begin unwinding, and again when it has been rewound. */
  private suspend(needsStack: boolean): void {
    if (this.exports.asyncify_get_state() === REWINDING) {
      this.exports.asyncify_stop_rewind();
      return;
    }
    this.needsStack = needsStack;
    this.fillBuffer(new Uint8Array());
    this.exports.asyncify_start_unwind(this.buffer);
  }

  private savedFrames(): Uint8Array {
    const { buffer: memory } = this.exports.memory;
    const end = new DataView(memory).getUint32(this.buffer, true);
    return new Uint8Array(memory.slice(this.buffer + HEADER_BYTES, end));
  }

  private fillBuffer(frames: Uint8Array): void {
    const { buffer: memory } = this.exports.memory;
    const start = this.buffer + HEADER_BYTES;
    new Uint32Array(memory, this.buffer, 2).set([start + frames.length, this.buffer + BUFFER_BYTES]);
    new Uint8Array(memory, start).set(frames);
  }
}
