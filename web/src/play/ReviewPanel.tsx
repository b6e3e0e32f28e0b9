import type { JSX } from "preact";
import type { Review, Scene } from "../library/types";
import type { Task } from "../ui/tasks";
import { TaskStatus } from "../ui/TaskStatus";

interface Props {
  scene: Scene;
  task: Task<Review>;
  shown: number;
  onStart: () => void;
  onShow: (moves: number) => void;
}

/** Who stood better after each move: the first player above the line. */
function Chart({ review, shown }: { review: Review; shown: number }): JSX.Element {
  const x = (moves: number): number => (300 * moves) / Math.max(review.standing.length - 1, 1);
  const line = review.standing.map((share, moves) => `${x(moves)},${78 - 76 * share}`).join(" ");
  return (
    <svg class="standing" viewBox="0 0 300 80" role="img" aria-label="Who stood better, by move">
      <polygon points={`0,40 ${line} 300,40`} />
      <polyline points={line} />
      <path d={`M0 40H300M${x(shown)} 0V80`} />
    </svg>
  );
}

export function ReviewPanel({ scene, task, shown, onStart, onShow }: Props): JSX.Element {
  const review = task.value;
  if (!review) {
    return (
      <div class="stack">
        <p class="muted">Find the mistakes in this game, the better moves, and where it turned.</p>
        <TaskStatus task={task} />
        {!task.progress && (
          <button disabled={scene.move_count === 0} onClick={onStart}>
            Review the game
          </button>
        )}
      </div>
    );
  }
  const errors = [...review.moves.entries()].filter(([, { verdict }]) =>
    ["mistake", "blunder"].includes(verdict),
  );
  return (
    <div class="stack review">
      <small>{scene.info.players[0]} ahead</small>
      <Chart review={review} shown={shown} />
      <small>{scene.info.players[1]} ahead</small>
      <p>
        {review.exact ? "Exact: the game is solved." : "By the computer’s judgement, not a proof."}
        {errors.length === 0 && " No mistakes were found."}
      </p>
      {errors.map(([index, { move, best, verdict, player }]) => (
        <button key={index} class={`choice ${verdict}`} onClick={() => onShow(index)}>
          <strong>
            {player}: {move}, a {verdict}
            {index === review.turning_point && " and the turning point"}
          </strong>
          Better was {best}.
        </button>
      ))}
    </div>
  );
}
