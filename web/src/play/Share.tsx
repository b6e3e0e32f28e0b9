import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../keep/files";
import { linkTo, pageWith } from "../keep/link";
import type { Scene } from "../library/types";
import { Dialog } from "../ui/Dialog";
import { report } from "../ui/Notices";
import { useAsync } from "../ui/tasks";

export function Share({ scene, onClose }: { scene: Scene; onClose: () => void }): JSX.Element {
  const { record, title, seats } = scene;
  const { value: link = "" } = useAsync(() => linkTo(record), [record]);
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  const savePage = async (): Promise<void> =>
    download(title, "html", await pageWith(record, title));
  return (
    <Dialog title="Share this game" onClose={onClose}>
      <div class="row bottom">
        <label class="field grow">
          A link with the rules and the moves
          <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <button class="primary" onClick={() => void copy().catch(report)}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
      <p class="muted">
        {seats.includes("computer")
          ? "To play a friend by sending links, choose “Two people” under Players first. "
          : "Your friend opens it, moves, and sends you a new link. "}
        {location.protocol === "file:" &&
          "This page is a file on your device, so they need a copy of it, in which they paste the link under Open."}
      </p>
      <button class="choice" onClick={() => void savePage().catch(report)}>
        <strong>Save as a page</strong> One file that opens on this game, and needs nothing else.
      </button>
      <button class="choice" onClick={() => download(title, "game", record)}>
        <strong>Download the saved game</strong> For this page, or for{" "}
        <code>hunt play --resume</code>.
      </button>
    </Dialog>
  );
}
