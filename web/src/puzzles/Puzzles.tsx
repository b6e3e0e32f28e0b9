// Makes puzzles from a game's rules, to solve here or to print.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { puzzleSets, type Entry } from "../keep/store";
import { background, thinker } from "../library/client";
import type { PuzzleSet } from "../library/types";
import { Table } from "../play/Table";
import { useSession } from "../play/useSession";
import { href, useTitle } from "../route";
import { Problem } from "../ui/Notices";
import { Pending } from "../ui/Pending";
import { PrintDialog } from "../ui/PrintDialog";
import { useAsync, useTask } from "../ui/tasks";
import { TaskStatus } from "../ui/TaskStatus";

const COUNT = 6;

interface Kept extends PuzzleSet {
  index: number;
}

function Puzzle({ record, turns }: { record: string; turns: number }): JSX.Element {
  const session = useSession(record);
  const { scene } = session;
  const [revealed, setRevealed] = useState(false);
  // Any move that still wins in time is right, and the defence holds out for as long as it can.
  const { value: judged, error } = useAsync(
    async (signal) => {
      if (!scene) return undefined;
      const { record } = scene;
      const judged = await thinker.call("judge_puzzle", { record, turns }, { signal });
      if (judged.wins && judged.best && !scene.picking) {
        await new Promise((resume) => setTimeout(resume, 450));
        if (!signal.aborted) await session.act({ computer: judged.best.move }, record);
      }
      return { ...judged, record };
    },
    [scene?.record],
  );
  useEffect(() => setRevealed(false), [scene?.record]);
  if (!scene) return <Pending error={session.refusal} />;

  const now = judged?.record === scene.record ? judged : undefined;
  const reveal = (): void => {
    if (revealed && now?.best) void session.act({ enter: now.best.move });
    else setRevealed(true);
  };
  const player = scene.info.players[scene.seats.indexOf("person")];
  let prompt = `${player} to play and win in ${turns}.`;
  if (now && !now.wins) prompt = "That does not win in time. Take it back and try another.";
  else if (scene.frame.result) prompt = `Solved! ${scene.frame.result}`;
  else if (scene.move_count > 0) prompt = now ? "Right so far. Go on." : "…";
  return (
    <>
      <Table
        scene={scene}
        session={session}
        prompt={prompt}
        suggestion={(revealed && now?.best) || undefined}
      />
      {error && <Problem text={error} />}
      <div class="row even">
        <button disabled={scene.move_count === 0} onClick={() => void session.act("undo")}>
          Take back
        </button>
        <button disabled={!now?.wins || !scene.picking} onClick={reveal}>
          {revealed && now?.best ? `Play ${now.best.move}` : "Show the move"}
        </button>
      </div>
    </>
  );
}

export function Puzzles({ game }: { game: Entry }): JSX.Element {
  const [kept, setKept] = useState(
    () => JSON.parse(puzzleSets.get(game.id)?.text ?? "null") as Kept | null,
  );
  const [turns, setTurns] = useState(kept?.turns ?? 2);
  const [printing, setPrinting] = useState(false);
  const making = useTask<void>();
  useTitle(`${game.title} puzzles`);
  const keep = (next: Kept): void => {
    puzzleSets.set(game.id, game.title, JSON.stringify(next));
    setKept(next);
  };
  const make = (): void =>
    making.start(async (options) => {
      const seed = Math.floor(Math.random() * 2 ** 32);
      const request = { record: game.text, turns, count: COUNT, seed };
      keep({ ...(await background.call("puzzles", request, options)), index: 0 });
    });
  const record = kept?.records[kept.index];
  return (
    <div class="split play">
      <h1>{game.title} puzzles</h1>
      <div class="main">
        {kept && record ? (
          <Puzzle key={record} record={record} turns={kept.turns} />
        ) : (
          <p class="pending">
            {kept
              ? "No such puzzle was found in this game. Try another number of turns."
              : "Each puzzle could arise in play, and is proved to have just one first move that wins in time."}
          </p>
        )}
      </div>
      <div class="side">
        <div class="row even" role="group" aria-label="Puzzles">
          {kept?.records.map((_, index) => (
            <button
              key={index}
              aria-pressed={index === kept.index}
              onClick={() => keep({ ...kept, index })}
            >
              {index + 1}
            </button>
          ))}
        </div>
        <div class="row bottom">
          <label class="field grow">
            Win in
            <select value={turns} onChange={(event) => setTurns(Number(event.currentTarget.value))}>
              {[1, 2, 3, 4].map((count) => (
                <option key={count} value={count}>
                  {count === 1 ? "1 turn" : `${count} turns`}
                </option>
              ))}
            </select>
          </label>
          <button class="primary" onClick={make}>
            Make puzzles
          </button>
        </div>
        <TaskStatus task={making} />
        <div class="row small">
          <button disabled={!record} onClick={() => setPrinting(true)}>
            Print with answers
          </button>
          <a class="button" href={href("play", game.id)}>
            Back to the game
          </a>
        </div>
      </div>
      {printing && kept && (
        <PrintDialog
          title={`${game.title} puzzles`}
          load={() => Promise.resolve(kept.page)}
          onClose={() => setPrinting(false)}
        />
      )}
    </div>
  );
}
