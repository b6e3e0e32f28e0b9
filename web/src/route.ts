// The view that is showing is named in the address, so that reloading and Back both work.

import { useEffect, useState } from "preact/hooks";

export type View = "games" | "play" | "puzzles" | "write";

export function href(view: View, id = ""): string {
  return `#/${view}/${id}`;
}

export function go(view: View, id = "", replace = false): void {
  if (replace) location.replace(href(view, id));
  else location.assign(href(view, id));
}

export function useFragment(): string {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setFragment(location.hash);
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return fragment;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · hunt` : "hunt";
  }, [title]);
}
