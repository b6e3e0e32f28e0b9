import type { JSX } from "preact";
import { href } from "../route";
import { Problem } from "./Notices";

/** Stands in for a view that is not ready, or that could not be opened. */
export function Pending({ error }: { error: string | undefined }): JSX.Element {
  if (error === undefined) {
    return (
      <p class="pending" role="status">
        Opening…
      </p>
    );
  }
  return (
    <section class="page narrow">
      <h1>That did not open</h1>
      <Problem text={error} />
      <p>
        <a href={href("games")}>Choose a game</a>
      </p>
    </section>
  );
}
