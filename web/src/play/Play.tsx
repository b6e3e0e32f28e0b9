// The view in which a game is played, looked back on and reviewed.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { openDraft, openRecord } from "../keep/files";
import { games, type Entry } from "../keep/store";
import { background, quick, thinker } from "../library/client";
import type { Action, Hint, Review, Scene } from "../library/types";
import { href, useTitle } from "../route";
import { Dialog } from "../ui/Dialog";
import { Problem, report, sentence } from "../ui/Notices";
import { Pending } from "../ui/Pending";
import { Tabs } from "../ui/Tabs";
import { useAsync, useTask } from "../ui/tasks";
import { Meter, TaskStatus } from "../ui/TaskStatus";
import { learning } from "./learning";
import { MoveList } from "./MoveList";
import { Players } from "./Players";
import { ReviewPanel } from "./ReviewPanel";
import { RuleSheet } from "./RuleSheet";
import { SeatingFields } from "./Seating";
import { Share } from "./Share";
import { Table } from "./Table";
import { useComputer } from "./useComputer";
import { useSession, type Session } from "./useSession";

export function Play({ game }: { game: Entry }): JSX.Element {
  const [opened] = useState(game.text);
  const session = useSession(opened, (scene) => games.set(game.id, scene.title, scene.record));
  useTitle(game.title);
  if (!session.scene) return <Pending error={session.refusal} />;
  return <Playing id={game.id} scene={session.scene} session={session} />;
}

interface Props {
  id: string;
  scene: Scene;
  session: Session;
}

function Playing({ id, scene, session }: Props): JSX.Element {
  const { record, move_count, picking } = scene;
  const computer = useComputer(session);
  const hint = useTask<Hint>();
  const review = useTask<Review>();
  const [dialog, setDialog] = useState<"share" | "players">();
  const [shown, setShown] = useState<number>();
  const show = (moves: number): void => setShown(moves === move_count ? undefined : moves);
  useEffect(() => {
    hint.cancel();
    review.cancel();
    setShown(undefined);
  }, [record]);

  const better = shown === undefined ? undefined : review.value?.moves[shown]?.best;
  const { value: past } = useAsync(
    async () =>
      shown === undefined ? undefined : quick.call("look", { record, moves: shown, next: better }),
    [shown, better],
  );

  const button = (text: string, action: Action, enabled: boolean): JSX.Element => (
    <button disabled={!enabled} onClick={() => void session.act(action)}>
      {text}
    </button>
  );
  const askHint = (): void =>
    hint.start(async (options) =>
      thinker.call("hint", { record, learned: await learning(scene, options) }, options),
    );
  const startReview = (): void =>
    review.start(async (options) =>
      background.call("review", { record, learned: await learning(scene, options) }, options),
    );
  // The game that is left behind stays among the player's games.
  const branch = (moves: number): void =>
    void quick.call("branch", { record, moves }).then(openRecord).catch(report);
  const edit = (): void =>
    void quick
      .call("source", { rules: { from: { record } } })
      .then((text) => openDraft(scene.info.title, text), report);

  const goesOn = !scene.frame.result;
  const waiting = goesOn && !picking && !scene.computer_is_due;
  const watched = !scene.seats.includes("person");
  return (
    <div class="split play">
      <h1>{scene.title}</h1>
      <div class="main">
        <Table
          scene={scene}
          session={session}
          past={past?.frame}
          suggestion={past ? (past.next ?? undefined) : hint.value?.move}
          prompt={past && `Looking back at move ${shown ?? move_count} of ${move_count}.`}
          onLeavePast={() => setShown(undefined)}
        />
      </div>
      <div class="side">
        <div class="row even">
          {shown !== undefined ? (
            <>
              <button onClick={() => branch(shown)}>Play on from here</button>
              <button onClick={() => setShown(undefined)}>Back to the game</button>
            </>
          ) : (
            <>
              {button("Undo", "undo", move_count > 0 || !goesOn)}
              {button("Redo", "redo", scene.can_redo)}
              {waiting && button("Go on", "unpause", true)}
              {watched && !waiting && button("Pause", "pause", goesOn)}
              {!watched && !waiting && (
                <button disabled={!picking} onClick={askHint}>
                  Hint
                </button>
              )}
              <button class="primary" onClick={() => setDialog("share")}>
                Share
              </button>
            </>
          )}
        </div>
        {computer.learning && <Meter progress={computer.learning} />}
        {computer.error && <Problem text={computer.error} />}
        <TaskStatus task={hint} />
        {hint.value && (
          <p class="hint" role="status">
            {sentence(hint.value.text)}
          </p>
        )}
        <Players scene={scene} frame={past?.frame ?? scene.frame} />
        <Tabs
          panels={{
            Rules: <RuleSheet title={scene.title} rules={{ from: { record } }} version={id} />,
            Moves: (
              <MoveList
                scene={scene}
                shown={shown ?? move_count}
                review={review.value}
                onShow={show}
                onEnter={(text) => session.act({ enter: text })}
              />
            ),
            Review: (
              <ReviewPanel
                scene={scene}
                task={review}
                shown={shown ?? move_count}
                onStart={startReview}
                onShow={show}
              />
            ),
          }}
        />
        <div class="row small">
          <button disabled={move_count === 0} onClick={() => branch(0)}>
            New game
          </button>
          <button onClick={() => setDialog("players")}>Players</button>
          {button("Resign", "resign", goesOn && !watched)}
          {!scene.seats.includes("computer") && button("Agree a draw", "draw", goesOn)}
          <a class="button" href={href("puzzles", id)}>
            Puzzles
          </a>
          <button onClick={edit}>Edit the rules</button>
        </div>
      </div>
      {dialog === "share" && <Share scene={scene} onClose={() => setDialog(undefined)} />}
      {dialog === "players" && (
        <Dialog title="Players" onClose={() => setDialog(undefined)}>
          <SeatingFields
            players={scene.info.players}
            value={{ seats: scene.seats, level: scene.level ?? 5 }}
            onChange={(seating) => void session.act({ seat: seating })}
          />
        </Dialog>
      )}
    </div>
  );
}
