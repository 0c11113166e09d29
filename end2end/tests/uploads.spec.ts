import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { request as post } from "node:http";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { binary, csv, expectSound, send, serve, source, test } from "./site";

const table = { name: "../<script>.csv", mimeType: "text/csv", buffer: Buffer.from("Name;x;y\n<script>x</script>;0,5;1\n=1+1;0,7;-2\nc;9,1;8\nd;9,9;7\ne;5,5;3\n") };

async function upload(page: Page, site: string, files: string | string[] | typeof table, study: string) {
  await page.goto(`${site}/data`, { waitUntil: "networkidle" });
  await page.locator("input[type=file]").setInputFiles(files);
  await page.getByRole("link", { name: study }).click();
  await page.locator(".explorer.live").waitFor();
  return page.url().slice(site.length);
}

test("each kind of file reaches its study, survives a crash and can be deleted", async ({ page }, info) => {
  let site = await serve(info.outputPath("store"));
  const wyscout = source("wyscout/premier-league-2018-23");
  const links = [
    await upload(page, site.url, source("awkward/SC0_2526.csv"), "Open the style map"),
    await upload(page, site.url, source("workbooks/data.zip"), "Open the style map"),
    await upload(page, site.url, readdirSync(wyscout).map((name) => join(wyscout, name)), "Open the playing styles"),
    await upload(page, site.url, source("players/MC2012Data.csv"), "Open the player roles"),
    await upload(page, site.url, table, "Group the table"),
  ];
  await expect(page.locator(".rows")).toContainText("<script>x</script>");
  await expectSound(page);

  const uploads = join(site.store, "uploads");
  const cut = post(`${site.url}/data/files`, { method: "POST", headers: { "content-type": "multipart/form-data; boundary=b" } }).on("error", () => {});
  cut.write(`--b\r\ncontent-disposition: form-data; name="files"; filename="cut.csv"\r\n\r\n${"a,1\n".repeat(9999)}`);
  await expect.poll(() => readdirSync(uploads).length).toBe(6);
  await site.stop("SIGKILL");

  site = await serve(site.store);
  for (const link of links) expect((await page.request.get(site.url + link)).status()).toBe(200);
  const token = (link: string) => new URL(link, site.url).searchParams.get("data")!;
  await page.goto(`${site.url}/form?club=hearts&date=2026-01-01&data=${token(links[0])}`);
  await expect(page.locator("figure")).toHaveCount(4);
  await page.goto(`${site.url}/data`);
  await expect(page.locator("tbody tr")).toHaveCount(5);
  await page.goto(`${site.url}/data?data=${token(links[4])}`);
  await page.getByText("Delete", { exact: true }).click();
  await page.getByRole("button", { name: "Delete the whole upload" }).click();
  await page.getByRole("button", { name: "Yes, delete" }).click();
  await expect(page.locator(".notice")).toContainText("deleted");
  expect(readdirSync(uploads).filter((name) => !name.startsWith("."))).toHaveLength(4);
  expect((await page.request.get(site.url + links[4])).status()).toBe(404);
  await site.stop();
});

test("paste a file, match its columns and league, then add a correction", async ({ page }) => {
  const results = (score: string) => `When,Hosts,Guests,For,Against\n2026-08-01,Hearts,Celtic,${score}\n`;
  await page.goto("/data");
  await page.locator("textarea").fill(results("9,0"));
  await page.getByRole("button", { name: "Upload" }).click();
  await page.getByRole("link", { name: "Match the columns" }).click();
  await expectSound(page);
  const choices = { Date: "When", HomeTeam: "Hosts", AwayTeam: "Guests", FTHG: "For", FTAG: "Against", in_league: "SC0" };
  const refusal = await page.request.post((await page.locator("form").getAttribute("action"))!, { form: { Date: "When" } });
  expect(await refusal.text()).toContain("cannot be read without “Home club”");
  for (const [name, value] of Object.entries(choices)) await page.locator(`select[name=${name}]`).selectOption(value);
  await page.getByRole("button", { name: "Use these columns" }).click();
  await expect(page.locator("main")).toContainText("Scottish Premiership 2026/27");

  await page.locator("textarea").fill("Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nSC0,2026-08-01,Hearts,Celtic,0,1\n");
  await page.getByRole("button", { name: "Add" }).click();
  await expect(page.locator("main")).toContainText("For 1 row, another copy has other figures");
  const { table } = await (await page.request.get(`/api/trajectories${new URL(page.url()).search}`)).json();
  expect(table[0]).toMatchObject({ club: "Celtic", goals: 1 });
});

test("downloaded originals keep their corrections, however they come back", async ({ page }, info) => {
  const result = (goals: number) => `Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nSC0,2026-08-01,Hearts,Celtic,${goals},0\n`;
  const goals = async (upload: string) => (await (await page.request.get(`/api/trajectories?${upload}`)).json()).table[0].goals;
  const upload = await send(page.request, "", csv("SC0.csv", result(9)));
  await send(page.request, "", csv("SC0.csv", result(2)), upload);
  const originals = { name: "originals.zip", mimeType: "application/zip", buffer: await (await page.request.get(`/data/files?${upload}`)).body() };
  expect(await goals(await send(page.request, "", originals))).toBe(2);

  await send(page.request, "", csv("SC0.csv", result(1)), upload);
  await send(page.request, "", originals, upload);
  expect(await goals(upload)).toBe(1);
  await page.goto(`/data?${upload}`);
  await page.getByText("Delete", { exact: true }).click();
  await page.getByRole("button", { name: "Delete this file" }).click();
  await page.getByRole("button", { name: "Yes, delete" }).click();
  await expect(page.locator("h1")).toHaveText("Read 2 files");
  await send(page.request, "", originals, upload);
  expect(await goals(upload)).toBe(1);

  const unzipped = [["SC0 (2).csv", 2, 2000], ["SC0.csv", 9, 1000]] as const;
  for (const [name, scored, changed] of unzipped) {
    writeFileSync(info.outputPath(name), result(scored));
    utimesSync(info.outputPath(name), changed, changed);
  }
  await page.goto("/data", { waitUntil: "networkidle" });
  await page.locator("input[type=file]").setInputFiles(unzipped.map(([name]) => info.outputPath(name)));
  await page.waitForURL(/data=/);
  expect(await goals(page.url().split("?")[1])).toBe(2);
});

test("a full store refuses and keeps nothing", async ({ request }, info) => {
  const site = await serve(info.outputPath("store"), "--store-limit", "1");
  const files = { ...table, buffer: Buffer.from("a,1\n".repeat(260_000)) };
  expect((await request.post(`${site.url}/data/files`, { multipart: { files } })).status()).toBe(507);
  expect(readdirSync(join(site.store, "uploads"))).toEqual([]);
  await site.stop();
});

test("other sites cannot read, post or frame, and exports equal the command line's", async ({ request }) => {
  expect((await request.get("/data", { headers: { host: "other.example" } })).status()).toBe(403);
  expect((await request.post("/data/files", { headers: { origin: "http://other.example" }, multipart: { files: table } })).status()).toBe(403);
  const policy = async (address: string) => (await request.get(address)).headers()["content-security-policy"];
  expect(await policy("/")).toMatch(/script-src 'self' 'wasm-unsafe-eval';.*frame-ancestors 'none'/);
  expect(await policy("/embed/map/map")).toContain("frame-ancestors *");
  for (const [file, format] of [["map.png", "png"], ["map.svg", "svg"], ["team_seasons.csv", "csv"]]) {
    expect((await (await request.get(`/export/map/${file}`)).body()).equals(execFileSync(binary, ["map", "--format", format]))).toBe(true);
  }
});

test("a watched folder gives new files, and keeps the last good copy of a broken one", async ({ request }, info) => {
  const folder = info.outputPath("files");
  mkdirSync(folder);
  writeFileSync(join(folder, "a.csv"), readFileSync(source("matches/SC0_2324.csv")));
  const site = await serve(info.outputPath("store"), "--no-built-in", "--data", folder);
  const seasons = async () => (await (await request.get(`${site.url}/api/map`)).json()).team_seasons.length;
  copyFileSync(source("matches/SC0_2425.csv"), join(folder, "b.csv"));
  await expect.poll(seasons).toBe(24);
  writeFileSync(join(folder, "a.csv"), "<html>Not found</html>");
  await expect.poll(async () => (await request.get(`${site.url}/report`)).text()).toContain("last good copy");
  expect(await seasons()).toBe(24);
  await site.stop();
});
