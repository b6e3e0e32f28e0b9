import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { PAGE } from "../browser";

export { PAGE, expect };

/** Every test also holds the page to making no request, breaking no policy and throwing nothing. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("request", (it) => /^(file|blob|data):/.test(it.url()) || faults.push(it.url()));
    context.on("weberror", (it) => faults.push(it.error().message));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** Runs the command line. `HUNT` names another binary than the release build. */
export function hunt(args: string[], input = "") {
  const binary = process.env.HUNT ?? `${import.meta.dirname}/../../target/release/hunt`;
  return execFileSync(binary, args, { input, encoding: "utf8" });
}

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

export const point = (page: Page, name: string) => button(page, new RegExp(`^${name}, `));

export async function tap(page: Page, ...names: string[]) {
  for (const name of names) await point(page, name).click();
}

export async function start(page: Page, title: string, seats = "Two people") {
  await page.goto(PAGE);
  await page.getByRole("searchbox").fill(title);
  await page.locator(".card").getByText(title, { exact: true }).click();
  await page.getByLabel(seats).check();
  await button(page, "Start").click();
  await expect(page.locator(".board")).toBeVisible();
}

export async function openFile(page: Page, name: string, content: string | Buffer) {
  if (!page.url().startsWith(PAGE)) await page.goto(PAGE);
  await button(page, "Open…").click();
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.getByLabel("A rule file or a saved game").setInputFiles(file);
}

export async function downloaded(page: Page, name: string | RegExp, path: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  await download.saveAs(path);
  return path;
}

export const linkTo = (record: string | Buffer) =>
  `${PAGE}#game=1.${gzipSync(record).toString("base64url")}`;

export function savedGame(rules: string, moves = "", seats = "person A\nperson B") {
  const quoted = rules.replace(/^/gm, "| ");
  return `hunt saved game, version 1\n${seats}\nlevel 1\nrules r.hunt\n${quoted}\nmoves\n${moves}\nend\n`;
}

/** A game small enough to learn and solve at once. */
export const CHASE = `(game
  (title "Chase")
  (option hounds 3 "Hounds to be placed")
  (board (alquerque 3 3))
  (players Hounds Hare)
  (piece hound (owner Hounds) (start a1 b1) (reserve hounds) (moves (step)))
  (piece hare (owner Hare) (symbol "R") (start b3) (moves (step) (jump (capture over))))
  (turn Hounds (prefer (place hound) (move)))
  (win Hare (>= (captured hound) 2)))
`;
