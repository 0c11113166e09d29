// The store of uploads under strain: shared, damaged, full and busy.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { csv, send, serve, serveWithin, test } from "./site";

const table = (name: string, rows = 3) => csv(name, `Name,Goals\n${"A,1\n".repeat(rows)}`);
const manifestIn = (store: string) => join(store, "uploads", readdirSync(join(store, "uploads"))[0], "manifest.json");
const filesIn = (store: string): { id: string; name: string }[] => JSON.parse(readFileSync(manifestIn(store), "utf8")).files;

test("two servers on one store keep every file that they acknowledge", async ({ request }, info) => {
  const sites = [await serve(info.outputPath("store")), await serve(info.outputPath("store"))];
  const upload = await send(request, sites[0].url, table("first.csv"));
  await Promise.all(Array.from({ length: 6 }, async (_, client) => {
    for (let n = 0; n < 10; n++) await send(request, sites[client % 2].url, table(`${client}-${n}.csv`), upload);
  }));
  expect(filesIn(sites[0].store)).toHaveLength(61);
  for (const site of sites) await site.stop();
});

test("two adds at once cannot pass a limit together", async ({ request }, info) => {
  const sites = [await serve(info.outputPath("store")), await serve(info.outputPath("store"))];
  const upload = await send(request, sites[0].url, table("first.csv"));
  const files = csv("tall.csv", `Name,Goals\nA,1\n${",\n".repeat(3_000_000)}`);
  const answers = await Promise.all(sites.map(({ url }) => request.post(`${url}/data/files?${upload}`, { multipart: { files } })));
  expect(answers.map((answer) => answer.status()).sort()).toEqual([200, 413]);
  expect(filesIn(sites[0].store)).toHaveLength(2);
  for (const site of sites) await site.stop();
});

test("deletes that wait for the store hold up no page", async ({ request }, info) => {
  const site = await serve(info.outputPath("store"));
  const uploads = [];
  for (let n = 0; n < 8; n++) uploads.push(await send(request, site.url, table("a.csv")));
  const holdLock = "import fcntl, sys; lock = open(sys.argv[1]); fcntl.flock(lock, fcntl.LOCK_EX); print(flush=True); sys.stdin.read()";
  const holder = spawn("python3", ["-c", holdLock, join(site.store, "lock")]);
  await once(holder.stdout, "data");
  const deletes = uploads.map((upload) => request.post(`${site.url}/data/delete?${upload}`));
  for (const league of ["E0", "D1", "I1"]) expect((await request.get(`${site.url}/?league=${league}`)).status()).toBe(200);
  expect(readdirSync(join(site.store, "uploads"))).toHaveLength(8);
  holder.stdin.end();
  await Promise.all(deletes);
  expect(readdirSync(join(site.store, "uploads"))).toEqual([]);
  await site.stop();
});

for (const damage of ["a corrupt manifest", "too many rows"]) {
  test(`an upload with ${damage} can be deleted`, async ({ page }, info) => {
    let site = await serve(info.outputPath("store"), "--uploads", "on");
    await send(page.request, site.url, table("a.csv"));
    await site.stop();
    if (damage === "a corrupt manifest") writeFileSync(manifestIn(site.store), "{");
    else writeFileSync(join(manifestIn(site.store), "..", filesIn(site.store)[0].id), table("", 5_100_000).buffer);
    site = await serve(site.store, "--uploads", "on");
    await page.goto(`${site.url}/data`);
    await page.locator("tbody a").click();
    await expect(page.locator("h1")).toHaveText("This upload cannot be read");
    if (damage === "too many rows") await page.getByText("Delete", { exact: true }).click();
    await page.getByRole("button", { name: "Delete the whole upload" }).click();
    await page.getByRole("button", { name: "Yes, delete" }).click();
    await expect(page.locator(".notice")).toContainText("deleted");
    expect(readdirSync(join(site.store, "uploads"))).toEqual([]);
    await site.stop();
  });
}

test("a storage failure goes to the log, and the store's path stays from the visitor", async ({ request }, info) => {
  const site = await serve(info.outputPath("store"), "--uploads", "on");
  mkdirSync(site.store);
  writeFileSync(join(site.store, "uploads"), "in the way");
  const refusal = await request.post(`${site.url}/data/files`, { multipart: { files: table("a.csv") } });
  expect([refusal.status(), (await refusal.text()).includes(site.store)]).toEqual([500, false]);
  await expect.poll(site.log).toContain("The store of uploads failed");
  await site.stop();
});

test("on a full disk, links can be withdrawn and a file deleted", async ({ request }, info) => {
  const disk = info.outputPath("disk");
  mkdirSync(disk);
  const onSmallDisk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4m small "$0" && exec "$@"', disk];
  test.skip(spawnSync(onSmallDisk[0], [...onSmallDisk.slice(1), "true"]).status !== 0, "for lack of mount namespaces");
  const site = await serveWithin(onSmallDisk, disk);
  const store = `/proc/${site.pid}/root${disk}`;
  const fill = (name: string) => expect(() => writeFileSync(join(store, name), Buffer.alloc(5e6))).toThrow(/ENOSPC/);
  const upload = await send(request, site.url, table("a.csv"));
  await send(request, site.url, table("b.csv"), upload);
  fill("first");
  expect((await request.post(`${site.url}/data/files`, { multipart: { files: table("c.csv") } })).status()).toBe(507);
  expect((await request.post(`${site.url}/data/withdraw?${upload}`)).status()).toBe(200);
  rmSync(join(store, "reserve"), { force: true });
  fill("second");
  expect((await request.post(`${site.url}/data/delete?${upload}`, { form: { file: filesIn(store)[0].id } })).status()).toBe(200);
  expect(filesIn(store).map((file) => file.name)).toEqual(["b.csv"]);
  await site.stop();
});
