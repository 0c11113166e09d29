import { expect } from "@playwright/test";
import { choose, expectLabelsApart, expectSound, middleOf, openMap, test, title } from "./site";

test("pick a club, click a season, follow a neighbour, go Back and reload", async ({ page }) => {
  await openMap(page, "/");
  await page.waitForLoadState("networkidle");
  await page.mouse.move(...(await middleOf(page, "hearts-2025-26")));
  await expect(page.locator(".tip")).toContainText("Hearts 2025/26");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.getByRole("combobox", { name: "Club" }).fill("hibs");
  await page.getByRole("option", { name: /Hibernian/ }).click();
  await page.getByRole("link", { name: "Join as a trail" }).click();
  await expect(page).toHaveURL(/club=hibernian&trail=on/);
  await page.mouse.click(...(await middleOf(page, "hibernian-2017-18")));
  await expect(title(page)).toHaveText("Hibernian 2017/18");
  await expect(page.locator(".panel")).toContainText("only 1.4 of the five");
  await expect(page.locator(".nearest a")).toHaveCount(5);
  const neighbour = await page.locator(".nearest a").first().innerText();
  await page.locator(".nearest a").first().click();
  await expect(title(page)).toHaveText(neighbour);
  await page.goBack();
  await expect(title(page)).toHaveText("Hibernian 2017/18");
  expect(requests).toEqual([]);
  await page.reload();
  await page.locator(".explorer.live").waitFor();
  await expect(title(page)).toHaveText("Hibernian 2017/18");
  await expectSound(page);
});

test("by keyboard", async ({ page }) => {
  await openMap(page, "/");
  await page.getByRole("combobox", { name: "Club" }).pressSequentially("hear");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("Hearts");
  await page.locator("#map").getByRole("application").press("ArrowRight");
  const reached = await page.locator(".tip span").first().innerText();
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText(reached);
  await page.locator(".rows").getByRole("link", { name: "Points per game" }).press("Enter");
  await expect(page.locator(".rows tbody tr").first()).toContainText("2025/26");
});

test("the pooled map filters neighbours, zooms and plays", async ({ page }) => {
  await openMap(page, "/?league=all&pick=hearts-2025-26");
  await page.getByText("Filter the nearest").click();
  await page.locator("select[name=near]").selectOption("D1");
  await expect(page.locator(".nearest .place")).toContainText(Array(5).fill("Bundesliga"));
  await page.getByRole("link", { name: "Zoom in" }).click();
  await expect(page).toHaveURL(/zoom=2/);
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page).toHaveURL(/from=(200[1-9]).*to=\1/);
});

test("a selection outlasts other groups and the pooled map, and a zoomed map drags", async ({ page }) => {
  await openMap(page, "/");
  await page.mouse.click(...(await middleOf(page, "dunfermline-2011-12")));
  await expect(page.getByRole("link", { name: "PNG: the map" })).toHaveAttribute("href", /pick=dunfermline/);
  await page.locator("select[name=groups]").selectOption("3");
  await expect(page.locator(".live .legend li")).toHaveCount(3);
  await page.locator("select[name=league]").selectOption("all");
  await expect(page.locator(".live .panel")).toContainText(/Dunfermline 2011\/12.*Scottish Premiership/s);

  await openMap(page, "/?zoom=2_0.5_0.5");
  await page.locator("#map .plot").dragTo(page.locator("#map .plot"), { targetPosition: { x: 100, y: 100 } });
  await expect(page).toHaveURL(/zoom=2.00_0\.[67]\d+_0\.[34]\d+$/);
});

test("the menu on each axis moves the dots with no request, and changes no group or neighbour", async ({ page }) => {
  await openMap(page, "/?pick=hearts-2025-26&zoom=2_0.5_0.5");
  await page.waitForLoadState("networkidle");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const verdicts = () => page.locator(".panel .group, .nearest").allInnerTexts();
  const before = await verdicts();
  await page.getByRole("combobox", { name: "Across" }).selectOption({ label: "Fouls won per game" });
  await page.getByRole("combobox", { name: /^Up/ }).selectOption({ label: "Shots faced (score)" });
  await expect(page).toHaveURL(/\?pick=hearts-2025-26&x=fouls_won&y=shots_faced_score$/);
  await expect(page.locator(".rows th").last()).toHaveText("Fouls won per game");
  await expect(page.getByRole("link", { name: "PNG: the map" })).toHaveAttribute("href", /x=fouls_won/);
  expect(await verdicts()).toEqual(before);
  await page.mouse.move(...(await middleOf(page, "hearts-2025-26")));
  await expect(page.locator(".tip")).toContainText(/Hearts 2025\/26.*Fouls won per game \d+\.\d\d · Shots faced \(score\) −\d/);
  await page.goBack();
  await expect(page.getByRole("combobox", { name: /^Up/ })).toHaveValue("");
  expect(requests).toEqual([]);
  await page.locator("select[name=league]").selectOption("E0");
  await expect(page).toHaveURL(/league=E0.*x=fouls_won|x=fouls_won.*league=E0/);
  await page.locator(".explorer.live").waitFor();
  await expectSound(page);
});

test("bad addresses get proper pages", async ({ request }) => {
  for (const [address, status] of [["/nowhere", 404], ["/?groups=99", 400], ["/?club=harts", 404]] as const) {
    expect((await request.get(address)).status()).toBe(status);
  }
  expect(await (await request.get("/?club=harts")).text()).toContain("Hearts");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });
  test("links and forms do the same", async ({ page }) => {
    await page.goto("/");
    await page.getByRole("combobox", { name: "Club" }).fill("Hibs");
    await page.getByRole("button", { name: "Find" }).click();
    await expect(title(page)).toHaveText("Hibernian");
    await page.mouse.click(...(await middleOf(page, "hibernian-2017-18")));
    await expect(title(page)).toHaveText("Hibernian 2017/18");
    await page.locator(".nearest a").first().click();
    await expect(title(page)).not.toHaveText("Hibernian 2017/18");
    await page.goBack();
    await expect(title(page)).toHaveText("Hibernian 2017/18");
    await page.getByRole("combobox", { name: "Across" }).selectOption("corners");
    await page.getByRole("combobox", { name: /^Up/ }).selectOption("fouls_score");
    await page.locator(".axis-menu.across").getByRole("button").click();
    await expect(page.locator(".rows th").last()).toHaveText("Corners per game");
    await expect(page).toHaveURL(/y=fouls_score/);
    await expect(title(page)).toHaveText("Hibernian 2017/18");
  });
});

test("the panel says when a group's name is not true of the season", async ({ page }) => {
  await openMap(page, "/?league=D1&pick=borussia-dortmund-2023-24");
  await expect(page.locator(".panel .group")).toContainText("Outshot");
  await expect(page.locator(".misnomer")).toContainText(/not this season, which scores \+0\.\d\d for dominance/);
  await openMap(page, "/?league=D1&pick=bayern-munich-2023-24");
  await expect(page.locator(".misnomer")).toHaveCount(0);
});

test("several clubs are lit in their own colours, under a headline that follows", async ({ page }) => {
  await openMap(page, "/?league=E0");
  for (const club of ["Arsenal", "Chelsea"]) await choose(page, "Club", club, club);
  await expect(page.locator("h1")).toHaveText("How Arsenal and Chelsea compare");
  const fill = (id: string) => expect(page.locator(`#map .over a[href*="pick=${id}"] use`));
  await fill("arsenal-2003-04").toHaveCSS("fill", "rgb(239, 1, 7)");
  await fill("chelsea-2004-05").toHaveCSS("fill", "rgb(3, 70, 148)");
  await page.getByRole("link", { name: "Remove Chelsea" }).click();
  await page.locator("select[name=from]").selectOption("2023");
  await expect(page.locator("h1")).toHaveText("Arsenal were in the “Dominant” group in all 3 seasons from 2023/24 to 2025/26");
  await expect(page.locator(".kicker")).toHaveText("Premier League, 2023/24 to 2025/26");
});

test("the files by the chart are of the view, and named after it", async ({ page }) => {
  await openMap(page, "/?league=E0");
  await choose(page, "Club", "Leicester 2015/16", "Leicester City 2015/16");
  await page.getByRole("combobox", { name: "Lay over" }).selectOption({ label: "Portsmouth 2005/06" });
  const name = async (link: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: link }).click()]);
    return download.suggestedFilename();
  };
  expect(await name("CSV: the map")).toBe("premier-league-the-five-seasons-most-like-leicester-city-2015-16.csv");
  expect(await name("PNG: the profile")).toBe("premier-league-how-leicester-city-2015-16-and-portsmouth-2005-06-ranked.png");
});

test("a zoomed map follows a new club and a new pick", async ({ page }) => {
  await openMap(page, "/?league=E0&zoom=4_0.2_0.8");
  await choose(page, "Club", "Manchester City", "Manchester City");
  await expect(page.locator("#map .over use")).toHaveCount(25);
  await openMap(page, "/?league=E0&zoom=4_0.2_0.8");
  await choose(page, "Club", "Manchester City 2018/19", "Manchester City");
  await expect(page.locator("#map .over text", { hasText: /^[1-5]\. / })).toHaveCount(5);
  await page.getByRole("link", { name: "Zoom in" }).click();
  await expect(page.locator("#map .ring")).toBeVisible();
  await openMap(page, "/?club=hibernian&zoom=8_0.9_0.1");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.locator("#map .over text", { hasText: "Hibernian" })).toBeVisible();
});

for (const width of [390, 680, 1280]) {
  test(`at ${width} px a pick, its nearest and the groups are named, and no label touches another`, async ({ page }) => {
    await page.setViewportSize({ width, height: 664 });
    for (const league of ["SC0", "E1", "I1", "all"]) {
      await openMap(page, `/?league=${league}`);
      const groups = await page.locator("#map .legend li").allInnerTexts();
      await page.locator(".rows td a").first().dispatchEvent("click", { detail: 1 });
      for (let step = 0; step < 5; step++) {
        const next = page.locator(".nearest a").nth(step);
        const name = await next.innerText();
        await next.click();
        await expect(title(page)).toHaveText(name);
        const labels = await expectLabelsApart(page);
        expect(labels).toEqual(expect.arrayContaining([name, ...groups]));
        expect(labels.filter((text) => /^[1-5](\. |$)/.test(text))).toHaveLength(5);
      }
    }
  });
}
