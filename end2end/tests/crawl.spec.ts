// Opens every kind of page, and follows every link on it. `npm run crawl` does so for every league.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { expectSound, test } from "./site";

const codes = readFileSync(new URL("../../data/leagues.csv", import.meta.url), "utf8").match(/^[A-Z]\w*/gm)!;
const everyLeague = !!process.env.CRAWL_EVERY_LEAGUE;
// The Danish league is a name only: no built-in season is from it.
const leagues = everyLeague ? [...codes.filter((code) => code !== "DNK"), "all"] : ["SC3"];
const NOT_A_NUMBER = /\bNaN\b|[\s"(−+>-]inf\b/;

/** The anchors of each address that has been fetched. */
const followed = new Map<string, Set<string>>();

async function anchorsOf(address: string) {
  const response = await fetch(address);
  const text = response.headers.get("content-type") === "image/png" ? "" : await response.text();
  if (!response.ok || NOT_A_NUMBER.test(text)) throw new Error(`${address}: ${response.status} ${text.match(NOT_A_NUMBER)}`);
  return new Set(text.match(/(?<= id=")[^"]+/g));
}

async function crawl(page: Page, address: string) {
  // Fetched first, so that the browser gets the page and not its progress.
  expect((await page.request.get(address)).status(), address).toBe(200);
  await page.goto(address);
  await expect(page.locator("[data-island]:not(:has(> .live))")).toHaveCount(0);
  await expectSound(page);
  const links = await page.locator("a[href]").evaluateAll((all) => all.map((link) => link.getAttribute("href")!));
  for (const link of new Set([address, ...links.filter((href) => !href.startsWith("http"))])) {
    const [target, anchor] = new URL(link, page.url()).href.split("#");
    followed.set(target, followed.get(target) ?? (await anchorsOf(target)));
    if (anchor && !followed.get(target)!.has(anchor)) throw new Error(`${link} on ${address} has no anchor`);
  }
}

test.describe.configure({ mode: "parallel", timeout: 600_000 });
test.afterAll(() => console.log(`Followed ${followed.size} addresses.`));

for (const league of leagues) {
  test(league, async ({ page }) => {
    await page.goto(`/?league=${league}`);
    const pick = (await page.locator(".panel a").first().getAttribute("href"))!.match(/pick=([\w-]+)/)![1];
    const [club, season] = [pick.slice(0, -8), pick.slice(-7)];
    const inLeague = ["/?", `/?club=${club}&pick=${pick}&trail=on&`, "/findings?", "/walk?step=3&", "/records?", "/results?", "/embed/map/map?"];
    if (league !== "all") inLeague.push(`/trajectories?club=${club}&`);
    const ofClub = [`/club?club=${club}`, `/compare?a=${club}&a_season=${season}&b=hearts`, `/form?club=${club}`, `/form?club=${club}&opponent=${club === "hearts" ? "celtic" : "hearts"}`];
    for (const address of [...inLeague.map((start) => `${start}league=${league}`), ...ofClub]) await crawl(page, address);
  });
}

const bigFive = everyLeague ? ["Premier League", "La Liga", "Serie A", "Bundesliga", "Ligue 1"] : [];
const studies = bigFive.flatMap((name) => [`/styles?competition=${name}`, `/players?league=${name}`]);
const presets = (everyLeague ? ["outfield", "strikers", "midfielders", "teams"] : ["teams"]).map((id) => `/players?preset=${id}`);
for (const address of ["/club", "/club?club=liverpool&era=klopp", "/compare", "/data", "/report", "/styles", ...presets, ...studies]) {
  test(address, ({ page }) => crawl(page, address));
}
