// The frame around every view, and the ways in: links, files and a saved page.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Gallery } from "./gallery/Gallery";
import { OpenDialog } from "./gallery/OpenDialog";
import { openFile, openPacked } from "./keep/files";
import { embeddedGame, gameIn } from "./keep/link";
import { drafts, games } from "./keep/store";
import { Play } from "./play/Play";
import { Puzzles } from "./puzzles/Puzzles";
import { href, useFragment, type View } from "./route";
import { Notices, report } from "./ui/Notices";
import { Pending } from "./ui/Pending";
import { useAsync } from "./ui/tasks";
import { Drafts } from "./write/Drafts";
import { Write } from "./write/Write";

function Arrival({ packed }: { packed: string }): JSX.Element {
  const { error } = useAsync(() => openPacked(packed, true), [packed]);
  return <Pending error={error} />;
}

function Page({ fragment }: { fragment: string }): JSX.Element {
  const packed = fragment ? gameIn(fragment) : embeddedGame();
  if (packed !== undefined) return <Arrival packed={packed} />;
  const [, view, id] = fragment.split("/");
  if (!id) return view === "write" ? <Drafts /> : <Gallery />;
  const entry = (view === "write" ? drafts : games).get(id);
  if (!entry) {
    const error =
      "This address names something kept in another browser. Ask for a link from Share.";
    return <Pending error={error} />;
  }
  if (view === "write") return <Write key={id} draft={entry} />;
  if (view === "puzzles") return <Puzzles key={id} game={entry} />;
  return <Play key={id} game={entry} />;
}

function useDroppedFiles(): void {
  useEffect(() => {
    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Caught on the way down, or the editor would paste the file into the open draft.
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== "drop") return;
      for (const file of event.dataTransfer.files) openFile(file).catch(report);
    };
    addEventListener("dragover", accept, true);
    addEventListener("drop", accept, true);
  }, []);
}

export function App(): JSX.Element {
  const fragment = useFragment();
  const [opening, setOpening] = useState(false);
  useDroppedFiles();
  useEffect(() => {
    setOpening(false);
    scrollTo(0, 0);
  }, [fragment]);
  const current: View = fragment.startsWith(href("write")) ? "write" : "games";
  const link = (view: View, text: string): JSX.Element => (
    <a href={href(view)} aria-current={view === current ? "page" : undefined}>
      {text}
    </a>
  );
  return (
    <>
      <header class="top">
        <a class="brand" href={href("games")}>
          hunt
        </a>
        <nav aria-label="Main">
          {link("games", "Play")}
          {link("write", "Write")}
          <button onClick={() => setOpening(true)}>Open…</button>
        </nav>
      </header>
      <main>
        <Page fragment={fragment} />
      </main>
      {opening && <OpenDialog onClose={() => setOpening(false)} />}
      <Notices />
    </>
  );
}
