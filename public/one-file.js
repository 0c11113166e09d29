// Unpacks the bundle that a chart's own file carries, and has it hydrate the chart.

/** @param {string} id */
async function unpack(id) {
  const text = document.getElementById(id)?.textContent;
  if (!text) return new Uint8Array();
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

document.documentElement.classList.add("scripted");
const [script, wasm, atlas] = await Promise.all(["script", "wasm", "atlas"].map(unpack));
/** @type {typeof import("./hydrate")} */
const app = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
await app.default({ module_or_path: wasm });
const island = document.querySelector("[data-island]");
if (island instanceof HTMLElement) app.hydrate(island, island.dataset.island ?? "", atlas);

export {};
