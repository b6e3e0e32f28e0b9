// Runs a balance or a tuning: one worker leads, and others play its games.

import { Client, type CallOptions } from "./client";
import type { Api, Stepped } from "./types";

/** Each has a copy of the library's memory, which a phone has little room for. */
const MOST_HELPERS = 8;

type Start = "balance" | "tune";
type Finished = Exclude<Stepped, { orders: string[] }>;

/** Once `finish` is signalled, it gives what it has found so far. */
export async function runShared<Method extends Start>(
  method: Method,
  request: Omit<Parameters<Api[Method]>[0], "helpers">,
  options: CallOptions,
): Promise<Finished> {
  const count = Math.min(Math.max(navigator.hardwareConcurrency || 1, 2), MOST_HELPERS);
  const lead = new Client();
  const helpers = Array.from({ length: count }, () => new Client());
  try {
    const whole = { ...request, helpers: count } as Parameters<Api[Method]>[0];
    await lead.call(method, whole, options);
    let games: string[] | null = [];
    for (;;) {
      const step: Stepped = await lead.call("step", { games }, options);
      if (!("orders" in step)) return step;
      games = await play(step.orders, helpers, options);
    }
  } finally {
    for (const client of [lead, ...helpers]) client.close();
  }
}

/** The games of each order, or null if the run is to finish without them. */
async function play(
  orders: string[],
  helpers: Client[],
  { signal, finish }: CallOptions,
): Promise<string[] | null> {
  const either = AbortSignal.any([signal, finish].filter((it) => it !== undefined));
  const games: string[] = [];
  const queue = orders.entries();
  const work = async (helper: Client): Promise<void> => {
    for (const [index, order] of queue) {
      games[index] = await helper.call("play_order", { order }, { signal: either });
    }
  };
  try {
    await Promise.all(helpers.map(work));
    return games;
  } catch (error) {
    if (finish?.aborted) return null;
    throw error;
  }
}
