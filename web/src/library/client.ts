// Calls the library in workers. Every request carries all that it needs, so stopping a worker
// loses nothing, and that is how work is cancelled or timed out.

import type { Api, Progress } from "./types";
import type { Reply } from "./worker";

export interface CallOptions {
  signal?: AbortSignal;
  /** Asks work that can do so to end early, with what it has found. */
  finish?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

let compiled: Promise<WebAssembly.Module> | undefined;
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(document.getElementById("library")?.textContent ?? "");
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** One worker, which takes its requests in order. */
export class Client {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** A request that takes longer than `seconds` is given up. */
  constructor(private readonly seconds?: number) {}

  call<Method extends keyof Api>(
    method: Method,
    request: Parameters<Api[Method]>[0],
    options: CallOptions = {},
  ): Promise<ReturnType<Api[Method]>> {
    const result = this.#queue.then(() => this.#send({ [method]: request }, options));
    this.#queue = result.catch(() => undefined);
    return result as Promise<ReturnType<Api[Method]>>;
  }

  /** Frees the worker and its memory. */
  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #send(request: object, { signal, onProgress }: CallOptions): Promise<unknown> {
    const module = await (compiled ??= compile());
    signal?.throwIfAborted();
    if (!this.#worker) {
      this.#worker = new Worker(workerUrl);
      this.#worker.postMessage(module);
    }
    const worker = this.#worker;
    const finished = new AbortController();
    let timer: number | undefined;
    return new Promise((resolve, reject) => {
      const stop = (reason: Error): void => {
        this.close();
        reject(reason);
      };
      if (this.seconds) {
        const slow = `These rules or moves are too costly: no answer came in ${this.seconds} seconds.`;
        timer = window.setTimeout(() => stop(new Error(slow)), this.seconds * 1000);
      }
      // A short request is left to finish, which is cheaper than starting a worker again.
      if (!this.seconds) {
        signal?.addEventListener("abort", () => stop(signal.reason as Error), finished);
      }
      worker.onerror = (event): void => {
        event.preventDefault();
        stop(new Error("This is more than a browser has memory for. Try the command line."));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("error" in data) reject(new Error(data.error));
        else resolve(data.result);
      };
      worker.postMessage(JSON.stringify(request));
    }).finally(() => {
      clearTimeout(timer);
      finished.abort();
    });
  }
}

/** For what a person waits on: moves, diagnostics and drawings. */
export const quick = new Client(QUICK_SECONDS);

/** For the computer's moves and hints. */
export const thinker = new Client();

/** For learning, solving, review and puzzles. None waits for another. */
export const background: Pick<Client, "call"> = {
  call(method, request, options) {
    const client = new Client();
    return client.call(method, request, options).finally(() => client.close());
  },
};
