import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { download } from "../keep/files";
import { Dialog } from "./Dialog";
import { Problem } from "./Notices";
import { useAsync } from "./tasks";

interface Props {
  title: string;
  /** Gives a whole HTML page, made by the library. */
  load: () => Promise<string>;
  onClose: () => void;
}

/** Shows a page as it will print, in a frame that runs no script. */
export function PrintDialog({ title, load, onClose }: Props): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const { value: page, error } = useAsync(load, []);
  return (
    <Dialog title={title} wide onClose={onClose}>
      {error && <Problem text={error} />}
      {page && (
        <>
          <div class="row">
            <button class="primary" onClick={() => frame.current?.contentWindow?.print()}>
              Print
            </button>
            <button onClick={() => download(title, "html", page)}>Download</button>
          </div>
          <iframe
            ref={frame}
            title={title}
            sandbox="allow-same-origin allow-modals"
            srcdoc={page}
          />
        </>
      )}
    </Dialog>
  );
}
