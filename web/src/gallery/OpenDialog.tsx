import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { openFile, openPacked } from "../keep/files";
import { gameIn } from "../keep/link";
import { Dialog } from "../ui/Dialog";
import { Problem, messageOf } from "../ui/Notices";

export function OpenDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [link, setLink] = useState("");
  const [error, setError] = useState("");
  const attempt = (opening: Promise<void>): void => {
    opening.then(onClose, (failure) => setError(messageOf(failure)));
  };
  const openLink = (event: Event): void => {
    event.preventDefault();
    const packed = gameIn(link);
    if (packed === undefined) setError("That is not a link to a game: it has no “#game=” in it.");
    else attempt(openPacked(packed));
  };
  return (
    <Dialog title="Open" onClose={onClose}>
      <label class="field">
        A rule file or a saved game
        <input
          type="file"
          onChange={({ currentTarget: { files } }) => files?.[0] && attempt(openFile(files[0]))}
        />
        <small>You can also drop a file anywhere on the page.</small>
      </label>
      <form class="row bottom" onSubmit={openLink}>
        <label class="field grow">
          A link that you were sent
          <input value={link} onInput={(event) => setLink(event.currentTarget.value)} />
        </label>
        <button>Open link</button>
      </form>
      {error && <Problem text={error} />}
    </Dialog>
  );
}
