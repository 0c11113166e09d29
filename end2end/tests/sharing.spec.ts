// Two visitors to one server: an upload's owner, and a reader who is sent a link.
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, type APIRequestContext, type Browser, type Page } from "@playwright/test";
import { csv, expectSound, freePort, openMap, send, serve, test } from "./site";

const season = readFileSync(new URL("../../tests/cases/short-seasons.csv", import.meta.url), "utf8");
const table = (surname: string) => `Name,Wage,Sprints\n${[90, 85, 20, 25, 50].map((wage, n) => `${surname} ${n},${wage},${n}\n`).join("")}`;
const files = [
  csv("secret-season.csv", season),
  csv("secret-academy.csv", season.replaceAll("Short League", "Secret Academy").replaceAll(/ (Town|City|United)/g, " Secret")),
  csv("secret-clubs.csv", "country,name,aliases,nicknames\nScotland,Secret Hearts,Hearts,The Secrets\n"),
  csv("secret-wages.csv", table("Secret")),
  csv("secret-name.csv", table("Open")),
];
const PAGES = ["map", "findings", "walk", "records", "club", "compare", "form", "trajectories", "styles", "players", "cluster", "report"];

const visitor = async (browser: Browser) => (await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] })).newPage();
const dataOf = (address: string) => `data=${new URL(address).searchParams.get("data")}`;

async function copied(page: Page, control: string) {
  await page.getByText(control, { exact: true }).first().click();
  await expect(page.locator("#toast")).toContainText("copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

async function expectNothingElse(reader: APIRequestContext, site: string, data: string) {
  const paths = PAGES.flatMap((name) => [name === "map" ? "/" : `/${name}`, `/api/${name}`]);
  const asked = [
    ...paths.flatMap((path) => [`${path}?`, `${path}?league=all&`]),
    ...["/data?", "/data/files?", "/data/key?", "/atlas/clubs?", "/export/report/files.csv?", "/export/cluster/members.csv?table=1&", "/api/club?club=lemacuci-secre&"],
  ];
  for (const start of asked) {
    const text = await (await reader.get(site + start + data)).text();
    expect(text.replace("lemacuci-secre", ""), start).not.toMatch(/secret/i);
  }
  for (const path of ["/data/files", "/data/key"]) expect((await reader.get(`${site}${path}?${data}`)).status()).toBe(403);
  for (const path of ["delete", "withdraw", "columns"]) expect((await reader.post(`${site}/data/${path}?${data}`)).status()).toBe(403);
}

for (const hosting of ["--uploads on", "--public-url"]) {
  test(`with ${hosting}, a reader sees the shared study and nothing else, until it is withdrawn`, async ({ browser }, info) => {
    const port = await freePort();
    const url = `http://localhost:${port}`;
    const site = await serve(info.outputPath("store"), "--port", port, "--uploads", "on", ...(hosting === "--public-url" ? [hosting, url] : []));
    const [owner, reader, ownersLaptop] = [await visitor(browser), await visitor(browser), await visitor(browser)];
    await owner.goto(`${url}/data`, { waitUntil: "networkidle" });
    await owner.locator("input[type=file]").setInputFiles(files);
    await owner.getByRole("link", { name: "Open the style map" }).first().waitFor();
    await expectSound(owner);
    const managing = owner.url();
    const [key] = readdirSync(join(site.store, "uploads"));

    await owner.getByRole("link", { name: "Open the style map" }).first().click();
    await owner.locator(".explorer.live .panel a").first().click();
    const link = await copied(owner, "Link");
    const embed = (await copied(owner, "Embed")).match(/src="([^"]+)"/)![1].replaceAll("&amp;", "&");
    const preview = (await owner.locator("meta[property='og:image']").getAttribute("content"))!;
    expect([link, embed, preview].map(dataOf)).toEqual(Array(3).fill(dataOf(owner.url())));
    expect(await owner.content()).not.toContain(key);

    await openMap(reader, link);
    await expect(reader.locator(".panel h2")).toHaveText(await owner.locator(".panel h2").innerText());
    await expectSound(reader);
    for (const address of [embed, preview]) expect((await reader.request.get(address)).status()).toBe(200);
    await expectNothingElse(reader.request, url, dataOf(link));
    await expectNothingElse(reader.request, url, dataOf(managing));
    expect((await reader.request.get(link.replace(/map\.\w+/, "map.all"))).status()).toBe(404);

    // A table's link stays with that table when others come and go.
    await openMap(owner, `${url}/cluster?table=2&${dataOf(link)}`);
    const tableLink = owner.url();
    await expectNothingElse(reader.request, url, dataOf(tableLink));
    await owner.goto(managing);
    await owner.getByText("Delete", { exact: true }).click();
    await owner.locator("select[name=file]").selectOption({ label: "secret-wages.csv" });
    await owner.getByRole("button", { name: "Delete this file" }).click();
    await owner.getByRole("button", { name: "Yes, delete" }).click();
    await openMap(reader, tableLink);
    await expect(reader.locator(".rows")).toContainText("Open 3");

    await reader.getByRole("link", { name: "Records" }).click();
    await expect(reader.locator(".notice")).toContainText("the site’s own figures");
    await reader.getByRole("link", { name: "Back to the shared study" }).click();
    await expect(reader.locator(".rows")).toContainText("Open 3");
    await reader.getByRole("link", { name: "Your data" }).click();
    await expect(reader.locator("h1")).toHaveText("Bring your own files");
    await expect(reader.locator("table")).toHaveCount(0);
    expect(await send(reader.request, url, csv("readers.csv", table("Reader")), dataOf(link))).not.toBe(dataOf(managing));
    for (const [page, own] of [[reader, "readers.csv"], [owner, "secret-season.csv and 3 more"]] as const) {
      await page.goto(`${url}/data`);
      await expect(page.locator("tbody a")).toHaveText([own]);
    }

    await owner.goto(managing);
    const [saved] = await Promise.all([owner.waitForEvent("download"), owner.getByRole("link", { name: "Save the key" }).click()]);
    await ownersLaptop.goto(`${url}/data`);
    await ownersLaptop.getByText("Open an upload from another browser").click();
    await ownersLaptop.getByLabel("Its key").fill(readFileSync(await saved.path(), "utf8").split("\n")[0]);
    await ownersLaptop.getByRole("button", { name: "Open the upload" }).click();
    await ownersLaptop.getByRole("button", { name: "Withdraw all shared links" }).click();
    await expect(ownersLaptop.locator(".notice").first()).toContainText("has been withdrawn");
    for (const address of [link, embed, preview, tableLink]) expect((await reader.request.get(address)).status()).toBe(404);

    await owner.getByRole("link", { name: "Open the style map" }).first().click();
    await owner.locator(".explorer.live").waitFor();
    expect((await reader.request.get(owner.url())).status()).toBe(200);
    await site.stop();
  });
}

test("a league that is named after its file keeps that name from readers until it is given another", async ({ browser }, info) => {
  const { url, stop } = await serve(info.outputPath("store"), "--uploads", "on");
  const [owner, reader] = [await visitor(browser), await visitor(browser)];
  const upload = await send(owner.request, url, csv("secret trialists.csv", season.replaceAll(/^(Div|Short League),/gm, "")));
  await openMap(owner, `${url}/?league=secret-trialists&${upload}`);
  const link = owner.url();
  expect(link + (await (await owner.request.get(`${url}/export/map/map.svg?${upload}`)).text())).not.toMatch(/secret/i);
  await openMap(reader, link);
  await expect(reader.locator(".kicker")).toContainText("Uploaded league");
  await expectNothingElse(reader.request, url, dataOf(link));
  expect(await (await reader.request.get(`${url}/club?club=lemacuci-town&${dataOf(link)}`)).text()).toContain("Lemacuci Town · Uploaded league");

  await owner.goto(`${url}/data?${upload}`);
  await owner.getByRole("link", { name: "Match the columns" }).click();
  await owner.getByLabel("Or name a league of your own").fill("County League");
  await owner.getByRole("button", { name: "Use these columns" }).click();
  await owner.getByRole("link", { name: "Open the style map" }).click();
  await owner.locator(".explorer.live").waitFor();
  await openMap(reader, owner.url());
  await expect(reader.locator(".kicker")).toContainText("County League");
  await stop();
});

for (const proof of ["its cookie", "its old address", "this machine"]) {
  test(`an upload in format 1 opens whole, and its owner withdraws its links by ${proof}`, async ({ browser }, info) => {
    cpSync(new URL("../fixtures/store-format-1", import.meta.url), info.outputPath("store"), { recursive: true });
    const { url, store, stop } = await serve(info.outputPath("store"), ...(proof === "this machine" ? [] : ["--uploads", "on"]));
    const [token] = readdirSync(join(store, "uploads"));
    const [owner, reader] = [await visitor(browser), await visitor(browser)];
    // As a proxy would say, so that a personal server does not take the reader for its owner.
    await reader.context().setExtraHTTPHeaders({ "x-forwarded-for": "192.0.2.1" });
    const expectWhole = async (request: APIRequestContext, data: string) => {
      const api = async (address: string) => (await request.get(`${url}/api/${address}${data}`)).json();
      expect((await api("map?league=short-league&")).team_seasons[1]).toMatchObject({ club: "Duwagano United", dominance: 1.71197 });
      expect((await api("cluster?groups=2&")).members[0]).toEqual({ name: "Abe Quill", group: "Higher Wage" });
      expect((await api("trajectories?league=SC0&")).table[0]).toMatchObject({ club: "Hearts", goals: 3 });
      expect((await api("report?")).files).toHaveLength(3);
    };
    await expectWhole(reader.request, `data=${token}`);
    await openMap(reader, `${url}/?league=short-league&data=${token}`);
    expect((await reader.request.post(`${url}/data/delete?data=${token}`)).status()).toBe(403);

    if (proof === "its cookie") await owner.context().addCookies([{ name: "uploads", value: token, domain: "127.0.0.1", path: "/data" }]);
    await owner.goto(`${url}/data?data=${token}`);
    if (proof === "its old address") {
      await expectSound(owner);
      await owner.getByLabel("This page’s address").fill(owner.url());
      await owner.getByRole("button", { name: "Open the upload" }).click();
    }
    await expect(owner.locator(".notice").first()).toContainText("Withdraw them");
    expect(owner.url()).not.toContain(token);
    await send(owner.request, url, csv("more.csv", table("More")), dataOf(owner.url()));
    expect((await reader.request.get(`${url}/cluster?table=2&data=${token}`)).status()).toBe(200);
    await owner.reload();
    await owner.getByText("Delete", { exact: true }).click();
    await owner.locator("select[name=file]").selectOption({ label: "more.csv" });
    await owner.getByRole("button", { name: "Delete this file" }).click();
    await owner.getByRole("button", { name: "Yes, delete" }).click();
    if (proof !== "this machine") {
      // A reply that never reaches the browser must not cost the owner their key.
      await fetch(`${url}/data/withdraw?${dataOf(owner.url())}`, { method: "POST", headers: { cookie: `uploads=${token}` }, redirect: "manual" });
      expect(readdirSync(join(store, "uploads"))).toEqual([token]);
    }
    await owner.getByRole("button", { name: "Withdraw all shared links" }).click();
    await expect(owner.locator(".notice").first()).toContainText("a new key");

    await expectWhole(owner.request, dataOf(owner.url()));
    expect((await reader.request.get(`${url}/?data=${token}`)).status()).toBe(404);
    expect((await reader.request.post(`${url}/data/key`, { form: { key: token } })).status()).toBe(404);
    await stop();
  });
}
