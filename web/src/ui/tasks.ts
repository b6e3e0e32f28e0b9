// Hooks that tie a call of the library to the life of a component.

import { useEffect, useRef, useState } from "preact/hooks";
import type { CallOptions } from "../library/client";
import type { Progress } from "../library/types";
import { messageOf } from "./Notices";

export interface Outcome<T> {
  value?: T;
  error?: string;
}

/** Loads again when `inputs` change. The last good value stays, also beside an error. */
export function useAsync<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Outcome<T> {
  const [outcome, setOutcome] = useState<Outcome<T>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setOutcome({ value }),
      (error) => signal.aborted || setOutcome(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => controller.abort();
  }, inputs);
  return outcome;
}

export interface Task<T> extends Outcome<T> {
  /** Present while it runs. */
  progress?: Progress;
  start: (work: (options: CallOptions) => Promise<T>) => void;
  /** Also forgets the result. */
  cancel: () => void;
  /** Asks for the result so far. */
  finish: () => void;
}

/** Long work that a person starts and may cancel. Leaving the view cancels it too. */
export function useTask<T>(): Task<T> {
  const [state, setState] = useState<Outcome<T> & { progress?: Progress }>({});
  const running = useRef<AbortController>();
  const finishing = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...state,
    start(work): void {
      running.current?.abort();
      const { signal } = (running.current = new AbortController());
      const finish = (finishing.current = new AbortController()).signal;
      const update = (next: typeof state): unknown => signal.aborted || setState(next);
      update({ progress: { stage: "Starting", done: 0, total: 0 } });
      work({ signal, finish, onProgress: (progress) => update({ progress }) }).then(
        (value) => update({ value }),
        (error) => update({ error: messageOf(error) }),
      );
    },
    cancel(): void {
      running.current?.abort();
      setState({});
    },
    finish: () => finishing.current?.abort(),
  };
}
