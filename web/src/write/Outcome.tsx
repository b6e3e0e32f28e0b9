// A long job's result, with what it is about.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { CallOptions } from "../library/client";
import type { Rules } from "../library/types";
import { useTask, type Task } from "../ui/tasks";
import { TaskStatus } from "../ui/TaskStatus";
import { changeSince, describe, rulesOf, type Subject } from "./subject";

export interface JobProps {
  subject: Subject;
  /** False while the text has mistakes. */
  ready: boolean;
}

interface Job<T> {
  task: Task<T>;
  /** What it was started on, and what is on the screen now. */
  then: Subject;
  now: Subject;
  start: (work: (rules: Rules, options: CallOptions) => Promise<T>) => void;
}

export function useJob<T>(now: Subject): Job<T> {
  const task = useTask<T>();
  const [then, setThen] = useState(now);
  const start: Job<T>["start"] = (work) => {
    setThen(now);
    task.start((options) => work(rulesOf(now), options));
  };
  return { task, then, now, start };
}

interface Props<T> {
  job: Job<T>;
  /** Whether the job can be stopped with what it has found so far. */
  canFinish?: boolean;
  children: (value: T) => ComponentChildren;
}

export function Outcome<T>({ job, canFinish, children }: Props<T>): JSX.Element | null {
  const { task, then, now } = job;
  if (!task.value && !task.progress && !task.error) return null;
  const change = changeSince(then, now);
  return (
    <div class={`stack report ${change ? "old" : ""}`}>
      <p class={change ? "subject warning" : "subject muted"} aria-live="polite">
        {change ? `Out of date: ${change}. This is about` : "About"} {describe(then)}
        {then.text === now.text ? "." : ", as it was."}
      </p>
      <TaskStatus task={task} />
      {canFinish && task.progress && (
        <button onClick={task.finish}>Stop, and show the results so far</button>
      )}
      {task.value && children(task.value)}
    </div>
  );
}

export function LevelField(props: { level: number; onLevel: (to: number) => void }): JSX.Element {
  return (
    <label class="field">
      Level
      <select value={props.level} onChange={(event) => props.onLevel(+event.currentTarget.value)}>
        {[1, 2, 3, 4, 5].map((number) => (
          <option key={number}>{number}</option>
        ))}
      </select>
    </label>
  );
}
