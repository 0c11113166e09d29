// Measures a first visit and clicks in Chromium, on our maps and on Dash's, and prints JSON.
//
//     node bench/browser.mjs OUR_URL DASH_URL

import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";

/** @typedef {{ url: string, dots: string, ready: string, plot: string, neighbours: string }} Site */
/** @type {typeof import("../end2end/node_modules/@playwright/test")} */
const { chromium } = createRequire(new URL("../end2end/", import.meta.url))("@playwright/test");

const [VISITS, CLICKS] = [5, 30];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const viewport = { width: 1440, height: 900 };

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs in the page before anything else: notes when the first frame with the map's dots has been drawn.
 * @param {string} dots
 */
function watchForDots(dots) {
  const look = () => {
    if (document.querySelectorAll(dots).length < 300) requestAnimationFrame(look);
    else setTimeout(() => performance.mark("dots"));
  };
  requestAnimationFrame(look);
}

/**
 * A visit with an empty cache: seconds until the dots show, and bytes until the map answers clicks.
 * @param {Site} site
 */
async function visit(site) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(watchForDots, site.dots);
  /** @type {import("../end2end/node_modules/@playwright/test").Response[]} */
  const responses = [];
  page.on("response", (response) => responses.push(response));
  // A new tab takes a moment to start, which is no part of either site.
  await page.waitForTimeout(500);
  await page.goto(site.url, { waitUntil: "networkidle" });
  await page.waitForSelector(site.ready);
  const drawn = await page.waitForFunction(() => performance.getEntriesByName("dots")[0]?.startTime);
  const found = { visible: (await drawn.jsonValue()) / 1000, sent: 0, gzipped: 0 };
  for (const response of responses) {
    const { responseBodySize, responseHeadersSize } = await response.request().sizes();
    found.sent += responseBodySize + responseHeadersSize;
    found.gzipped += gzipSync(await response.body()).length;
  }
  await page.close();
  return found;
}

/**
 * Runs in the page: times the next release of the button to the neighbours' new layout, or gives null
 * if they stay as they are.
 * @param {string} neighbours
 * @returns {{ seconds: Promise<number | null> }}
 */
function timeNextClick(neighbours) {
  const listed = () => document.querySelector(neighbours)?.textContent;
  const before = listed();
  const seconds = new Promise((resolve) => {
    const start = () => {
      const began = performance.now();
      const observer = new MutationObserver(() => {
        if (!listed() || listed() === before) return;
        document.body.getBoundingClientRect();
        resolve((performance.now() - began) / 1000);
        observer.disconnect();
      });
      observer.observe(document.body, { childList: true, characterData: true, subtree: true });
      setTimeout(() => {
        observer.disconnect();
        resolve(null);
      }, 300);
    };
    addEventListener("pointerup", start, { capture: true, once: true });
  });
  return { seconds };
}

/**
 * Clicks along a spiral in the middle of the map. A click that selects no new dot is not timed.
 * @param {Site} site
 */
async function clicks(site) {
  const page = await browser.newPage({ viewport });
  await page.goto(site.url, { waitUntil: "networkidle" });
  await page.waitForSelector(site.ready);
  const times = [];
  let requests = 0;
  page.on("request", () => requests++);
  for (let step = 0; times.length < CLICKS; step++) {
    if (step === 5 * CLICKS) throw new Error(`Only ${times.length} of ${step} clicks selected a dot.`);
    const box = await page.locator(site.plot).boundingBox();
    if (!box) throw new Error("The map is not visible.");
    const [radius, angle] = [0.03 * Math.sqrt(step + 1), step * GOLDEN_ANGLE];
    await page.mouse.move(
      box.x + box.width * (0.4 + radius * Math.cos(angle)),
      box.y + box.height * (0.5 + radius * Math.sin(angle)),
    );
    // Both maps show a tooltip first, and Plotly clicks only what is hovered.
    await page.waitForTimeout(150);
    const timer = await page.evaluateHandle(timeNextClick, site.neighbours);
    await page.mouse.down();
    await page.waitForTimeout(50);
    await page.mouse.up();
    // Idle meanwhile, so that this script takes no core from the page.
    await page.waitForTimeout(150);
    const seconds = await timer.evaluate((pending) => pending.seconds);
    if (seconds !== null) times.push(seconds);
  }
  await page.close();
  return { click: median(times), requestsPerClick: Math.round((100 * requests) / CLICKS) / 100 };
}

/** @param {Site} site */
async function measure(site) {
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(site));
  return { ...visits[0], visible: median(visits.map(({ visible }) => visible)), ...(await clicks(site)) };
}

const [url, dashUrl] = process.argv.slice(2);
const ours = { url, dots: "#map .backdrop use", ready: ".explorer.live", plot: "#map .plot", neighbours: ".nearest" };
const point = ".scatterlayer .point";
const dash = { url: dashUrl, dots: point, ready: point, plot: ".nsewdrag", neighbours: "#nearest" };

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
try {
  const report = {
    dash: await measure(dash),
    oneLeague: await measure(ours),
    allLeagues: await clicks({ ...ours, url: `${url}/?league=all` }),
  };
  console.log(JSON.stringify(report));
} finally {
  await browser.close();
}
