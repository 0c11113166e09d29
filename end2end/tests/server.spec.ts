import { once } from "node:events";
import { connect } from "node:net";
import { expect } from "@playwright/test";
import { serve, test } from "./site";

test("pages are compressed and revalidated, and assets kept for good", async ({ request }) => {
  expect(await (await request.get("/health")).text()).toBe("ok\n");
  const page = await request.get("/", { headers: { "accept-encoding": "gzip" } });
  expect(page.headers()["content-encoding"]).toBe("gzip");
  expect((await request.get("/", { headers: { "if-none-match": page.headers().etag } })).status()).toBe(304);
  const style = await request.get((await page.text()).match(/\/assets\/\w+\/main\.css/)![0]);
  expect(style.headers()["cache-control"]).toContain("immutable");
});

test("a client that never finishes its request is let go", async ({ site }) => {
  const socket = connect(Number(new URL(site.url).port), "127.0.0.1").resume();
  socket.write("GET / HTTP/1.1\r\nhost: local");
  await once(socket, "close");
  expect(socket.bytesRead).toBeLessThan(200);
});

test("under overload a reader gets progress, then a polite refusal, and still the map", async ({ browser, request }, info) => {
  const site = await serve(info.outputPath("store"));
  // Not the usual page, whose watcher would take the 503 for an error.
  const page = await browser.newPage();
  const longFit = (seed: number) => `${site.url}/findings?league=all&resamples=1000&seed=${seed}`;
  const waiting = await request.get(longFit(0), { headers: { accept: "text/html" } });
  expect([waiting.status(), await waiting.text()]).toEqual([202, expect.stringContaining("<progress")]);

  const others = Array.from({ length: 40 }, (_, n) => fetch(longFit(n + 1)));
  const refusal = await Promise.any(others);
  expect([refusal.status, refusal.headers.get("retry-after")]).toEqual([503, "3"]);
  await page.goto(longFit(99));
  await expect(page.locator("h1")).toHaveText("Too many fits are waiting");
  expect((await request.get(`${site.url}/?league=E0`)).status()).toBe(200);
  await page.close();
  await site.stop("SIGKILL");
});
