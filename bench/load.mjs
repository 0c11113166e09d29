// Mixed load on a server that this script starts on loopback. It fails on a wrong answer, an error,
// growing memory or a slow map.
//
//     node bench/load.mjs [SECONDS]

import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliDecompressSync } from "node:zlib";

/** @typedef {{ status: number, location: string, packed: boolean, body: Buffer }} Answer */
/** @typedef {(kind: string, path: string, form?: string) => Promise<Answer | null>} Ask */

const SECONDS = Number(process.argv[2] ?? 300);
/** The most answers of each kind that are kept, to be asked for again from an idle server. */
const REPLAYED = 300;
const binary = process.env.TEAM_STYLE_MAP_BINARY ?? join(import.meta.dirname, "../target/release/team-style-map");
const scratch = mkdtempSync(join(tmpdir(), "team-style-map-"));

/** @type {string[]} */
const faults = [];
/** @type {Map<string, { times: number[], refused: number, kept: [string, Answer][] }>} */
const kinds = new Map();

/**
 * @template T
 * @param {T[]} items
 */
const any = (items) => items[randomInt(items.length)];

async function serve() {
  const child = spawn(binary, ["serve", "--port", "0", "--store", scratch], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(child.stdout, "data");
  return { child, url: String(line).trim().split(" ").at(-1) ?? "" };
}

/**
 * @param {Agent} agent
 * @param {string} url
 * @param {string} [form] A multipart body to post.
 * @returns {Promise<Answer>}
 */
function send(agent, url, form) {
  const headers = { "accept-encoding": "br", "content-type": "multipart/form-data; boundary=cut" };
  return new Promise((resolve, reject) => {
    const sent = request(url, { agent, headers, method: form === undefined ? "GET" : "POST" }, (response) => {
      const { statusCode: status = 0, headers: { location = "", "content-encoding": packed } } = response;
      /** @type {Buffer[]} */
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      response.on("end", () => resolve({ status, location, packed: !!packed, body: Buffer.concat(chunks) }));
    });
    sent.on("error", reject).end(form);
  });
}

/**
 * An answer's bytes, without the port and the data's version, which differ between two servers.
 * @param {Answer} answer
 */
function content({ packed, body }) {
  const text = (packed ? brotliDecompressSync(body) : body).toString("latin1");
  return text.replaceAll(/127\.0\.0\.1:\d+|\/[0-9a-f]{16}\b/g, "");
}

/**
 * One connection's way to ask. A polite refusal gives null, after the wait that it asks for.
 * @returns {Ask}
 */
function connection() {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  return async (kind, path, form) => {
    const began = performance.now();
    const answer = await send(agent, site.url + path, form);
    const seen = kinds.get(kind) ?? { times: [], refused: 0, kept: [] };
    kinds.set(kind, seen);
    if (answer.status === 503) {
      seen.refused++;
      return sleep(3000, null);
    }
    if (answer.status !== (form === undefined ? 200 : 303)) throw new Error(`${path} gave ${answer.status}`);
    // Reservoir sampling: every answer of the run is as likely to be kept.
    const place = seen.times.push(performance.now() - began) <= REPLAYED ? seen.kept.length : randomInt(seen.times.length);
    if (place < REPLAYED && !path.includes("data")) seen.kept[place] = [path, answer];
    return answer;
  };
}

/**
 * A made-up season of twelve clubs, named so that no other upload has them.
 * @param {string} mark
 */
function season(mark) {
  const rows = ["Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,HC,AC,HF,AF,HY,AY"];
  for (let n = 0; n < 198; n++) {
    const [home, away] = [n % 12, (n + 1 + (Math.floor(n / 12) % 11)) % 12].map((club) => `${mark} ${club + 10}`);
    const counts = [0, 0, 9, 9, 2, 2, 1, 1, 6, 6, 0, 0].map((least, stat) => least + (((n + 3) * (n + 7 * stat + 5)) % 97) % 7);
    rows.push(["SC0", new Date(Date.UTC(2026, 7, 1 + n)).toISOString().slice(0, 10), home, away, ...counts].join());
  }
  return rows.join("\n");
}

/** @param {string} command */
const cli = (command, input = "") => execFileSync("sh", ["-c", `cat | "$0" ${command}`, binary], { input, stdio: "pipe", encoding: "utf8", maxBuffer: 1e8 });
const uploadedMap = cli("map --format csv --data /dev/stdin", season("Mark"));
const leagues = [...new Set(cli("map --league all --format csv").match(/^[A-Z]\w*/gm))];

const site = await serve();
/** @type {Record<string, string[]>} Each league's dots. */
const dots = {};
for (const league of leagues) {
  const page = content(await send(new Agent(), `${site.url}/?league=${league}`));
  dots[league] = [...new Set(page.match(/(?<=pick=)[\w-]+/g))];
}
const selection = (league = any(leagues)) => ({ league, pick: any(dots[league]) });
const club = () => selection().pick.slice(0, -8);

/** @param {Ask} ask */
function readMap(ask) {
  const { league, pick } = selection();
  if (randomInt(5) === 0) return ask("Map page, a random selection", `/?league=${league}&pick=${pick}`);
  return ask("Map page", `/?league=${any([...leagues, "all"])}`);
}

/** @param {Ask} ask */
function browse(ask) {
  const league = `league=${any(leagues)}`;
  const pages = [`/club?club=${club()}`, `/compare?a=${club()}&b=${club()}`, `/records?${league}`, `/trajectories?${league}`];
  return ask("Other pages", any([...pages, `/api/map?${league}`, `/export/map/map.svg?${league}`]));
}

/** @param {Ask} ask */
function refit(ask) {
  const seed = `seed=${randomInt(1, 1e9)}`;
  const fit = `league=${any(leagues)}&groups=${randomInt(2, 8)}&${seed}`;
  const fits = [`/?${fit}`, `/findings?${fit}`, `/styles?${seed}`, `/players?min_games=${randomInt(5, 25)}&${seed}`];
  return ask("Refits", any([...fits, `/export/map/map.png?${fit}`]));
}

/** @param {Ask} ask */
async function upload(ask) {
  const mark = `Mark${randomInt(1e9)}`;
  const form = `--cut\r\ncontent-disposition: form-data; name="files"; filename="SC0.csv"\r\n\r\n${season(mark)}\r\n--cut--\r\n`;
  const token = (await ask("Uploads", "/data/files", form))?.location.split("?")[1];
  if (!token) return;
  const map = await ask("An upload's map", `/export/map/team_seasons.csv?${token}`);
  if (map && content(map) !== uploadedMap.replaceAll("Mark", mark)) faults.push(`${token} differs from the command line`);
  await ask("Deleting an upload", `/data/delete?${token}`, "");
}

/** @type {[number, number, (ask: Ask) => Promise<unknown>][]} Connections, their mean pause in ms, and what they do. */
const CROWD = [[160, 200, readMap], [28, 1000, browse], [8, 500, refit], [4, 500, upload]];

const end = performance.now() + 1000 * SECONDS;
/** @type {number[]} */
const megabytes = [];
const watching = setInterval(() => {
  const status = readFileSync(`/proc/${site.child.pid}/status`, "utf8");
  megabytes.push(Number(status.match(/VmRSS:\s*(\d+)/)?.[1]) * 1.024e-3);
}, 1000);
const visitors = CROWD.flatMap(([count, pause, act]) =>
  Array.from({ length: count }, async () => {
    const ask = connection();
    while (performance.now() < end) {
      await sleep(randomInt(2 * pause));
      await act(ask).catch((error) => faults.push(String(error)));
    }
  }),
);
await Promise.all(visitors);
clearInterval(watching);
if (!site.child.kill()) faults.push("The server crashed.");

const [idle, agent] = [await serve(), new Agent({ keepAlive: true })];
const kept = [...kinds.values()].flatMap(({ kept }) => kept);
for (const [path, answer] of kept) {
  if (content(await send(agent, idle.url + path)) !== content(answer)) faults.push(`${path} differs on an idle server`);
}
idle.child.kill();
rmSync(scratch, { recursive: true });

/**
 * @param {number[]} values
 * @param {number} share
 */
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
console.log("| Request | Answered | Refused | Median | 99th percentile |\n|---|--:|--:|--:|--:|");
for (const [kind, { times, refused }] of [...kinds].sort()) {
  const [middle, slow] = [0.5, 0.99].map((share) => percentile(times, share));
  console.log(`| ${kind} | ${times.length.toLocaleString("en")} | ${refused} | ${middle.toFixed(1)} ms | ${slow.toFixed(1)} ms |`);
  if (kind.startsWith("Map page") && (slow >= 100 || refused)) faults.push(`${kind}: too slow, or refused`);
}
const fifths = [0, 1, 2, 3, 4].map((n) => percentile(megabytes.slice((n * SECONDS) / 5, ((n + 1) * SECONDS) / 5), 0.5));
if (!(fifths[4] < 1.1 * fifths[2])) faults.push("Memory grew by a tenth after the middle of the run.");
console.log(`\nMedian memory in each fifth of ${SECONDS} s: ${fifths.map(Math.round).join(", ")} MB.`);
console.log(`${kept.length} answers were compared with an idle server's. Faults: ${faults.length}.`);
faults.slice(0, 20).forEach((fault) => console.log(fault));
process.exit(faults.length ? 1 : 0);
