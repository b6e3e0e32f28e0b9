// The board with what a player needs around it: whose turn it is, what to do, and why not.

import type { JSX } from "preact";
import { Board } from "../board/Board";
import type { Frame, Move, Scene } from "../library/types";
import { Dialog } from "../ui/Dialog";
import { sentence } from "../ui/Notices";
import type { Session } from "./useSession";

interface Props {
  scene: Scene;
  session: Session;
  /** An earlier position to show in place of the present one. */
  past?: Frame | undefined;
  suggestion?: Move | undefined;
  /** Takes the place of the usual prompt. */
  prompt?: string | undefined;
  /** Called in place of picking while `past` is shown. */
  onLeavePast?: () => void;
}

function promptFor({ frame, picking, computer_is_due }: Scene): string {
  const { turn, mid_turn } = frame.position;
  if (frame.result) return frame.result;
  if (!picking)
    return computer_is_due ? `${turn}: the computer is thinking…` : "The computer waits.";
  return mid_turn ? `${turn}, your turn goes on: ${picking.task}.` : `${turn}: ${picking.task}.`;
}

export function Table(props: Props): JSX.Element {
  const { scene, session, past, suggestion, prompt, onLeavePast } = props;
  const frame = past ?? scene.frame;
  const picking = past ? undefined : (scene.picking ?? undefined);
  const enter = (move: string): void => void session.act({ enter: move });
  const putDown = (): void => void session.act("put_down");
  const pick = (point: string, from?: string): void => {
    if (past) onLeavePast?.();
    else if (picking) void session.act({ pick: { point, from } });
  };
  return (
    <div class="table">
      <div class={`status ${frame.result ? "over" : ""}`}>
        <div role="status">
          <p class={session.refusal ? "refusal" : "said"}>{session.refusal ?? frame.said}</p>
          <p class="prompt">{prompt ?? promptFor(scene)}</p>
        </div>
        {picking?.endings.map(({ move, action }) => (
          <button key={move} class="primary" onClick={() => enter(move)}>
            {action === "done" ? "End turn" : "Pass"}
          </button>
        ))}
      </div>
      <Board
        drawing={scene.drawing}
        frame={frame}
        picking={picking}
        suggestion={suggestion}
        onPick={pick}
        onPutDown={putDown}
      />
      {picking && picking.choices.length > 0 && (
        <Dialog title="Which move?" onClose={putDown}>
          {picking.choices.map(({ move, text }) => (
            <button key={move} class="choice" onClick={() => enter(move)}>
              <code>{move}</code> {sentence(text)}
            </button>
          ))}
        </Dialog>
      )}
    </div>
  );
}
