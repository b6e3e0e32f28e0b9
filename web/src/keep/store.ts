// Games, drafts and puzzles in the browser's storage. Each has a key of its own, so that two tabs
// and an opened link never write over another's work.

import { notify } from "../ui/Notices";

export interface Entry {
  id: string;
  title: string;
  text: string;
  /** Milliseconds since 1970. */
  updated: number;
}

export class Store {
  readonly #prefix: string;
  /** What the browser would not keep, which lasts until the page closes. */
  readonly #unsaved = new Map<string, Entry>();

  constructor(kind: string) {
    this.#prefix = `hunt:1:${kind}:`;
  }

  get(id: string): Entry | undefined {
    try {
      const stored = localStorage.getItem(this.#prefix + id);
      return this.#unsaved.get(id) ?? (stored ? (JSON.parse(stored) as Entry) : undefined);
    } catch {
      return this.#unsaved.get(id);
    }
  }

  /** The latest first. */
  list(): Entry[] {
    const ids = new Set(this.#unsaved.keys());
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      for (const key of keys) ids.add(key.slice(this.#prefix.length));
    } catch {
      // Storage is turned off, which `set` tells.
    }
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.updated - a.updated);
  }

  set(id: string, title: string, text: string): void {
    const entry: Entry = { id, title, text, updated: Date.now() };
    try {
      localStorage.setItem(this.#prefix + id, JSON.stringify(entry));
      this.#unsaved.delete(id);
    } catch {
      if (!this.#unsaved.has(id)) {
        notify(
          "This browser's storage is full or turned off. Download your work before you leave.",
        );
      }
      this.#unsaved.set(id, entry);
    }
  }

  /** Keeps `text` under a new id, unless an entry holds just that already. */
  add(title: string, text: string): string {
    const same = this.list().find((entry) => entry.text === text);
    const id = same?.id ?? crypto.getRandomValues(new BigUint64Array(1)).join();
    this.set(id, title, text);
    return id;
  }

  remove(id: string): void {
    if (!this.#unsaved.delete(id)) localStorage.removeItem(this.#prefix + id);
  }
}

/** Saved games, as the command line writes them. */
export const games = new Store("game");

/** Rule files. */
export const drafts = new Store("draft");

/** The puzzles made for a game, under that game's id, as JSON. */
export const puzzleSets = new Store("puzzles");
