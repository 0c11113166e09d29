import { expect, type Page } from "@playwright/test";
import { expectLabelsApart, phone, test } from "./site";

/** Opens a page with the wasm held back, and gives the function that lets it through. */
async function openWithoutBundle(page: Page, address: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", async (route) => released.then(() => route.continue()));
  await page.goto(address, { waitUntil: "domcontentloaded" });
  return async () => {
    release();
    await expect(page.locator("[data-island]:not(:has(> .live))")).toHaveCount(0);
  };
}

test("the dots show from the HTML alone, and hydration keeps the server's nodes", async ({ page }) => {
  const hydrate = await openWithoutBundle(page, "/?pick=hearts-2025-26");
  await expect(page.locator("#map .backdrop use")).toHaveCount(312);
  await expect(page.locator(".backdrop use").first()).toBeVisible();
  const nodes = await page.locator(".backdrop use, .nearest a, .explorer :is(input[type=text], select)").elementHandles();
  await hydrate();
  expect(await page.evaluate((all) => all.filter((node) => !node.isConnected).length, nodes)).toBe(0);
});

for (const address of ["/", "/club"]) {
  test(`text typed on ${address} before the bundle arrives survives`, async ({ page }) => {
    const hydrate = await openWithoutBundle(page, address);
    const box = page.getByRole("combobox", { name: "Club" });
    await box.pressSequentially("jam");
    await hydrate();
    await expect(box).toBeFocused();
    await page.keyboard.type("bo");
    await expect(box).toHaveValue("jambo");
    await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("Hearts");
  });
}

const firstRecord = (page: Page) => page.locator("[data-chart=most_dominant] .chart.live");

test("any chart has a tooltip, answers the keyboard, and keeps the page's settings", async ({ page }) => {
  await page.goto("/records?groups=6");
  const chart = firstRecord(page);
  const box = (await chart.locator(".backdrop use").first().boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await expect(chart.locator(".tip")).toHaveText(/^Celtic \d{4}.*Dominance \+\d\.\d\d/);
  await page.mouse.move(0, 0);
  await chart.getByRole("application").press("ArrowDown");
  const reached = await chart.locator(".tip span").first().innerText();
  await page.keyboard.press("Enter");
  await expect(page.locator(".panel h2")).toHaveText(reached);
  await expect(page.locator(".legend li")).toHaveCount(6);
});

test.describe("on a phone", () => {
  test.use(phone);
  test("a first tap shows a chart's tooltip, and a second follows its link", async ({ page }) => {
    await page.goto("/records");
    const dot = firstRecord(page).locator(".backdrop use").first();
    await dot.scrollIntoViewIfNeeded();
    const box = (await dot.boundingBox())!;
    await page.touchscreen.tap(box.x + 4, box.y + 4);
    const tapped = await page.locator(".tip span").first().innerText();
    await page.touchscreen.tap(box.x + 4, box.y + 4);
    await expect(page.locator(".panel h2")).toHaveText(tapped);
  });

  test("the browser lays the labels out again, in the font that they were measured in", async ({ page }) => {
    await page.goto("/?pick=hearts-2025-26", { waitUntil: "networkidle" });
    await page.locator("#map .chart.live").waitFor();
    expect(await page.evaluate(() => [...document.fonts].filter((font) => font.status === "loaded").length)).toBe(2);
    expect((await expectLabelsApart(page)).length).toBeGreaterThanOrEqual(6);
  });
});
