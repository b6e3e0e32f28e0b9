import type { Locator, Page } from "@playwright/test";
import { begin, editor, isClean, retype, tab, text } from "./editing";
import { CHASE, button, downloaded, expect, hunt, openFile, play, point, test } from "./support";

const drawn = (page: Page, name: string) => button(page, new RegExp(`^Point ${name}(,|$)`));
const free = (page: Page, x: number, y: number) => button(page, `Free at ${x}, ${y}`);

async function centre(target: Locator) {
  const { x, y, width, height } = (await target.locator(".cursor").boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Does `act`, and waits until the text and the board have followed. */
async function changing(page: Page, act: () => Promise<void>) {
  const board = () =>
    page
      .locator(".canvas")
      .evaluate((it) => it.outerHTML.match(/ (d|aria-label)="[^"]*"/g)?.join());
  const [before, shown] = [await text(page), await board()];
  await act();
  await expect.poll(() => text(page)).not.toBe(before);
  await expect.poll(board).not.toBe(shown);
}

const sweep = (page: Page, from: Locator, to: Locator) =>
  changing(page, async () => {
    const [start, end] = [await centre(from), await centre(to)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 2 });
    await page.mouse.up();
  });

test("a board is drawn, given rules, tuned, played and downloaded", async ({ page }, info) => {
  await begin(page, "A blank board");
  await sweep(page, free(page, 1, 0), free(page, 4, 0));
  await sweep(page, free(page, 0, 1), free(page, 4, 1));
  await sweep(page, free(page, 1, 2), free(page, 3, 2));
  await button(page, "Draw lines").click();
  for (const line of "a1-e1 a2-e2 b3-d3 a1-a2 b1-b3 c1-c3 d1-d3 e1-e2 a1-c3 e1-c3".split(" ")) {
    const [from = "", to = ""] = line.split("-");
    await sweep(page, drawn(page, from), drawn(page, to));
  }
  await button(page, "Zones").click();
  await page.getByLabel("Zone", { exact: true }).fill("burrow");
  await sweep(page, drawn(page, "b1"), drawn(page, "d1"));
  await button(page, "Pieces").click();
  await sweep(page, drawn(page, "a1"), drawn(page, "e1"));
  await page.getByLabel("Piece", { exact: true }).selectOption("hare");
  await sweep(page, drawn(page, "c3"), drawn(page, "c3"));
  await expect(drawn(page, "c3")).toHaveAccessibleName("Point c3, hare");

  await editor(page).press("Control+End");
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" (jump (capture over))");
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.type("\n(win Hare (at hare burrow))\n(win Hare (>= (captured hound) 2))");
  await isClean(page);

  await tab(page, "Tune");
  await page.getByRole("combobox", { name: "Level" }).selectOption("1");
  await page.getByText("What it may change", { exact: true }).click();
  await page.getByRole("checkbox", { name: /^hounds-limit/ }).waitFor();
  const others = page.getByRole("checkbox", { name: /^(?!hounds-limit)/ });
  for (const knob of await others.all()) await knob.uncheck();
  await button(page, "Make it fair").click();
  await expect(page.locator(".chart img")).toBeVisible({ timeout: 240_000 });
  await button(page, "Add to the text").first().click();
  await expect(page.getByLabel("Variant", { exact: true })).not.toHaveValue("");
  const variant = await page.getByLabel("Variant", { exact: true }).inputValue();

  await tab(page, "Board");
  for (let move = 0; move < 2; move++) {
    const before = await page.locator(".said").textContent();
    await button(page, "Computer’s move").click();
    await expect(page.locator(".said")).not.toHaveText(before ?? "");
  }
  await button(page, "Add as an example").click();
  await expect.poll(() => text(page)).toContain("(example");

  const file = await downloaded(page, "Download", info.outputPath("mine.hunt"));
  hunt(["check", "--deny-warnings", file]);
  hunt(["fmt", "--check", file]);
  const shown = JSON.parse(hunt(["show", file, "--format", "json"])) as Record<string, object>;
  expect(Object.keys(shown.points ?? {})).toHaveLength(13);
  expect(shown.lines).toHaveLength(10);
  expect(shown.zones).toEqual({ burrow: ["b1", "c1", "d1"] });
  expect(shown.variants).toMatchObject([{ name: variant }]);
});

test("the keyboard draws, each stroke is one step of undo, and a refusal says why", async ({
  page,
}) => {
  const first = `; mine\n${CHASE.replace("(win Hare", "(win Hare (at hare c1))\n  (win Hare")}`;
  await openFile(page, "chase.hunt", first);
  await tab(page, "Draw");
  const keys = (keys: string) =>
    changing(page, async () => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    });
  await drawn(page, "c2").focus();
  await keys("ArrowRight Enter");
  await expect(drawn(page, "d2")).toBeFocused();
  await button(page, "Draw lines").click();
  await drawn(page, "d2").focus();
  await keys("Enter ArrowLeft Enter");
  expect(await text(page)).toBe(first.replace("3 3)", "3 3) (point d2 3 1) (line d2 c2 b2)"));
  await keys("Control+z");
  await changing(page, () => button(page, "Undo").click());
  expect(await text(page)).toBe(first);

  await button(page, "Remove points").click();
  await drawn(page, "c1").press("Enter");
  await expect(page.locator(".draw .error")).toContainText("c1 is not on the board (line 10)");
  expect(await text(page)).toBe(first);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger draws and erases, and the board keeps still", async ({ page }) => {
    await openFile(page, "chase.hunt", CHASE);
    await tab(page, "Draw");
    await button(page, "Draw lines").tap();
    await page.locator(".draw > p").scrollIntoViewIfNeeded();
    const box = await page.locator(".canvas").boundingBox();
    const [from, to] = [await centre(drawn(page, "a2")), await centre(drawn(page, "b3"))];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const device = await page.context().newCDPSession(page);
    await changing(page, async () => {
      await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      for (const place of [middle, to]) {
        await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [place] });
      }
      // A finger that lifts at speed is a fling, and the browser takes the next tap to stop it.
      await page.waitForTimeout(300);
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    });
    expect(await text(page)).toContain("(line a2 b3)");
    await button(page, "Erase lines").tap();
    await changing(page, () => page.touchscreen.tap(middle.x, middle.y));
    expect(await text(page)).toBe(CHASE);
    await changing(page, () => button(page, "Undo").tap());
    expect(await page.locator(".canvas").boundingBox()).toEqual(box);
  });
});

test("the position outlasts edits, and becomes an example", async ({ page }) => {
  await openFile(page, "chase.hunt", CHASE);
  await play(page, "c1 b3-b2");
  await retype(page, CHASE.replace("3 3", "5 3"));
  await expect(page.locator(".point")).toHaveCount(15);
  await expect(point(page, "b2")).toHaveAccessibleName(/hare/);
  await retype(page, CHASE.replace("(start b3)", "(start a3)").replace("alquerque", "grid"));
  await expect(page.locator(".said")).toContainText("goes on from their position");
  await expect(point(page, "b2")).toHaveAccessibleName(/hare/);
  await retype(page, CHASE);
  await expect(page.locator(".said")).toContainText("b3-b2");
  await button(page, "Add as an example").click();
  await expect.poll(() => text(page)).toContain("(play c1 b3-b2)");
  await isClean(page);
  await button(page, "Start again").click();
  await expect(point(page, "b3")).toHaveAccessibleName(/hare/);
});

test("a variant with a mistake is never shown as the main game", async ({ page }) => {
  await openFile(page, "chase.hunt", `${CHASE}(variant big "Big" (piece hare (start z9)))`);
  await expect(page.locator(".point")).toHaveCount(9);
  await page.getByLabel("Variant", { exact: true }).selectOption("big");
  for (const name of ["Board", "Draw", "Rules"]) {
    await tab(page, name);
    await expect(page.getByRole("tabpanel")).toHaveText("The variant big has a mistake.");
  }
  await expect(button(page, "Play or share")).toBeDisabled();
});

test("a verdict is marked when its text, variant or options change", async ({ page }) => {
  const first = `${CHASE}(variant few "Few" (option hounds 1))`;
  await openFile(page, "chase.hunt", first);
  await tab(page, "Solve");
  await button(page, "Who wins?").click();
  await page.locator(".verdict").waitFor();
  const about = page.locator(".subject");
  await expect(about).toHaveText("About the main game.");
  await retype(page, first.replace("players", "playrs"));
  await expect(about).toContainText("Out of date: the text has changed");
  await retype(page, first);
  await page.getByRole("spinbutton", { name: "hounds" }).fill("2");
  await expect(about).toContainText("Out of date: the options have changed");
  await button(page, "Who wins?").click();
  await expect(about).toHaveText("About the main game, with hounds=2.");
  await page.getByLabel("Variant", { exact: true }).selectOption("few");
  await expect(about).toContainText("Out of date: another variant is chosen");
});

test("a solve does not wait for a tuning, which can be cancelled", async ({ page }) => {
  await openFile(page, "leopards.hunt", '(game (extends "len-choa"))');
  await tab(page, "Tune");
  await page.getByRole("combobox", { name: "Level" }).selectOption("5");
  await button(page, "Make it fair").click();
  await expect(page.locator("progress[value]")).toBeVisible();
  await tab(page, "Solve");
  await button(page, "Who wins?").click();
  await expect(page.locator(".verdict")).toContainText("win for Leopards");
  await tab(page, "Tune");
  await button(page, "Cancel").click();
  await expect(page.locator("progress")).toHaveCount(0);
});

test("a tuning that is stopped shows what it has found so far", async ({ page }) => {
  await openFile(page, "leopards.hunt", '(game (extends "len-choa"))');
  await tab(page, "Tune");
  await page.getByRole("combobox", { name: "Level" }).selectOption("5");
  await button(page, "Make it fair").click();
  await expect(page.locator("progress[value]")).toBeVisible();
  await button(page, "Stop, and show the results so far").click();
  await expect(page.locator("progress")).toHaveCount(0);
  await expect(page.getByText(/stopped|cancelled/i).first()).toBeVisible();
});

test("a Mac's keys format, and each line of a warning's help stands alone", async ({ page }) => {
  await openFile(
    page,
    "chase.hunt",
    CHASE.replace(/\(win.*/, ")").replace(" (jump (capture over))", ""),
  );
  await expect(page.locator(".findings li").first().locator("p").last()).toHaveText(
    /^if you mean it/,
  );
  const keys = { key: "Ï", code: "KeyF", altKey: true, shiftKey: true };
  await editor(page).dispatchEvent("keydown", keys);
  await expect.poll(() => text(page)).toContain("\n    (moves (step)))");
});
