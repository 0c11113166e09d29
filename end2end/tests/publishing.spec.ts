// Charts and the whole dashboard, where there is no server.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { binary, choose, csv, expectSound, middleOf, openMap, phone, send, test, title } from "./site";

const HOSTILE = `</script><img src=x onerror=alert(1)>"'&amp;`;
const season = readFileSync(new URL("../../tests/cases/short-seasons.csv", import.meta.url), "utf8");
const run = (...words: string[]) => execFileSync(binary, words, { maxBuffer: 1e8, stdio: "pipe" });

/** Opens some HTML from disk with the network off. Returns the addresses that it then asks for. */
async function openFromDisk(page: Page, html: Buffer) {
  const [path, asked] = [test.info().outputPath("chart.html"), [] as string[]];
  writeFileSync(path, html);
  await page.context().setOffline(true);
  page.on("request", (request) => /^(blob|data):|chart\.html$/.test(request.url()) || asked.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await page.locator(".chart.live").waitFor();
  return asked;
}

for (const [size, device] of Object.entries({ desk: {}, phone, narrowest: { viewport: { width: 320, height: 480 } } })) {
  test.describe(size, () => {
    test.use(device);

    test("a map in one file searches, lights a club and finds the five nearest, offline", async ({ page }) => {
      const asked = await openFromDisk(page, run("map", "--league", "E0", "--format", "html", "--title", "Mine", "--note", "Arsenal 2003/04: Unbeaten"));
      await expect(page.locator(".over")).toContainText("Unbeaten");
      await choose(page, "Club", "spurs", "Tottenham");
      await expect(page.locator(".chip")).toHaveText("Tottenham Hotspur");
      await choose(page, "Club", "leicester 2015/16", "Leicester");
      await expect(page.locator(".nearest a")).toHaveCount(5);
      const nearest = await page.locator(".nearest a").first().innerText();
      expect(run("nearest", "Leicester", "2015/16", "--league", "E0", "--format", "csv").toString().split("\n")[1]).toContain(nearest.slice(0, -8));
      await page.locator(".nearest a").first().click();
      await expect(title(page)).toHaveText(nearest);
      await expect(page.locator("h1")).toHaveText("Mine");
      await expect(page.locator(".terms summary")).toContainText("Source: football-data.co.uk");
      await expectSound(page);
      expect(asked).toEqual([]);
    });
  });
}

test("every league's map in one file is under 700 kB", () => {
  const leagues = new Set(run("map", "--league", "all", "--format", "csv").toString().match(/^[A-Z]\w*(?=,)/gm));
  const sizes = [...leagues].map((league) => run("map", "--league", league, "--format", "html").length);
  console.log(`One-file maps of ${sizes.length} leagues: ${Math.min(...sizes)} to ${Math.max(...sizes)} bytes`);
  expect(sizes).toHaveLength(22);
  expect(Math.max(...sizes)).toBeLessThan(700_000);
});

test("a map and another chart keep their tooltips in one file, which leads nowhere", async ({ page }) => {
  for (const command of ["map", "results"]) {
    await openFromDisk(page, run(command, "--league", "E0", "--format", "html", "--theme", "dark"));
    await page.locator(".plot").focus();
    await page.keyboard.press("ArrowRight");
    await expect(page.locator(".tip")).toContainText(command === "map" ? "Dominance" : "points from 38 matches");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 24, 28)");
    expect(await page.locator("a[href^='/']").count()).toBe(0);
  }
});

test("markup in a title, a note or a club's name stays text, and an upload's link and other files stay out", async ({ page, request }) => {
  const club = season.match(/Short League,[^,]+,([^,]+),/)![1];
  const data = await send(request, "", csv("secret-name.csv", season.replaceAll(club, `"${HOSTILE.replaceAll('"', '""')}"`)));
  await send(request, "", csv("more.csv", season.replaceAll("Short League", "Secret League").replaceAll(/ (Town|City|United)/g, " Secret")), data);
  const words = new URLSearchParams({ league: "Short League", title: HOSTILE, subtitle: HOSTILE, note: `onerror: ${HOSTILE}` });
  const file = async (path: string) => (await request.get(`${path}?${data}&${words}`)).body();
  page.on("dialog", () => expect("a script").toBe("never run"));

  for (const path of ["/", "/embed/map/map", "/edit/map/map"]) {
    await page.goto(`${path}?${data}&${words}`);
    await expect(page.locator("main")).toContainText(path.includes("edit") ? "Download" : HOSTILE);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    if (!path.includes("edit")) await expect(page.locator("main")).toContainText("whoever shared");
  }
  const svg = (await file("/export/map/map.svg")).toString();
  const texts = await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("#words")?.textContent, svg);
  expect(texts).toContain(HOSTILE);

  const html = await file("/export/map/map.html");
  const unpacked = [...html.toString().matchAll(/id="atlas"[^>]*>([^<]+)|data-island="([^"]+)/g)].map(([, atlas, props]) =>
    (atlas ? gunzipSync(Buffer.from(atlas, "base64")) : Buffer.from(props, "base64")).toString(),
  );
  expect(unpacked).toHaveLength(2);
  for (const text of [...unpacked, html.toString().replace(/[\w+/]{200,}/g, "")]) expect(text).not.toMatch(new RegExp(`secret|Arsenal|${data.slice(5)}`, "i"));
  await openFromDisk(page, html);
  await expect(page.locator("h1")).toHaveText(HOSTILE);
  await expect(page).toHaveTitle(HOSTILE);
  await choose(page, "Club", "onerror", "onerror");
  await expect(page.locator(".chip")).toHaveText(HOSTILE);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the dialog previews a reader's words, the address keeps them, and a CSV opens in Excel", async ({ page }) => {
  await openMap(page, "/?league=E0");
  await page.getByRole("link", { name: "Edit: the map" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Title", { exact: true }).fill("Wenger’s peak");
  await dialog.locator("select[name=size]").selectOption("card");
  await dialog.getByLabel("Notes").fill("Arsenl 2003/04: Unbeaten");
  await expect(dialog.getByRole("alert")).toContainText("Did you mean Arsenal");
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(dialog).toBeVisible();
  await dialog.getByLabel("Notes").fill("Arsenal 2003/04: Unbeaten");
  await expect(dialog.getByRole("img", { name: "Preview: Wenger’s peak" })).toHaveJSProperty("naturalHeight", 630);
  await expectSound(page);
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(page.locator("#map .over")).toContainText("Unbeaten");
  await page.mouse.click(...(await middleOf(page, "liverpool-2019-20")));
  await page.reload();
  await expect(page.locator(".shared-words")).toContainText("Wenger’s peak");
  await expect(page.locator("h1")).not.toContainText("Wenger");

  const card = (await page.locator("meta[property='og:image']").getAttribute("content"))!;
  const image = await page.request.get(card);
  expect([(await image.body()).readUInt32BE(16), (await image.body()).readUInt32BE(20), card.includes("Wenger")]).toEqual([1200, 630, false]);
  expect(image.headers()["cross-origin-resource-policy"]).toBe("cross-origin");
  await expect(page.locator("meta[property='og:url'], meta[property='og:type']")).toHaveCount(2);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "CSV: the map" }).click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^\ufeffleague,/);
  expect((await (await page.request.get("/export/map/view.csv")).body())[0]).toBe("l".charCodeAt(0));
});

const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile()).sort();
const digest = (folder: string) => filesIn(folder).reduce((hash, name) => hash.update(name).update(readFileSync(join(folder, name))), createHash("sha1")).digest("hex");

async function servePlainly(folder: string, under: string) {
  const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, "http://localhost");
    const path = join(folder, pathname.slice(under.length) || "index.html");
    if (!pathname.startsWith(under) || !existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(readFileSync(path));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${under}`, close: () => server.close().closeAllConnections() };
}

test("the static site has no dead link, and works under a sub-path", async ({ page }, info) => {
  test.setTimeout(600_000);
  const folder = info.outputPath("site");
  expect(spawnSync(binary, ["site", folder]).stderr.toString()).toMatch(/Writing page 101 of \d+[^]*Wrote/);
  const files = new Set(filesIn(folder));
  expect([...files].reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)).toBeLessThan(150e6);
  for (const name of [...files].filter((name) => name.endsWith(".html"))) {
    const html = readFileSync(join(folder, name), "utf8");
    const targets = [...html.matchAll(/ (?:href|src|action|data-fetch)="([^"?#]*)/g)].map(([, target]) => target);
    expect(targets.filter((target) => target && !/^(https|data):/.test(target) && !files.has(target)), name).toEqual([]);
    expect(html, name).not.toContain("Nothing to show here");
  }

  const host = await servePlainly(folder, "/blog/football/");
  const failed: string[] = [];
  page.on("response", (response) => response.ok() || failed.push(response.url()));
  page.on("requestfailed", (request) => request.failure()?.errorText.includes("ABORTED") || failed.push(request.url()));
  const expectLinksLive = async () => {
    const links = await page.locator("a[href]").evaluateAll((all) => all.map((link) => link.getAttribute("href")!.split(/[?#]/)[0]));
    expect(links.filter((link) => link && !link.startsWith("https:") && !files.has(link)), page.url()).toEqual([]);
  };
  // One page of each kind, and every one that is not a league's or a club's.
  const pages = [...files].filter((name) => /^(index|styles|players.*|club|club-arsenal|\w+-e0|map-all)\.html$/.test(name));
  for (const name of pages) {
    await page.goto(host.url + name, { waitUntil: "networkidle" });
    if (await page.locator(".explorer").count()) await page.locator(".explorer.live .panel a").first().click();
    await expectLinksLive();
  }

  await openMap(page, host.url);
  await choose(page, "Club", "leicester", "Leicester");
  await expect(page.locator(".kicker")).not.toContainText("Scottish");
  await page.locator(".explorer.live").waitFor();
  await expect(page.locator(".chip")).toHaveText("Leicester City");
  await expectLinksLive();
  await page.locator(".seasons a").first().click();
  await page.getByLabel("Across").selectOption("fouls");
  const picked = await title(page).innerText();
  await openMap(page, page.url());
  await page.reload();
  await expect(title(page)).toHaveText(picked);
  await expect(page.getByLabel("Across")).toHaveValue("fouls");
  await expectSound(page);
  await page.getByRole("link", { name: "Club page" }).click();
  await choose(page, "Club", "hibs", "Hibernian");
  await expect(page).toHaveURL(`${host.url}club-hibernian.html`);
  await page.getByRole("link", { name: "Player roles" }).first().click();
  await choose(page, "Player or club", "neuer", "Neuer");
  await expect(title(page)).toContainText("Neuer");
  expect(failed).toEqual([]);
  host.close();
});

test("a site is the same bytes each time, and touches no file that it did not write", () => {
  const [data, first, second] = ["data.csv", "first", "second"].map((name) => test.info().outputPath(name));
  const write = (folder: string) => spawnSync(binary, ["site", folder, "--no-built-in", "--data", data], { encoding: "utf8" });
  writeFileSync(data, season);
  expect([write(first).status, write(second).status]).toEqual([0, 0]);
  expect(digest(first)).toBe(digest(second));

  writeFileSync(join(first, "CNAME"), "mine");
  writeFileSync(data, season.replaceAll("Short League", "Long League"));
  expect(write(first).status).toBe(0);
  expect(filesIn(first).filter((name) => /CNAME|short/.test(name))).toEqual(["CNAME"]);

  const other = test.info().outputPath("other");
  mkdirSync(other);
  writeFileSync(join(other, "index.html"), "mine");
  expect(write(other).stderr).toContain("did not write");
  expect(filesIn(other)).toEqual(["index.html"]);
});

test("a site of one table opens on that table, and offers no section that it cannot fill", () => {
  const [data, folder] = ["table.csv", "site"].map((name) => test.info().outputPath(name));
  writeFileSync(data, ["Name,Height,Weight", ...Array.from({ length: 30 }, (_, n) => `Row ${n},${150 + ((n * 7) % 40)},${60 + ((n * 11) % 25)}`)].join("\n"));
  run("site", folder, "--no-built-in", "--data", data);
  const home = readFileSync(join(folder, "index.html"), "utf8");
  expect(home).toContain("30 rows");
  expect(home).not.toMatch(/Nothing to show here|>Findings<|>Map</);
});
