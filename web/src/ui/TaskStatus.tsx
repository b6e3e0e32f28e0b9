import type { JSX } from "preact";
import type { Progress } from "../library/types";
import { Problem } from "./Notices";
import type { Task } from "./tasks";

export function Meter({ progress }: { progress: Progress }): JSX.Element {
  const { stage, done, total } = progress;
  return (
    <label class="meter">
      <span>{stage}…</span>
      {total ? <progress value={done} max={total} /> : <progress key="unknown" />}
    </label>
  );
}

/** A task's progress with the way to cancel it, or else why it failed. */
export function TaskStatus<T>({ task }: { task: Task<T> }): JSX.Element | null {
  if (task.error) return <Problem text={task.error} />;
  if (!task.progress) return null;
  return (
    <div class="row">
      <Meter progress={task.progress} />
      <button onClick={task.cancel}>Cancel</button>
    </div>
  );
}
