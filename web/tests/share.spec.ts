import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import {
  PAGE,
  button,
  downloaded,
  expect,
  hunt,
  linkTo,
  openFile,
  savedGame,
  start,
  tap,
  test,
} from "./support";

async function linkFrom(page: Page) {
  await button(page, "Share").click();
  await expect(page.getByLabel("A link with the rules")).toHaveValue(/#game=1\./);
  return page.getByLabel("A link with the rules").inputValue();
}

test("two friends play by sending a link back and forth", async ({ page, browser }) => {
  await start(page, "Bagh Chal");
  await tap(page, "b1");
  const friend = await browser.newPage();
  await friend.goto(await linkFrom(page));
  await tap(friend, "a1", "c1");
  await page.goto(await linkFrom(friend));
  await expect(button(page, "c1, tiger")).toBeVisible();
  await friend.close();
});

test("a saved page opens straight on its game", async ({ page, browser }, info) => {
  await start(page, "Bagh Chal");
  await tap(page, "c3");
  await button(page, "Share").click();
  const file = await downloaded(page, /^Save as a page/, info.outputPath("mine.html"));
  const friend = await browser.newPage();
  await friend.goto(pathToFileURL(file).href);
  await expect(button(friend, "c3, goat")).toBeVisible();
  await friend.close();
});

test("saved games go both ways between the page and the command line", async ({ page }, info) => {
  await start(page, "Bagh Chal");
  await tap(page, "b1");
  await button(page, "Share").click();
  const file = await downloaded(page, /^Download the saved game/, info.outputPath("a.game"));
  await button(page, "Close").click();
  hunt(["play", "--resume", file, "--format", "json"], "a1xc1\n");
  await openFile(page, "a.game", readFileSync(file));
  await expect(button(page, "c1, tiger")).toBeVisible();
});

test("a link of version 1 still opens", async ({ page }) => {
  const frozen = readFileSync(`${import.meta.dirname}/../../tests/frozen/link-v1.txt`, "utf8");
  await page.goto(PAGE + frozen.trim());
  await expect(button(page, "c1, tiger")).toBeVisible();
});

test("the rule sheet is ready to print", async ({ page }) => {
  await start(page, "Bagh Chal");
  await button(page, "Rule sheet to print").click();
  await expect(page.frameLocator("iframe").getByRole("heading", { name: "The aim" })).toBeVisible();
});

test("a stranger's text stays text, also in a saved page", async ({ page }, info) => {
  const text = "</title></script><img src=x onerror=alert(1)>";
  const rules = `(game (title "${text}") (note "${text}") (board (grid 2 2)) (players A B)
    (piece constructor (owner A) (symbol "<") (start a1) (moves (step)))
    (piece bee (owner B) (start b2) (moves (step)))
    (win A (at constructor a2) "${text}"))`;
  await page.goto(linkTo(savedGame(rules, "1. a1-a2")));
  await expect(page.locator(".prompt")).toContainText(text);
  await expect(page.locator(".rules")).toContainText(text);
  await button(page, "Rule sheet to print").click();
  await expect(page.frameLocator("iframe").getByRole("heading", { level: 1 })).toHaveText(text);
  await button(page, "Close").click();
  await button(page, "Share").click();
  const file = await downloaded(page, /^Save as a page/, info.outputPath("odd.html"));
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(text);
  await expect(page.locator("img")).toHaveCount(0);
});

const refused = {
  "cut short": linkTo(savedGame("(game)")).slice(0, -9),
  "newer version": `${PAGE}#game=2.abc`,
  "more than the 4 MB": linkTo(Buffer.alloc(200_000_000)),
  "is not a saved game": linkTo("hello"),
  "a file of these rules is missing": linkTo(savedGame('(game (extends "bagh-chal"))')),
};
for (const [message, link] of Object.entries(refused)) {
  test(`a bad link is told: ${message}`, async ({ page }) => {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(message);
  });
}

test("an endless game leaves the page in hand", async ({ page }) => {
  const rules = `(game (board (grid 4 4)) (players A B)
    (piece ant (owner A) (start a1) (moves (chain (fly) (forced))))
    (piece bee (owner B) (start d4) (moves (step))))`;
  await page.goto(linkTo(savedGame(rules, "", "computer A\ncomputer B")));
  await expect(page.locator(".said")).toContainText("this turn");
  await button(page, "Pause").click();
  await expect(page.locator(".prompt")).toHaveText("The computer waits.");
});
