// Searches for the smallest change that makes the game fair, and adds it to the text.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { quick } from "../library/client";
import { runShared } from "../library/shared";
import type { Suggested, Tuned } from "../library/types";
import { Problem, report } from "../ui/Notices";
import { useAsync } from "../ui/tasks";
import type { Editor } from "./editor";
import { LevelField, Outcome, useJob, type JobProps } from "./Outcome";
import { rulesOf } from "./subject";

interface Props extends JobProps {
  editor: Editor;
  /** Called with the name of a variant that has been added. */
  onAdded: (variant: string) => void;
}

export function Tune({ subject, ready, editor, onAdded }: Props): JSX.Element {
  const job = useJob<Tuned>(subject);
  const [level, setLevel] = useState(3);
  const [listing, setListing] = useState(false);
  const [kept, setKept] = useState<string[]>([]);
  const { value: knobs = [], error } = useAsync(
    async (signal) =>
      listing && ready ? quick.call("knobs", { rules: rulesOf(subject) }, { signal }) : [],
    [listing && ready && JSON.stringify(subject)],
  );
  const start = (): void =>
    job.start(async (rules, options) => {
      const finished = await runShared("tune", { rules, level, kept }, options);
      return (finished as { tuned: Tuned }).tuned;
    });
  const add = ({ name, clause }: Suggested): void =>
    void editor
      .change((text) => quick.call("append", { text, clause }))
      .then(() => onAdded(name), report);
  const toggle = (name: string): void =>
    setKept(kept.includes(name) ? kept.filter((it) => it !== name) : [...kept, name]);

  const draw = ({ verdict, suggestions, chart, text }: Tuned): JSX.Element => (
    <>
      <p class="verdict" role="status">
        {verdict}
      </p>
      {suggestions.map((suggestion) => {
        const { name, changes, findings, clause } = suggestion;
        const isAdded = subject.text.includes(clause.trim());
        return (
          <section key={name} class="stack suggestion" aria-label={name}>
            <p>
              <strong>{changes}</strong>
            </p>
            <p>{findings}</p>
            <pre tabIndex={0}>{clause}</pre>
            <button disabled={isAdded} onClick={() => add(suggestion)}>
              {isAdded ? `Added as the variant ${name}` : "Add to the text"}
            </button>
          </section>
        );
      })}
      {chart && (
        <div class="chart" tabIndex={0}>
          <img
            src={`data:image/svg+xml;charset=utf-8,${encodeURIComponent(chart)}`}
            alt="Each side’s wins at each setting. The full report has the figures."
          />
        </div>
      )}
      <details>
        <summary>The full report</summary>
        <pre tabIndex={0}>{text}</pre>
      </details>
    </>
  );

  return (
    <div class="stack">
      <p class="muted">
        Tries changes to the rules, and suggests the smallest that make them fair.
      </p>
      <div class="row bottom">
        <LevelField level={level} onLevel={setLevel} />
        <button class="primary grow" disabled={!ready} onClick={start}>
          Make it fair
        </button>
      </div>
      <details onToggle={(event) => setListing(event.currentTarget.open)}>
        <summary>What it may change</summary>
        {error && <Problem text={error} />}
        {knobs.map(({ name, kind, range }) => (
          <label key={name} class="check">
            <input type="checkbox" checked={!kept.includes(name)} onChange={() => toggle(name)} />
            <span>
              {name}{" "}
              <small>
                ({kind}) {range}
              </small>
            </span>
          </label>
        ))}
      </details>
      <Outcome job={job} canFinish>
        {draw}
      </Outcome>
    </div>
  );
}
