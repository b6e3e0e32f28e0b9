import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  CHASE,
  PAGE,
  button,
  downloaded,
  expect,
  frozen,
  menu,
  openFile,
  play,
  start,
  stored,
  test,
} from "./support";

test("one game and one draft are changed in two tabs, and nothing is lost", async ({
  page,
  context,
}) => {
  await start(page, "Bagh Chal");
  const other = await context.newPage();
  await other.goto(page.url());
  await play(page, "c3 a1-a2 d3");
  await expect(button(other, "d3, goat")).toBeVisible();
  await play(other, "a2-a1");
  await page.reload();
  await expect(page.locator(".said")).toContainText("a2-a1");
  expect(await stored(page, "game")).toEqual([expect.stringContaining("1. c3 a1-a2\n2. d3 a2-a1")]);

  await openFile(page, "chase.hunt", CHASE);
  await page.getByRole("textbox", { name: "Rule file" }).press("Control+End");
  await other.goto(page.url());
  await page.keyboard.insertText("; one\n");
  await expect(other.getByRole("textbox", { name: "Rule file" })).toContainText("; one");
  await other.getByRole("textbox", { name: "Rule file" }).press("Control+End");
  await other.keyboard.insertText("; two");
  await expect(page.getByRole("textbox", { name: "Rule file" })).toContainText("; two");
  expect(await stored(page, "draft")).toEqual([`${CHASE}; one\n; two`]);
});

test("a tab that missed a change keeps both lines, and says so", async ({ page }) => {
  await start(page, "Len Choa");
  await play(page, "a1");
  // A tab hears nothing of its own writes, so this is a change that it slept through.
  await page.evaluate(() => {
    const key = localStorage.key(0) ?? "";
    localStorage.setItem(key, localStorage.getItem(key)?.replace("1. a1", "1. g1") ?? "");
  });
  await play(page, "d4-d3");
  await expect(page.locator(".notice")).toContainText("Both versions are kept");
  const moves = (await stored(page, "game")).map((text) => /^1\. .*/m.exec(text)?.[0]);
  expect(moves.sort()).toEqual(["1. a1 d4-d3", "1. g1"]);
});

test("each start is a game of its own", async ({ page }) => {
  await start(page, "Len Choa");
  await start(page, "Len Choa");
  expect(await stored(page, "game")).toHaveLength(2);
});

test("a saved page goes on where play stopped, and opens under Open", async ({
  page,
  friend,
}, info) => {
  await start(page, "Bagh Chal");
  await play(page, "c3");
  await menu(page, "Share");
  const file = await downloaded(page, /^Save as a page/, info.outputPath("mine.html"));
  await friend.goto(pathToFileURL(file).href);
  await play(friend, "a1-a2 d3");
  await friend.goto("about:blank");
  await friend.goto(pathToFileURL(file).href);
  await expect(button(friend, "d3, goat")).toBeVisible();
  expect(await stored(friend, "game")).toHaveLength(1);

  await page.evaluate(() => localStorage.clear());
  await page.goto(PAGE);
  await openFile(page, "mine.html", readFileSync(file));
  await expect(button(page, "c3, goat")).toBeVisible();
  await openFile(page, "letter.html", "<p>Dear Ann (and Bob)</p>");
  await expect(page.getByRole("alert")).toContainText("neither rules nor the moves of a game");
  expect(await stored(page, "draft")).toEqual([]);
});

test("a bare list of moves opens in the game that it fits", async ({ page }) => {
  await page.goto(PAGE);
  await openFile(page, "moves.txt", "1. 33-28 17-22 2. 28x17");
  await expect.poll(() => stored(page, "game")).toHaveLength(1);
});

test("old storage opens, and goes through a backup to another browser", async ({
  page,
  friend,
}, info) => {
  await page.goto(PAGE);
  await page.evaluate(
    (items) => void Object.assign(localStorage, JSON.parse(items)),
    frozen("page-storage-v1.json"),
  );
  await page.reload();
  await button(page, "Back up…").click();
  const file = await downloaded(page, "Download a backup", info.outputPath("backup.json"));
  await openFile(friend, "backup.json", readFileSync(file));
  await friend.locator(".shelf").getByText("Len Choa").click();
  await expect(button(friend, /^d3, leopard/)).toBeVisible();
  await menu(friend, "Puzzles");
  await expect(friend.locator(".prompt")).toContainText("win in 1 turn");
  await friend.getByRole("link", { name: "Write" }).click();
  await friend.locator(".shelf").getByText("Chase").click();
  await expect(friend.getByRole("textbox", { name: "Rule file" })).toContainText("; my own note");
});

test("a game by link and results come back from a backup of version 1", async ({ page }) => {
  await openFile(page, "backup.json", frozen("backup-v1.json"));
  await page.getByText("Your results").click();
  await expect(page.getByRole("row").last()).toHaveText("Len Choalevel 1001");
  await page.locator(".shelf").getByText("Bagh Chal").click();
  await expect(page.locator(".prompt")).toContainText("You offer a draw");
});

test("a Zillions file becomes a draft, less the variant that cannot be said", async ({ page }) => {
  const zrf = readFileSync(`${import.meta.dirname}/../../tests/zillions/tigers.zrf`);
  await openFile(page, "Tigers.ZRF", zrf);
  await expect(page.getByRole("alert")).toContainText('"Solitaire"', { timeout: 120_000 });
  await expect(page.locator(".point")).toHaveCount(25);
  expect(await stored(page, "draft")).toHaveLength(1);
});

test("Back returns to a draft as it was left", async ({ page }) => {
  const rules = `${CHASE}(variant few "Fewer" (option hounds 2))\n${"; a long tail\n".repeat(80)}`;
  await openFile(page, "chase.hunt", rules);
  await page.getByLabel("Variant").selectOption("few");
  await page.getByRole("textbox", { name: "Rule file" }).press("Control+End");
  await page.keyboard.insertText("; mine");
  await page.getByRole("tab", { name: "Solve" }).click();
  await button(page, "Who wins?").click();
  const verdict = await page.locator(".verdict").innerText();
  const scrolled = () => page.locator(".cm-scroller").evaluate((it) => it.scrollTop);
  const before = await scrolled();
  await button(page, "Play or share").click();
  await button(page, "Start").click();
  await button(page, "Menu").waitFor();
  await page.goBack();
  await expect(page.locator(".verdict")).toHaveText(verdict);
  await expect(page.getByLabel("Variant")).toHaveValue("few");
  await expect(page).toHaveTitle(/^Chase/);
  expect([before > 0, await scrolled()]).toEqual([true, before]);
  await page.getByRole("textbox", { name: "Rule file" }).press("Control+z");
  expect(await stored(page, "draft")).toEqual([rules]);
});
