// The project's own manual pages, beside the editor.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import boards from "../../../docs/boards.md";
import language from "../../../docs/language.md";
import tutorial from "../../../docs/tutorial.md";
import { drawMarkdown } from "../ui/markdown";

const PAGES: Record<string, string> = { Tutorial: tutorial, Language: language, Boards: boards };

export const FIRST_STEP = /```lisp\n([^]*?)```/.exec(tutorial)?.[1] ?? "";

export function Manual(): JSX.Element {
  const [page, setPage] = useState("Tutorial");
  const content = useMemo(() => drawMarkdown(PAGES[page] ?? ""), [page]);
  return (
    <div class="manual">
      <div class="row even">
        {Object.keys(PAGES).map((name) => (
          <button key={name} aria-pressed={name === page} onClick={() => setPage(name)}>
            {name}
          </button>
        ))}
      </div>
      <p class="hint">
        These pages speak of the command line. Here the text is checked as you type, and the tabs
        above do the work of <code>show</code>, <code>rules</code>, <code>balance</code> and{" "}
        <code>solve</code>.
      </p>
      {content}
    </div>
  );
}
