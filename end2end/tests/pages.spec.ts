import { expect } from "@playwright/test";
import { choose, expectSound, openMap, phone, test } from "./site";

const pages = {
  "/findings": "Hamilton and Livingston are the most alike",
  "/walk?step=2": "Step 2: move",
  "/club?club=hearts": "Finished 12th of 12, 15 points deducted",
  "/compare?a=hearts&b=liverpool": "Hearts 2025/26 and Liverpool 2025/26",
  "/results?league=all": "What became of promoted sides",
  "/club?club=chelsea&era=mourinho&measure=xg&measure=fouls": "Chelsea under Mourinho",
  "/records": "most dominant of 310 full seasons",
  "/form?club=hearts": "SC0.csv",
  "/trajectories?league=E0&club=arsenal": "Arsenal: 35 seasons",
  "/styles": "Possession-Oriented × High Press",
  "/players?preset=strikers": "in three roles",
  "/?league=E0&club=norwich-city&club=newcastle-united&pick=norwich-city-2011-12": "most like Norwich City 2011/12",
  "/styles?pick=napoli-2017-18": "win it back high up the pitch. This side against the average: passes per possession 5.9 to",
  "/data": "Bring your own files",
};

for (const [screen, options] of [["desktop", {}], ["phone in the dark", { ...phone, colorScheme: "dark" }]] as const) {
  test.describe(screen, () => {
    test.use(options);
    for (const [address, text] of Object.entries(pages)) {
      test(address, async ({ page }) => {
        await page.goto(address, { waitUntil: "networkidle" });
        await expect(page.locator("main")).toContainText(text, { timeout: 20_000 });
        await expectSound(page);
      });
    }

    test("one search box leads a club through every study", async ({ page }) => {
      await page.goto("/club");
      await choose(page, "Club", "spurs", "Tottenham");
      for (const study of ["Playing style", "Player roles"]) {
        await page.locator("main").getByRole("link", { name: study }).click();
        await expect(page.locator(".live .panel h2")).toHaveText("Tottenham");
        await page.getByRole("link", { name: "Club page" }).click();
      }
      await page.getByRole("link", { name: "Compare" }).click();
      await choose(page, "Second club", "koln", "Cologne");
      await expect(page.locator("h1")).toContainText(/Tottenham Hotspur 2025\/26 and Cologne/);
      await page.goto("/trajectories");
      await choose(page, "Club", "barca", "Barcelona");
      await expect(page.locator(".kicker")).toContainText("La Liga");
    });

    test("a player's nearest, a team's style and a highlighted career", async ({ page }) => {
      await openMap(page, "/players?preset=strikers");
      await page.getByRole("combobox", { name: "Player or club" }).fill("kane");
      await page.getByRole("option", { name: /Harry Kane/ }).click();
      await expect(page.locator(".nearest a")).toHaveCount(5);
      await openMap(page, "/styles?pick=napoli-2017-18");
      await expect(page.locator(".panel .group")).toContainText("Possession-Oriented");
      await page.goto("/trajectories", { waitUntil: "networkidle" });
      await choose(page, "Club", "jambos", "Hearts");
      await expect(page.locator("figcaption").first()).toContainText("Hearts: 30 seasons");
    });
  });
}

test("an embedded chart of positions says which are not official", async ({ page }) => {
  await page.goto("/embed/trajectories/bump?league=I2");
  await expect(page.locator("main")).toContainText("on results: 1997/98 to 1998/99");
});

test("a link to a club's former id opens the club that it meant", async ({ page }) => {
  await page.goto("/?league=E3&club=chester&pick=chester-2005-06");
  await expect(page.locator(".explorer.live .panel h2")).toHaveText("Chester City 2005/06");
  await page.getByRole("link", { name: "Club page" }).first().click();
  await expect(page.getByRole("link", { name: "Another club: Chester" })).toBeVisible();
  await page.goto("/?q=Halifax");
  await expect(page).toHaveURL(/club=fc-halifax-town/);
});

test("an embedded map fits the manual's frame, and is titled after its axes", async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 600 });
  await page.goto("/embed/map/map?league=E0&x=fouls&y=fouls_won&from=2024&to=2024", { waitUntil: "networkidle" });
  await expect(page.locator("figcaption b")).toHaveText("Fouls won per game against fouls per game in 2024/25");
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(600);
});
