// Menus, history, focus and travel between pages.
import { expect } from "@playwright/test";
import { choose, expectSound, middleOf, openMap, test, title } from "./site";

for (const [address, menu, choice] of [
  ["/", "league", "E0"],
  ["/", "groups", "6"],
  ["/records", "league", "D1"],
  ["/findings?resamples=5", "groups", "3"],
  ["/compare?a=hearts&b=celtic", "a_season", "2005-06"],
]) {
  test(`@back after Back, the ${menu} menu on ${address} shows the page's own value`, async ({ page }) => {
    await page.goto(address, { waitUntil: "networkidle" });
    const select = page.locator(`select[name=${menu}]`);
    const before = await select.inputValue();
    await select.selectOption(choice);
    await page.waitForURL(new RegExp(`${menu}=${choice}`));
    // A slow fit shows its progress first, on a page with no menu.
    await expect(select).toHaveValue(choice, { timeout: 20_000 });
    // Later, or the page could be gone before this call returns.
    await page.evaluate(() => void setTimeout(() => history.back(), 100));
    await expect(select).toHaveValue(before);
  });
}

test("a click on a label picks its own dot, and leaves no focus box on another", async ({ page }) => {
  await openMap(page, "/?league=E0&club=leicester-city");
  const seasons = await page.locator("#map .over text", { hasText: /^\d\d\/\d\d$/ }).allTextContents();
  expect(seasons).toHaveLength(12);
  for (const season of seasons) {
    const box = (await page.locator("#map .over text", { hasText: season }).boundingBox())!;
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await expect(title(page)).toHaveText(`Leicester City 20${season}`);
    await expect(page.locator("svg :focus, :focus-visible")).toHaveCount(0);
    await page.goBack();
  }
});

test("Play keeps to the chosen range, and stops when the reader goes elsewhere", async ({ page }) => {
  await openMap(page, "/?from=2010&to=2012");
  const [play, shown] = [page.getByRole("button", { name: "Play" }), [] as string[]];
  page.on("framenavigated", (frame) => shown.push(new URL(frame.url()).search));
  await play.click();
  await expect.poll(() => shown).toEqual(["?from=2010&to=2010", "?from=2011&to=2011", "?from=2012&to=2012", "?from=2010&to=2012"]);
  for (const leave of [() => page.getByRole("link", { name: "All seasons" }).click(), () => page.goBack()]) {
    await play.click();
    await leave();
    await expect(play).toBeVisible();
    // Longer than Play shows a season for.
    await page.waitForTimeout(1500);
    await expect(page).toHaveURL("/");
  }
});

test("the club and the league travel", async ({ page }) => {
  await openMap(page, "/");
  await choose(page, "Club", "Hibs", "Hibernian");
  await page.locator("select[name=league]").selectOption("SC1");
  await expect(page.locator(".live .chip")).toHaveText("Hibernian (not on this map)");
  await page.locator("select[name=league]").selectOption("SC0");
  await page.locator(".live .seasons").getByRole("link", { name: "2017/18" }).click();
  await page.getByRole("link", { name: "Nearest in any league" }).click();
  await expect(page).toHaveURL(/club=hibernian&league=all&pick=hibernian-2017-18/);

  await openMap(page, "/?league=E1");
  await choose(page, "Club", "Leicester", "Leicester");
  const go = (section: string) => page.getByRole("navigation").getByRole("link", { name: section }).click();
  for (const section of ["Records", "Trajectories", "Clubs", "Findings", "Map"]) {
    await go(section);
    await expect(page.getByRole("navigation").locator("[aria-current]")).toHaveText(section);
    await expect(page).toHaveURL(/club=leicester-city&league=E1/);
  }
  await go("Playing styles");
  await expect(page.locator(".live .chip")).toContainText("Leicester");
  await go("Map");
  await expect(page.locator("h1")).toContainText("Leicester City were");
});

test("the keyboard goes from a season to its nearest, and through a closed menu", async ({ page }) => {
  await openMap(page, "/?club=hearts");
  await page.locator(".seasons").getByRole("link", { name: "2005/06" }).press("Enter");
  await expect(page.locator("#nearest")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.locator(".nearest a").first()).toBeFocused();

  const league = page.locator("select[name=league]");
  await league.press("ArrowDown");
  await league.press("ArrowDown");
  await expect(league).toHaveValue("SC2");
  await expect(page).not.toHaveURL(/league=/);
  await league.press("Enter");
  await expect(page.locator(".kicker")).toContainText("Scottish League One");
  await expect(league).toBeFocused();
});

test("a row's pick comes into sight, filters stay open, a drag is clipped and a sort keeps its column", async ({ page }) => {
  await openMap(page, "/?league=SC0");
  await page.locator(".rows").getByRole("link", { name: "Points per game" }).click();
  await page.locator(".rows td a").nth(8).click();
  await expect(title(page)).toBeInViewport();
  await expect(page.locator("#map .ring")).toBeInViewport();

  await page.getByText("Filter the nearest").click();
  const others = page.getByRole("checkbox", { name: "Other clubs only" });
  await others.check();
  await others.uncheck();
  await page.locator(".nearest a").first().click();
  await expect(others).toBeVisible();

  await page.locator("select[name=league]").selectOption("all");
  await page.waitForURL(/league=all/);
  await expect(page.locator(".rows [aria-sort]")).toHaveText("Points per game");

  await openMap(page, "/?zoom=2_0.5_0.5");
  const [above, plot] = [(await page.locator(".key-and-groups").boundingBox())!, (await page.locator("#map .plot").boundingBox())!];
  const before = await page.screenshot({ clip: above });
  await page.mouse.move(plot.x + 300, plot.y + 250);
  await page.mouse.down();
  await page.mouse.move(plot.x + 500, plot.y + 50, { steps: 3 });
  await expect(page.locator("#map .layers")).toHaveAttribute("style", /translate/);
  expect((await page.screenshot({ clip: above })).equals(before)).toBe(true);
});

test("a search takes names as people write them, and a miss stays on the map", async ({ page }) => {
  for (const [typed, found] of [["Leicester 2015/16", "Leicester City 2015/16"], ["Celtic FC", "Celtic"], ["Saint Mirren", "St Mirren"], ["Kilmarnok", "Kilmarnock"], ["qqqq", "Pick a dot"]]) {
    await openMap(page, "/");
    await page.getByRole("combobox", { name: "Club" }).fill(typed);
    await page.keyboard.press("Enter");
    await expect(page.locator(".live .panel h2")).toHaveText(found);
  }
  await expect(page.getByText("Nothing here has that name")).toBeVisible();
  await page.getByRole("combobox", { name: "Club" }).fill("hearts 2014/15");
  await expect(page.getByRole("listbox").getByRole("option").first()).toHaveText(/^Hearts\s*No 2014\/15 on any map$/);
});

test("a refused choice comes back in its form", async ({ context, baseURL }) => {
  // A page of its own, because Chromium logs each refusal's status as an error.
  const page = await context.newPage();
  await page.goto(`${baseURL}/players?preset=strikers`);
  await page.getByText("Ask your own question").click();
  const [weights, regroup] = [page.getByRole("textbox", { name: /Weights/ }), page.getByRole("button", { name: "Regroup" })];
  await weights.fill("pasing=2");
  await regroup.click();
  await expect(page.getByRole("alert")).toContainText("no stat or family “pasing”");
  await expect(weights).toHaveValue("pasing=2");
  await expectSound(page);
  await weights.fill("");
  for (const box of await page.locator("input[name=family]").all()) await box.uncheck();
  await regroup.click();
  await expect(page.getByRole("alert")).toContainText("Tick at least one");
  await page.getByRole("checkbox", { name: "Shooting" }).check();
  await regroup.click();
  await expect(page.locator("h1")).toContainText("in 3 groups");

  await page.goto(`${baseURL}/compare?a=hearts`);
  await choose(page, "Second club", "Akratitos", "Akratitos");
  await expect(page.getByRole("alert")).toContainText("no season with enough match stats");
  await choose(page, "Second club", "Leicester 2015/16", "Leicester");
  await expect(page.locator("h1")).toContainText("Hearts 2025/26 and Leicester City 2015/16");
});

for (const chart of ["map/map?league=E0&club=arsenal&club=chelsea&pick=arsenal-2003-04&trail=on", "club/story?club=luton-town", "trajectories/bump?league=E0", "map/profile?pick=hearts-2025-26"]) {
  test(`the embed of ${chart} fits the manual's frame`, async ({ page }) => {
    await page.setViewportSize({ width: 800, height: 600 });
    await page.goto(`/embed/${chart}`, { waitUntil: "networkidle" });
    await expect(page.getByText("Source:")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(600);
  });
}

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });
  test("other groups keep the club and the pick", async ({ page }) => {
    await page.goto("/?club=hibernian");
    await page.mouse.click(...(await middleOf(page, "hibernian-2017-18")));
    await page.locator("select[name=groups]").selectOption("3");
    await page.locator(".key-and-groups").getByRole("button").click();
    await expect(page.locator("#map .legend li")).toHaveCount(3);
    await expect(page.locator(".chip")).toHaveText("Hibernian");
    await expect(title(page)).toHaveText("Hibernian 2017/18");
  });
});
