// A saved game as a link, or as a page of its own. docs/formats.md describes both.

import { TooLarge, deflate, fromBase64, inflate, toBase64 } from "./bytes";

/** The most that a link or a file may hold. */
export const MAX_BYTES = 4_000_000;

const VERSION = "1";
const FRAGMENT = "#game=";

/** The document as it was loaded, before the app drew in it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

async function encode(record: string): Promise<string> {
  return `${VERSION}.${toBase64(await deflate(record))}`;
}

export async function decode(packed: string): Promise<string> {
  const [, version, data] = /^(\d+)\.([\w-]*)/.exec(packed) ?? [];
  if (version && version !== VERSION) {
    throw new Error("This link was made by a newer version of the page.");
  }
  try {
    if (packed.length > MAX_BYTES) throw new TooLarge();
    return new TextDecoder().decode(await inflate(fromBase64(data ?? "?"), MAX_BYTES));
  } catch (cause) {
    const message =
      cause instanceof TooLarge
        ? `This link holds more than the ${MAX_BYTES / 1e6} MB that the page opens.`
        : "This link is damaged or cut short. Ask for it again, and copy all of it.";
    throw new Error(message, { cause });
  }
}

/** The packed game in a link, if it has one. Mail programs break long links across lines. */
export function gameIn(link: string): string | undefined {
  return link.replace(/\s/g, "").split(FRAGMENT)[1];
}

/** The packed game that this page was saved with, if any. */
export function embeddedGame(): string | undefined {
  return document.getElementById("game")?.textContent || undefined;
}

export async function linkTo(record: string): Promise<string> {
  return location.href.replace(/#.*/, "") + FRAGMENT + (await encode(record));
}

export async function pageWith(record: string, title: string): Promise<string> {
  const page = pristine.cloneNode(true) as HTMLElement;
  page.querySelector("#game")?.replaceChildren(await encode(record));
  page.querySelector("title")?.replaceChildren(title);
  return `<!doctype html>\n${page.outerHTML}`;
}
