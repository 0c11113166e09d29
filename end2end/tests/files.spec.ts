import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { csv, expectSound, send, serve, source, test } from "./site";

const cases = join(import.meta.dirname, "../../tests/cases");

async function drop(page: Page, ...files: string[]) {
  await page.goto("/data", { waitUntil: "networkidle" });
  await page.locator("input[type=file]").setInputFiles(files);
  await page.waitForURL(/data=/);
}

test("no file's card leads to an error page", async ({ page }) => {
  const files = readdirSync(cases).filter((name) => statSync(join(cases, name)).isFile() && !name.endsWith(".json"));
  let followed = 0;
  for (const name of files) {
    await page.goto(`/data?${await send(page.request, "", { name, mimeType: "text/csv", buffer: readFileSync(join(cases, name)) })}`);
    for (const link of await page.locator(".cards").first().locator("a").all()) {
      const reply = await page.request.get((await link.getAttribute("href"))!);
      expect(reply.status(), `${name}: ${await link.textContent()}`).toBeLessThan(300);
      expect(await reply.text(), name).not.toContain("Nothing to group");
      followed += 1;
    }
  }
  expect(followed).toBeGreaterThan(files.length);
});

for (const [width, height] of [[1280, 800], [390, 664]]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height } });

    test("a table of players opens their roles, and its choices can be changed", async ({ page, browser }) => {
      await drop(page, join(cases, "season-totals.csv"));
      await expect(page.locator(".cards").first()).toContainText("players, with 14 columns of numbers. 12 rows used.");
      await expectSound(page);
      await page.getByRole("link", { name: "Open the player roles" }).click();
      await expect(page.locator(".lead")).toHaveText("Grouped on 7 columns, after turning 7 totals into rates per 90 minutes.");
      await page.getByText("Choose columns, filters and groups").click();
      await page.getByRole("combobox", { name: /^Age/ }).selectOption("25 or under");
      await page.getByLabel("Fewest minutes").fill("600");
      await page.getByRole("button", { name: "Regroup" }).click();
      await expect(page.locator("h1")).toContainText("4 players in 2 groups");
      await expect(page.locator(".lead")).toContainText("where age is at most 25, after turning 7 totals into rates per 90 minutes and leaving out 1 player with under 600 minutes");
      await expectSound(page);

      const reader = await browser.newPage();
      await reader.goto(page.url());
      await expect(reader.locator("h1")).toContainText("4 players in 2 groups");
      await reader.close();
    });

    test("one Wyscout workbook gives its team's profile", async ({ page }) => {
      const folder = source("wyscout/premier-league-2018-23");
      await drop(page, join(folder, readdirSync(folder)[0]));
      await page.getByRole("link", { name: "Open the playing styles" }).click();
      await expect(page.locator("h1")).toContainText("Arsenal");
      await expect(page.locator("figure").first()).toContainText("PPDA");
      await expectSound(page);
    });
  });
}

test("matched columns show as they will be read, and next week's file has them", async ({ page }, info) => {
  const site = await serve(info.outputPath("store"));
  const week = (rows: string) => csv("mine.csv", `When,Side,Res,Side\n${rows}`);
  const first = "2026-08-01,Hearts,2-1,Celtic\n";
  await page.goto(`${site.url}/data?${await send(page.request, site.url, week(first))}`);
  await page.getByRole("link", { name: "Match the columns" }).click();
  const choices = { Date: "When", HomeTeam: "Side", AwayTeam: "Side (column 4)", Score: "Res", in_league: "SC0" };
  for (const [name, value] of Object.entries(choices)) await page.locator(`select[name=${name}]`).selectOption(value);
  await expect(page.locator("#as-read + *")).toContainText("Scottish Premiership 2026/27");
  await expect(page.locator("#as-read + * td")).toHaveText(["2026-08-01", "Hearts", "2–1", "Celtic"]);
  await page.getByRole("button", { name: "Use these columns" }).click();
  await expect(page.locator("h1")).toHaveText("Read 1 file");

  await send(page.request, site.url, week(`${first}2026-08-08,Celtic,0-3,Rangers\n`), page.url().split("?")[1]);
  await page.reload();
  await expect(page.locator(".lead")).toHaveText("2 rows used; 1 row also in another file, and counted once.");
  await page.goto(`${site.url}/data?${await send(page.request, site.url, week("2026-08-01,Molde,1-0,Viking\n"))}`);
  await expect(page.locator(".cards").first()).toContainText("Match results: mine 2026/27");
  await site.stop();
});

test("a form that is sent twice stores once, and deleting asks first", async ({ page }, info) => {
  const site = await serve(info.outputPath("store"));
  const uploads = () => readdirSync(join(site.store, "uploads")).filter((name) => !name.startsWith("."));
  await page.goto(`${site.url}/data`, { waitUntil: "networkidle" });
  const action = site.url + (await page.locator("form").first().getAttribute("action"));
  const post = () => page.request.post(action, { multipart: { pasted: "Name,x\na,1\nb,2\nc,5\n" }, maxRedirects: 0 });
  const [first, second] = await Promise.all([post(), post()]);
  expect([first.status(), second.headers().location, uploads().length]).toEqual([303, first.headers().location, 1]);

  await page.locator("textarea").fill("Arsenal\t61\t590\nChelsea\t38\t720\nEverton\t45\t655\n");
  await page.getByRole("button", { name: "Upload" }).dblclick();
  await expect(page.locator(".cards").first()).toContainText("3 rows used");
  expect(uploads()).toHaveLength(2);

  await page.getByText("Delete", { exact: true }).click();
  await page.getByRole("button", { name: "Delete the whole upload" }).click();
  await expect(page.locator(".lead")).toContainText("This deletes pasted.csv");
  expect(uploads()).toHaveLength(2);
  await page.getByRole("button", { name: "Yes, delete" }).click();
  await expect(page.locator(".notice")).toContainText("You have deleted pasted.csv.");
  expect([uploads().length, page.url().includes("pasted")]).toEqual([1, false]);
  await site.stop();
});

for (const javaScriptEnabled of [true, false]) {
  test(`a refused table stays in its box, with scripts ${javaScriptEnabled ? "on" : "off"}`, async ({ browser, baseURL }) => {
    const page = await browser.newPage({ javaScriptEnabled, baseURL });
    const text = '{"a": "</textarea><b>&amp;"}';
    await page.goto("/data", { waitUntil: "networkidle" });
    await page.locator("textarea").fill(text);
    await page.getByRole("button", { name: "Upload" }).click();
    await expect(page.locator("main")).toContainText("It is JSON");
    await expect(page.locator("textarea")).toHaveValue(text);
    await page.close();
  });
}
