// The main job on a phone: a screen of 390×664, and fingers.
import { expect, type Locator, type Page } from "@playwright/test";
import { choose, expectLabelsApart, expectSound, middleOf, openMap, phone, test, title } from "./site";

test.use({ ...phone, reducedMotion: "reduce" });

/** Wholly on the screen, and above the sheet. */
async function expectAboveTheSheet(page: Page, part: Locator) {
  await expect(part).toBeInViewport({ ratio: 1 });
  const [box, sheet] = [(await part.boundingBox())!, (await page.locator(".panel").boundingBox())!];
  expect(box.y + box.height).toBeLessThanOrEqual(sheet.y);
}

async function expectPickAndNearest(page: Page, name: string) {
  await expect(title(page)).toHaveText(name);
  await expect(page.locator(".nearest li")).toHaveCount(5);
  for (const row of await page.locator(".nearest li").all()) await expect(row).toBeInViewport({ ratio: 0.99 });
  expect(await expectLabelsApart(page)).toEqual(expect.arrayContaining([name, "1", "2", "3", "4", "5"]));
  for (const part of ["#map .plot", "#map .play"]) await expectAboveTheSheet(page, page.locator(part));
}

test("the whole plot and Play are on the first screen", async ({ page }) => {
  await openMap(page, "/");
  for (const part of ["#map .plot", "#map .play"]) await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`a tap on each of a club's seasons shows it with its five nearest (${colorScheme})`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openMap(page, "/");
    await choose(page, "Club", "Hearts", "Hearts");
    const seasons = (await page.locator(".seasons a").allInnerTexts()).sort();
    expect(seasons).toHaveLength(24);
    await expectSound(page);
    for (const season of seasons) {
      await page.touchscreen.tap(...(await middleOf(page, `hearts-${season.replace("/", "-")}`)));
      await expectPickAndNearest(page, `Hearts ${season}`);
      await page.getByRole("link", { name: "Clear the selection" }).tap();
    }
    await page.locator(".seasons").getByRole("link", { name: seasons[0] }).tap();
    await page.getByRole("link", { name: "The season after" }).tap();
    await expectPickAndNearest(page, `Hearts ${seasons[1]}`);
    await page.getByRole("button", { name: "Profile and more" }).tap();
    await expect(page.locator(".profile .plot")).toBeInViewport({ ratio: 1 });
    await expectSound(page);
  });
}

test("a link to a pick opens with the dot above the sheet", async ({ page }) => {
  await openMap(page, "/?club=hearts&pick=hearts-2025-26");
  await expectPickAndNearest(page, "Hearts 2025/26");
});

test("a pinch zooms the map and not the page", async ({ page, context }) => {
  await openMap(page, "/");
  const [box, screen] = [(await page.locator("#map .plot").boundingBox())!, await context.newCDPSession(page)];
  const fingers = (apart: number) => [-1, 1].map((side, id) => ({ id, x: box.x + box.width / 2 + (side * apart) / 2, y: box.y + box.height / 2 }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(60) });
  for (const apart of [90, 130, 180]) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page).toHaveURL(/\?zoom=(2\.9|3\.0)\d_0\.(49|50)\d_0\.(49|50)\d$/);
  expect(await page.evaluate(() => visualViewport!.scale)).toBe(1);
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });
  test("a pick is named on the plot, with its nearest below", async ({ page }) => {
    await page.goto("/?pick=hearts-2025-26#map");
    await expectAboveTheSheet(page, page.locator(".phone-labels text", { hasText: "Hearts 2025/26" }));
    await expect(page.locator(".nearest li").last()).toBeInViewport();
  });
});
