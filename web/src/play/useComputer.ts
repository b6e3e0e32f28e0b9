// Makes the computer's moves when they are due.

import { useEffect, useState } from "preact/hooks";
import { thinker } from "../library/client";
import type { Progress } from "../library/types";
import { useAsync } from "../ui/tasks";
import { learning } from "./learning";
import type { Session } from "./useSession";

/** A move is shown for at least this long before the next one comes. */
const PACE_MS = 450;

const seed = Math.floor(Math.random() * 2 ** 32);

export interface Computer {
  /** Present while it learns the game. */
  learning: Progress | undefined;
  error: string | undefined;
}

export function useComputer({ scene, act }: Session): Computer {
  const [progress, setProgress] = useState<Progress>();
  const learns = scene?.computer_learns ?? false;

  // This starts with the game, so it mostly happens while a person thinks.
  const learned = useAsync(
    async (signal) => {
      if (!scene || !learns) return undefined;
      const work = learning(scene, { signal, onProgress: setProgress });
      return work.finally(() => setProgress(undefined));
    },
    [learns, scene?.learning_key],
  );

  const due = scene?.computer_is_due && (!learns || learned.value !== undefined);
  const moved = useAsync(
    async (signal) => {
      if (!due) return;
      const { record } = scene;
      const pause = new Promise((resume) => setTimeout(resume, PACE_MS));
      const move = await thinker.call(
        "think",
        { game: { record, learned: learned.value }, seed },
        { signal },
      );
      await pause;
      if (!signal.aborted) await act({ computer: move }, record);
    },
    [due, scene?.record],
  );

  useEffect(() => setProgress(undefined), [learns]);
  return { learning: progress, error: learned.error ?? moved.error };
}
