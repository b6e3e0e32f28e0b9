import type { JSX } from "preact";
import type { Seat, Seating } from "../library/types";

const LEVELS = ["A child can beat it", "Easy", "Steady", "Strong", "Its best"];

interface Props {
  players: [string, string];
  value: Seating;
  onChange: (value: Seating) => void;
}

/** Who plays each side, and how well the computer does. */
export function SeatingFields({ players, value, onChange }: Props): JSX.Element {
  const option = (text: string, ...seats: [Seat, Seat]): JSX.Element => (
    <label>
      <input
        type="radio"
        name="seats"
        checked={seats.join() === value.seats.join()}
        onChange={() => onChange({ ...value, seats })}
      />
      {text}
    </label>
  );
  return (
    <>
      <fieldset class="pills">
        <legend>Who plays</legend>
        {option(`I play ${players[0]}`, "person", "computer")}
        {option(`I play ${players[1]}`, "computer", "person")}
        {option("Two people", "person", "person")}
        {option("Watch the computer", "computer", "computer")}
      </fieldset>
      <label class="field">
        The computer’s level
        <select
          value={value.level}
          disabled={!value.seats.includes("computer")}
          onChange={(event) => onChange({ ...value, level: Number(event.currentTarget.value) })}
        >
          {LEVELS.map((text, index) => (
            <option key={text} value={index + 1}>
              {index + 1} · {text}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
