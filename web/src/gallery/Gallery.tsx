// The first view: the games that a person has begun, and the shipped boards to search.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../board/drawing";
import { games } from "../keep/store";
import { quick } from "../library/client";
import type { Preview } from "../library/types";
import { NewGame } from "../play/NewGame";
import { href, useTitle } from "../route";
import { Problem } from "../ui/Notices";
import { Shelf } from "../ui/Shelf";
import { useAsync } from "../ui/tasks";
import { startFrom } from "../write/Drafts";

const previews = new Map<string, Promise<Preview>>();

function previewOf(shipped: string): Promise<Preview> {
  const preview = previews.get(shipped) ?? quick.call("preview", { rules: { from: { shipped } } });
  previews.set(shipped, preview);
  return preview;
}

function Card({
  name,
  onChoose,
}: {
  name: string;
  onChoose: (title: string) => void;
}): JSX.Element {
  const { value: preview } = useAsync(() => previewOf(name), [name]);
  return (
    <li class="card">
      {preview && (
        <button onClick={() => onChoose(preview.info.title)}>
          <Diagram drawing={preview.drawing} board={preview.position.board} />
          <strong>{preview.info.title}</strong>
          <small>{preview.info.origin ?? preview.info.players.join(" and ")}</small>
        </button>
      )}
    </li>
  );
}

export function Gallery(): JSX.Element {
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState<{ name: string; title: string }>();
  const { value: names, error } = useAsync(() => quick.call("search", { query }), [query]);
  useTitle(undefined);
  return (
    <div class="page">
      <section class="intro">
        <h1>A few strong pieces against many weak ones</h1>
        <p>
          Play the world’s hunt games against the computer or a friend, or{" "}
          <a href={href("write")}>write your own</a> in a few lines.
        </p>
      </section>
      <Shelf heading="Your games" store={games} view="play" />
      <div class="row search">
        <input
          class="grow"
          type="search"
          aria-label="Search the games"
          placeholder="Name, place or animal"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <span class="muted" role="status">
          {names && (names.length === 1 ? "1 game" : `${names.length} games`)}
        </span>
      </div>
      {error && <Problem text={error} />}
      <ul class="cards">
        {names?.map((name) => (
          <Card key={name} name={name} onChoose={(title) => setChosen({ name, title })} />
        ))}
      </ul>
      {chosen && (
        <NewGame
          title={chosen.title}
          rules={{ from: { shipped: chosen.name } }}
          onClose={() => setChosen(undefined)}
          onEdit={() => startFrom(chosen.name)}
        />
      )}
    </div>
  );
}
