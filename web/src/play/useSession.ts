// A game in the library's play session. Actions are sent in order, each on the record that the one
// before gave.

import { useEffect, useRef, useState } from "preact/hooks";
import { quick } from "../library/client";
import type { Action, Scene } from "../library/types";
import { messageOf } from "../ui/Notices";

export interface Session {
  scene?: Scene;
  /** Why the last action was refused, or else why the game did not open. */
  refusal?: string;
  /** With `record`, the action is dropped unless the game still stands there. */
  act: (action: Action, record?: string) => Promise<boolean>;
}

export function useSession(opened: string, onChange?: (scene: Scene) => void): Session {
  const [state, setState] = useState<Omit<Session, "act">>({});
  const latest = useRef(opened);
  const queue = useRef(Promise.resolve(true));

  const act = (action: Action, record?: string): Promise<boolean> =>
    (queue.current = queue.current.then(async () => {
      if (record !== undefined && record !== latest.current) return false;
      try {
        const scene = await quick.call("act", { record: latest.current, action });
        if (scene.record !== latest.current) onChange?.(scene);
        latest.current = scene.record;
        setState({ scene });
        return true;
      } catch (error) {
        setState((before) => ({ ...before, refusal: messageOf(error) }));
        return false;
      }
    }));

  useEffect(() => {
    void queue.current.then(() => {
      latest.current = opened;
      return act("open");
    });
  }, [opened]);
  return { ...state, act };
}
