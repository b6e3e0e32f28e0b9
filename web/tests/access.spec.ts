import type { Page } from "@playwright/test";
import axe from "axe-core";
import { CHASE, PAGE, button, expect, openFile, start, test } from "./support";

async function expectUsable(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBe(0);
}

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
] as const) {
  test(`every view passes axe and fits ${width} px, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 740 });
    await page.goto(PAGE);
    await page.getByRole("searchbox").fill("bagh");
    await page.locator(".card").getByText("Bagh Chal", { exact: true }).waitFor();
    await expectUsable(page);
    await start(page, "Bagh Chal");
    await button(page, "Rule sheet to print").waitFor();
    await expectUsable(page);
    await page.getByRole("link", { name: "Puzzles" }).click();
    await button(page, "Make puzzles").waitFor();
    await expectUsable(page);
    await page.getByRole("link", { name: "Write" }).click();
    await button(page, "Copy its whole file").waitFor();
    await expectUsable(page);
    await openFile(page, "chase.hunt", CHASE);
    await page.locator(".board").waitFor();
    await expectUsable(page);
  });
}
