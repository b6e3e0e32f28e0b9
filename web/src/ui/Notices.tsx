// Messages that belong to no view. They stay until dismissed.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

let show: ((text: string) => void) | undefined;

export function notify(text: string): void {
  show?.(text);
}

/** The library's messages start in lower case and have no full stop, to suit a terminal. */
export function sentence(text: string): string {
  if (text.includes("\n")) return text;
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error)).slice(0, 4000);
}

export function report(error: unknown): void {
  notify(messageOf(error));
}

/** A diagnostic of several lines is drawn in columns, so it keeps its layout. */
export function Problem({ text }: { text: string }): JSX.Element {
  return (
    <div class="problem" role="alert">
      {text.includes("\n") ? <pre tabIndex={0}>{text}</pre> : text}
    </div>
  );
}

export function Notices(): JSX.Element | null {
  const [text, setText] = useState("");
  useLayoutEffect(() => {
    show = setText;
  }, []);
  if (!text) return null;
  return (
    <div class="notice">
      <Problem text={text} />
      <button onClick={() => setText("")}>Dismiss</button>
    </div>
  );
}
