import type { JSX } from "preact";
import { PieceIcon } from "../board/drawing";
import type { Frame, Scene } from "../library/types";

/** Each player with the numbers of their pieces, then the phase, counters and marks. */
export function Players({ scene, frame }: { scene: Scene; frame: Frame }): JSX.Element {
  const { info, drawing, seats, level } = scene;
  const { position } = frame;
  const counts = (owner: string | null): JSX.Element[] =>
    position.pieces
      .filter((_, index) => info.pieces[index]?.owner === owner)
      .map(({ piece, on_board, reserve, captured }) => (
        <p key={piece} class="count">
          <PieceIcon drawing={drawing} piece={piece} />
          <span>
            {on_board} on the board
            {reserve > 0 && `, ${reserve} to place`}
            {captured > 0 && <strong>, {captured} captured</strong>}
          </span>
        </p>
      ));
  const computer = level === null ? "computer" : `computer, level ${level}`;
  const facts = [
    ...(info.phases.length > 1 ? [`Phase: ${position.phase}`] : []),
    ...Object.entries(position.counters).map(([name, value]) => `${name}: ${value}`),
    ...Object.entries(position.marks).flatMap(([name, points]) =>
      points.length > 0 ? `${name}: ${points.join(", ")}` : [],
    ),
  ];
  return (
    <section class="players" aria-label="Players">
      {info.players.map((player, side) => (
        <div key={player} class={player === position.turn && !frame.result ? "to-move" : ""}>
          <h2>
            {player} <small>{seats[side] === "computer" ? computer : "person"}</small>
          </h2>
          {counts(player)}
        </div>
      ))}
      {counts(null)}
      {drawing.zones.length > 0 && (
        <p class="key">
          {drawing.zones.map(({ name, colour }) => (
            <span key={name}>
              <i style={{ background: colour }} /> {name}
            </span>
          ))}
        </p>
      )}
      {facts.length > 0 && <p class="facts">{facts.join(" · ")}</p>}
    </section>
  );
}
