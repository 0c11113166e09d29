import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type APIRequestContext, type Page } from "@playwright/test";

const root = resolve(import.meta.dirname, "../..");
export const binary = process.env.TEAM_STYLE_MAP_BINARY ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release/team-style-map");
export const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

/** A path under the source data. Without that data the test is skipped, except in CI. */
export function source(path: string): string {
  const found = resolve(root, process.env.TEAM_STYLE_MAP_DATA ?? "../shared/data", path);
  base.skip(!existsSync(found) && !process.env.CI, `for lack of ${found}`);
  return found;
}

/** Starts a server. `wrapper` is a command that runs it, such as one that sets a limit. */
export async function serveWithin(wrapper: string[], store: string, ...flags: string[]) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const [command, ...words] = [...wrapper, binary, "serve", ...port, "--store", store, ...flags];
  const child = spawn(command, words, { stdio: ["ignore", "pipe", "pipe"] });
  const log: string[] = [];
  child.stderr.on("data", (chunk) => log.push(String(chunk)));
  const [line] = await once(child.stdout, "data");
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => (child.kill(signal), (await once(child, "exit"))[0]);
  return { url: String(line).trim().split(" ").at(-1)!, store, stop, pid: child.pid!, log: () => log.join("") };
}

export const serve = (store: string, ...flags: string[]) => serveWithin([], store, ...flags);

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return String(port);
}

export const csv = (name: string, text: string) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Uploads a file, and gives the `data=…` of its upload. */
export async function send(request: APIRequestContext, site: string, files: ReturnType<typeof csv>, into = "") {
  const response = await request.post(`${site}/data/files?${into}`, { multipart: { files }, maxRedirects: 0 });
  expect(response.status(), await response.text()).toBe(303);
  return response.headers().location.split("?")[1];
}

export const test = base.extend<{ quiet: void }, { site: Awaited<ReturnType<typeof serve>> }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads its fixtures from the pattern.
    async ({}, use) => {
      const site = await serve(mkdtempSync(join(tmpdir(), "team-style-map-")));
      await use(site);
      expect(await site.stop()).toBe(0);
      rmSync(site.store, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  quiet: [
    async ({ page }, use) => {
      const errors: string[] = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      await use();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export async function openMap(page: Page, address: string) {
  await page.goto(address);
  await page.locator(".explorer.live").waitFor();
}

export async function expectSound(page: Page) {
  expect(await page.locator("main").innerText()).not.toMatch(/\bNaN\b/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(page.viewportSize()!.width);
  // Thousands of hidden marks only slow axe down.
  const { violations } = await new AxeBuilder({ page }).exclude("svg[aria-hidden]").analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`)).toEqual([]);
}

export async function choose(page: Page, box: string, typed: string, option: string) {
  await page.locator(".live").getByRole("combobox", { name: box }).fill(typed);
  await page.getByRole("listbox").getByRole("option", { name: option }).first().click();
}

export const title = (page: Page) => page.locator(".panel h2");

export async function middleOf(page: Page, id: string) {
  const dot = page.locator(`.backdrop a[href*="pick=${id}"] use`);
  await dot.scrollIntoViewIfNeeded();
  const box = (await dot.boundingBox())!;
  return [box.x + box.width / 2, box.y + box.height / 2] as const;
}

/** Checks the map's labels as the browser has set them, and gives their texts. */
export async function expectLabelsApart(page: Page) {
  const boxes = await page.locator("#map .over text").evaluateAll((all) =>
    all.map((label) => {
      const { x, y, width, height } = (label as SVGTextElement).getBBox();
      return { text: label.textContent!, x, y, width, height };
    }),
  );
  type Box = (typeof boxes)[0];
  // A line's box is a little taller than its letters.
  const overlap = (a: Box, b: Box) => a.x < b.x + b.width && b.x < a.x + a.width && a.y + 2 < b.y + b.height && b.y + 2 < a.y + a.height;
  expect(boxes.filter((a, n) => boxes.slice(0, n).some((b) => overlap(a, b)))).toEqual([]);
  return boxes.map(({ text }) => text);
}
