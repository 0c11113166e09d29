// The questions that people bring, each from the front page in under five actions, and this season's file.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { choose, csv, expectSound, openMap, phone, serve, source, test, title } from "./site";

/** The first matches of 2025/26, a year later. */
function thisSeason(matches: number) {
  const [header, ...rows] = readFileSync(source("matches/SC0_2526.csv"), "utf8").split(/\r?\n/);
  return [header, ...rows.slice(0, matches).map((row) => row.replace("/2025,", "/2026,"))].join("\n");
}

async function drop(page: Page, text: string) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "SC0.csv"));
    return transfer;
  }, text);
  await Promise.all([page.waitForEvent("load"), page.locator("h1").dispatchEvent("drop", { dataTransfer })]);
}

async function expectExport(page: Page, chart: string, text: string) {
  const svg = page.locator(chart).getByRole("link", { name: /^SVG/ }).first();
  expect(await (await page.request.get(new URL((await svg.getAttribute("href"))!, page.url()).href)).text()).toContain(text);
  await expectSound(page);
}

for (const [screen, options] of [["desktop", {}], ["phone", phone]] as const) {
  test.describe(screen, () => {
    test.use(options);

    test("how did Liverpool change under Klopp?", async ({ page }) => {
      await page.goto("/");
      await page.getByRole("link", { name: "Clubs" }).click();
      await choose(page, "Club", "liverpool", "Liverpool");
      await page.getByRole("link", { name: "Klopp", exact: true }).click();
      await expect(page.locator("h1")).toHaveText("Liverpool under Klopp: 8.9 shots faced a game, against 11.2 under Rodgers");
      await expectExport(page, "[data-chart=over-time]", "Liverpool under Klopp");
    });

    test("who is like Brentford, ignoring quality?", async ({ page }) => {
      await openMap(page, "/");
      await choose(page, "Club", "brentford", "Brentford");
      await page.locator(".live .panel").getByRole("link", { name: "2025/26" }).click();
      await page.getByRole("switch", { name: "Ignore strength" }).click();
      await expect(page.locator(".nearest li").first()).toContainText("Manchester United 2010/11");
      await expect(page.locator("#map a[href*='.svg']")).toHaveAttribute("href", /ignore_strength=on/);
      await expectExport(page, "#map", "most like Brentford 2025/26, strength aside");
    });

    test("whose points flatter them?", async ({ page }) => {
      await openMap(page, "/");
      await page.getByRole("link", { name: "Whose points flatter them?" }).click();
      await page.getByLabel("League").selectOption("E0");
      await expect(page.locator("h1")).toHaveText("Sunderland took 17 more points than their play usually brings");
      await expectExport(page, "[data-chart=points]", "Sunderland +17");
    });

    test("Hearts against Hibs next week", async ({ page }, info) => {
      const [file, site] = [thisSeason(54), await serve(info.outputPath("store"))];
      await openMap(page, site.url);
      await choose(page, "Club", "hearts", "Hearts");
      await page.getByRole("link", { name: "Next match" }).click();
      await choose(page, "At home to", "hibs", "Hibernian");
      await expect(page.locator("h1")).toContainText("Hearts won 24 of 38 overall");
      await drop(page, file);
      await expect(page.locator("h1")).toHaveText(/Hearts won \d of \d at home; Hibernian won \d of \d away/);
      await expect(page.locator(".lead")).toContainText("2026/27");
      await expectExport(page, "[data-chart=brief]", "Hearts at home");
      await site.stop();
    });
  });
}

test("a manager is found on the map, and Back still works once the page is reloaded", async ({ page }) => {
  await openMap(page, "/?league=SC0");
  await choose(page, "Club", "liverpool klopp", "Jürgen Klopp");
  await expect(page.locator(".live .panel h2")).toHaveText("Liverpool under Klopp");
  await expectSound(page);
  await page.locator(".nearest a").first().click();
  await expect(title(page)).toContainText("Manchester United");
  await page.reload();
  await page.locator(".explorer.live").waitFor();
  await page.evaluate(() => history.back());
  await expect(title(page)).toHaveText("Liverpool under Klopp");
});

test("this season's file is dropped on the map, replaced next week, and still there on the next visit", async ({ page }, info) => {
  let site = await serve(info.outputPath("store"));
  await openMap(page, site.url);
  await page.locator("summary", { hasText: "Figures end in May 2026" }).click();
  await expect(page.getByRole("link", { name: "Download SC0.csv" })).toHaveAttribute("href", "https://www.football-data.co.uk/mmz4281/2627/SC0.csv");
  await expectSound(page);
  await page.locator("select[name=y]").selectOption("openness");
  await drop(page, thisSeason(48));
  await expect(page).toHaveURL(/from=2026&league=SC0&to=2026&y=openness/);
  await expect(page.locator("#map .backdrop a[href*='-2026-27']")).toHaveCount(12);
  await drop(page, thisSeason(54));
  await page.getByRole("link", { name: "Import report" }).click();
  await expect(page.locator("h1")).toHaveText("Read 1 file");
  await site.stop();

  site = await serve(site.store);
  await openMap(page, site.url);
  await expect(page.locator("h1")).toContainText("in 2026/27");
  await expect(page.locator(".panel .list").first().locator("li")).toHaveCount(4);
  await page.goto(`${site.url}/results`);
  await expect(page.locator("h1")).toContainText("In 9 matches");
  await openMap(page, `${site.url}/?pick=hearts-2026-27`);
  await expect(page.locator(".panel")).toContainText("9 matches");
  await expect(page.locator(".meaning")).toContainText("it is heading for dominance");
  await site.stop();
});

test("a manager whom the built-in figures cannot measure asks for the file, and then has a page", async ({ page }, info) => {
  const [file, site] = [readFileSync(source("matches/E0_1314.csv"), "utf8"), await serve(info.outputPath("store"))];
  await page.goto(`${site.url}/club?club=manchester-united`);
  await page.getByRole("link", { name: "Moyes" }).click();
  await expect(page.getByRole("link", { name: "Download E0.csv for 2013/14" })).toBeVisible();
  await expectSound(page);
  await drop(page, file);
  await expect(page.locator(".lead")).toContainText("From 34 matches");
  await site.stop();
});

test("a dropped file leads to no other site, and one club's file leads to its form", async ({ request }, info) => {
  const site = await serve(info.outputPath("store"));
  const post = async (back: string, text: string) => {
    const multipart = { files: csv("SC0.csv", text) };
    return (await request.post(`${site.url}/data/files`, { params: { back }, multipart, maxRedirects: 0 })).headers().location;
  };
  expect(await post("//example.invalid/", thisSeason(48))).toMatch(/^\/data\?/);
  const own = thisSeason(54).split("\n").filter((row, n) => n === 0 || row.includes("Hearts"));
  expect(await post("/", own.join("\n"))).toMatch(/^\/form\?club=hearts&/);
  await site.stop();
});

test("a link to a map gives no line match by match, and a link to a club's page does", async ({ playwright }, info) => {
  const site = await serve(info.outputPath("store"), "--uploads", "on");
  const [owner, reader] = await Promise.all([0, 1].map(() => playwright.request.newContext({ baseURL: site.url })));
  const files = csv("SC0.csv", readFileSync(source("matches/SC0_2526.csv"), "utf8"));
  const upload = new URL((await owner.post("/data/files", { multipart: { files } })).url()).search.slice(1);
  const lineFrom = async (page: string) => {
    const link = new URL((await owner.get(`${page}&${upload}`)).url()).searchParams.get("data")!;
    return (await reader.get("/export/club/over_time.csv", { params: { club: "hearts", data: link } })).text();
  };
  expect(await lineFrom("/?league=SC0")).not.toContain("19 to 2026-05-16");
  expect(await lineFrom("/club?club=hearts")).toContain("19 to 2026-05-16");
  await site.stop();
});
