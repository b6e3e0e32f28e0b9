// Opening what a person hands over, and handing files back.

import { quick } from "../library/client";
import { go } from "../route";
import { toBase64 } from "./bytes";
import { MAX_BYTES, decode } from "./link";
import { drafts, games } from "./store";

/** Only a game that opens is kept, so that a bad one cannot spoil the next visit. */
export async function openRecord(record: string, replace = false): Promise<void> {
  const scene = await quick.call("act", { record, action: "open" });
  go("play", games.add(scene.title, scene.record), replace);
}

export async function openPacked(packed: string, replace = false): Promise<void> {
  await openRecord(await decode(packed), replace);
}

export function openDraft(title: string, text: string): void {
  go("write", drafts.add(title, text));
}

/** A rule file becomes a draft, and a saved game is played on. */
export async function openFile(file: File): Promise<void> {
  if (file.size > MAX_BYTES) {
    throw new Error(`${file.name} is larger than the ${MAX_BYTES / 1e6} MB that the page opens.`);
  }
  const bytes = toBase64(new Uint8Array(await file.arrayBuffer()));
  const { text, is_saved_game } = await quick.call("read_file", { bytes });
  if (is_saved_game) await openRecord(text);
  else openDraft(file.name.replace(/\.hunt$/, ""), text);
}

export function fileName(title: string, extension: string): string {
  const words = title
    .slice(0, 80)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${words?.join("-") ?? "game"}.${extension}`;
}

export function download(title: string, extension: string, text: string): void {
  const link = document.createElement("a");
  link.download = fileName(title, extension);
  // Of any other type, a browser would add an extension of its own.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
