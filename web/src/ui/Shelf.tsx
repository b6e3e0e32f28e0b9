import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { puzzleSets, type Store } from "../keep/store";
import { href, type View } from "../route";

const SHOWN_AT_FIRST = 4;

interface Props {
  heading: string;
  store: Store;
  view: View;
}

/** What a person has kept in this browser, the latest first. */
export function Shelf({ heading, store, view }: Props): JSX.Element | null {
  const [entries, setEntries] = useState(() => store.list());
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (entries.length === 0) return null;
  const remove = (id: string, title: string): void => {
    if (!confirm(`Delete “${title.slice(0, 200)}” from this browser?`)) return;
    store.remove(id);
    puzzleSets.remove(id);
    setEntries(store.list());
  };
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="shelf">
      <h2>{heading}</h2>
      <ul>
        {entries.slice(0, shown).map(({ id, title, updated }) => (
          <li key={id}>
            <a href={href(view, id)}>
              <strong>{title}</strong>
              <small>{when.format(updated)}</small>
            </a>
            <button class="quiet" aria-label={`Delete ${title}`} onClick={() => remove(id, title)}>
              ✕
            </button>
          </li>
        ))}
      </ul>
      {entries.length > shown && (
        <button class="quiet" onClick={() => setShown(Infinity)}>
          Show all {entries.length}
        </button>
      )}
    </section>
  );
}
