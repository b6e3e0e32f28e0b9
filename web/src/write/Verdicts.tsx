// The two long jobs that answer "is my variant fair?".

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { background } from "../library/client";
import { runShared } from "../library/shared";
import type { Report } from "../library/types";
import { LevelField, Outcome, useJob, type JobProps } from "./Outcome";

function draw({ verdict, bars, text }: Report): JSX.Element {
  return (
    <>
      <p class="verdict" role="status">
        {verdict}
      </p>
      {bars.map(({ label, shares }) => (
        <figure key={label}>
          <figcaption>{label}</figcaption>
          <div class="shares" aria-hidden="true">
            {shares.map(([name, count], index) => (
              <span key={name} class={`share-${index}`} style={{ flexGrow: count }} />
            ))}
          </div>
          <p class="key">
            {shares.map(([name, count], index) => (
              <span key={name}>
                <i class={`share-${index}`} /> {name} {count}
              </span>
            ))}
          </p>
        </figure>
      ))}
      <pre tabIndex={0}>{text}</pre>
    </>
  );
}

export function Balance({ subject, ready }: JobProps): JSX.Element {
  const job = useJob<Report>(subject);
  const [level, setLevel] = useState(3);
  const [games, setGames] = useState("");
  const [sweep, setSweep] = useState("");
  const start = (event: Event): void => {
    event.preventDefault();
    const request = { level, sweep, games: games ? Number(games) : null };
    job.start(async (rules, options) => {
      const finished = await runShared("balance", { rules, ...request }, options);
      return (finished as { report: Report }).report;
    });
  };
  return (
    <div class="stack">
      <p class="muted">The computer plays itself, and proves the result if the game is small.</p>
      <form class="row bottom" onSubmit={start}>
        <LevelField level={level} onLevel={setLevel} />
        <label class="field">
          Games
          <input
            type="number"
            min={1}
            max={100_000}
            placeholder="auto"
            value={games}
            onInput={(event) => setGames(event.currentTarget.value)}
          />
        </label>
        <label class="field grow">
          Values to try
          <input
            placeholder="option=3..5"
            autocapitalize="off"
            value={sweep}
            onInput={(event) => setSweep(event.currentTarget.value)}
          />
        </label>
        <button class="primary" disabled={!ready}>
          Is it fair?
        </button>
      </form>
      <Outcome job={job} canFinish>
        {draw}
      </Outcome>
    </div>
  );
}

/** `file` is the name under which the rules download, for the command that a large job names. */
export function Solve({ subject, ready, file }: JobProps & { file: string }): JSX.Element {
  const job = useJob<Report>(subject);
  const start = (): void =>
    job.start((rules, options) => background.call("solve", { rules, file }, options));
  return (
    <div class="stack">
      <p class="muted">Works through every position, to prove who wins when nobody errs.</p>
      <button class="primary" disabled={!ready} onClick={start}>
        Who wins?
      </button>
      <Outcome job={job}>{draw}</Outcome>
    </div>
  );
}
