import { expect } from "@playwright/test";
import { choose, expectSound, openMap, phone, test, title } from "./site";

for (const [size, device] of Object.entries({ desk: {}, phone })) {
  test.describe(size, () => {
    test.use(device);

    test("a coach finds a player, reads his profile and takes a filtered shortlist away", async ({ page }) => {
      await openMap(page, "/players");
      await expect(page.locator(".lead")).toContainText("900 minutes");
      await choose(page, "Player or club", "cesc fabregas", "Fàbregas");
      await expect(page.locator(".nearest small").first()).toContainText("Both high in");
      await expect(page.locator(".profile-notes")).toContainText("percentile among midfielders");
      if (size === "phone") await page.getByRole("button", { name: "Profile and more" }).click();
      await page.getByRole("link", { name: "Make a shortlist" }).click();
      await page.getByLabel("League").selectOption("Serie A");
      await page.getByLabel("Position").selectOption("Midfielder");
      await page.getByLabel("How many").fill("4");
      await page.getByRole("button", { name: "Update the list" }).click();
      await expect(page.locator("h1")).toHaveText("The four midfielders in Serie A most like Fàbregas");
      await expectSound(page);
      const file = await page.getByRole("link", { name: /^CSV: .*percentile first/ }).getAttribute("href");
      expect(await (await page.request.get(file!)).text()).toMatch(/^\ufeffname,team,position,minutes,distance,.*(\n.*Serie A.*){4}\n$/);
    });

    test("one role comes forward, and goes back", async ({ page }) => {
      await openMap(page, "/players");
      const role = page.locator(".roles").getByRole("link", { name: "Target men" });
      await role.click();
      await expect(title(page)).toHaveText("Target men");
      await expect(page.locator(".panel")).toContainText("aerial duels won");
      await expect(page.locator(".rows tbody tr")).toContainText(Array(10).fill("Target men"));
      await expectSound(page);
      await role.click();
      await expect(title(page)).toHaveText("Pick a dot");
    });
  });
}

test("regrouping keeps the pick, and a filter shows until it is taken off", async ({ page }) => {
  await openMap(page, "/players");
  await choose(page, "Player or club", "giroud", "Olivier Giroud");
  await page.getByText("Ask your own question").click();
  await page.locator("select[name=league]").selectOption("Premier League");
  await page.getByRole("button", { name: "Regroup" }).click();
  await expect(page.locator(".filters a")).toHaveText(["League: Premier League"]);
  await expect(title(page)).toHaveText("Olivier Giroud");
  await page.getByRole("link", { name: "Remove League" }).click();
  await expect(page.locator(".filters a")).toHaveCount(0);
  await expect(title(page)).toHaveText("Olivier Giroud");
});

test("search leads to a goalkeeper's own map, and places a player who has played little", async ({ page }) => {
  await openMap(page, "/players?preset=strikers");
  await choose(page, "Player or club", "de gea", "David de Gea");
  await expect(page).toHaveURL(/preset=goalkeepers/);
  await expect(page.locator(".profile")).toContainText("Saves");
  await openMap(page, "/players?q=foden");
  await expect(page.locator(".panel .head")).toContainText("under 900 minutes");
});
