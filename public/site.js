// Has the wasm hydrate the page's islands, and adds a few conveniences. Every page works without any of this.

/** @param {string} message */
function toast(message) {
  const line = document.getElementById("toast");
  if (!line) return;
  line.textContent = message;
  setTimeout(() => line.replaceChildren(), 2500);
}

/**
 * @param {string} text
 * @param {string} what
 */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    prompt(`Copy this. (${what})`, text);
  }
}

/** @param {HTMLAnchorElement} link */
function embedCode(link) {
  const frame = Object.assign(document.createElement("iframe"), {
    src: link.href,
    title: link.closest(".explorer") ? document.querySelector("h1")?.textContent : link.dataset.embed,
    width: "100%",
    height: String(Math.ceil((link.closest("figure")?.offsetHeight ?? 600) + 110)),
  });
  frame.style.border = "0";
  return frame.outerHTML;
}

/**
 * Posts files with a progress bar, and then shows whatever the server answered.
 * @param {HTMLFormElement} form
 */
function upload(form) {
  // A double click must not send it twice.
  if (form.querySelector("progress")) return;
  const bar = document.createElement("progress");
  bar.ariaLabel = "Upload";
  form.append(bar);
  const request = new XMLHttpRequest();
  // The reader may have moved on the map since the page was drawn.
  const action = new URL(form.action);
  if (action.searchParams.has("back")) action.searchParams.set("back", location.pathname + location.search);
  form.closest("details")?.setAttribute("open", "");
  request.open("POST", action);
  request.responseType = "document";
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  // Sent; now the server is reading it.
  request.upload.onload = () => bar.removeAttribute("value");
  request.onloadend = () => {
    if (request.status === 200) return location.assign(request.responseURL);
    const lines = [...(request.responseXML?.querySelectorAll(".lead, .text") ?? [])];
    const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert" });
    notice.textContent =
      lines.map((line) => line.textContent).join(" ") ||
      "The upload was cut off. It may be over the size limit, or the server may be busy.";
    form.querySelector(".notice")?.remove();
    bar.replaceWith(notice);
    // The same file can then be chosen again. Pasted text stays, to be put right.
    for (const box of form.querySelectorAll("input")) box.value = "";
  };
  const body = new FormData(form);
  // Where files disagree the last one sent wins, so they go oldest first.
  const files = body.getAll("files").filter((file) => file instanceof File);
  body.delete("files");
  for (const file of files.sort((a, b) => a.lastModified - b.lastModified)) body.append("files", file);
  request.send(body);
}

/** @type {AbortController | undefined} */
let lastTrial;

/**
 * Shows how a file would be read with the columns that are chosen now.
 * @param {HTMLFormElement} form
 */
async function showAsRead(form) {
  lastTrial?.abort();
  lastTrial = new AbortController();
  const address = new URL(`/data${new URL(form.action).search}&trying=on`, location.href);
  for (const [name, value] of new FormData(form)) address.searchParams.append(name, String(value));
  const html = await fetch(address, { signal: lastTrial.signal }).then((reply) => reply.text()).catch(() => "");
  const rows = new DOMParser().parseFromString(html, "text/html").querySelector("#as-read + *");
  if (rows) document.querySelector("#as-read + *")?.replaceWith(rows);
}

/** @type {Promise<typeof import("./hydrate")> | undefined} */
let bundle;

async function loadBundle() {
  const [app, wasm] = await Promise.all([import("./hydrate.js"), fetch(new URL("hydrate_bg.wasm", import.meta.url))]);
  await app.default({ module_or_path: wasm });
  return app;
}

/** @param {HTMLElement} island */
async function hydrate(island) {
  const source = island.dataset.fetch;
  const [app, fetched] = await Promise.all([(bundle ??= loadBundle()), source ? fetch(source) : new Response()]);
  // If the data has changed since the page was drawn, its links still work.
  if (fetched.ok) app.hydrate(island, island.dataset.island ?? "", new Uint8Array(await fetched.arrayBuffer()));
}

document.documentElement.classList.add("scripted");

// Arrow keys change a closed menu at every step. One that loads a page waits for Enter or its button instead.
const MENU_IN_FOCUS = "menu-in-focus";
let isKeyDown = false;
document.addEventListener("keydown", (event) => {
  const form = event.target instanceof HTMLSelectElement ? event.target.form : null;
  if (form?.matches(".waiting") && event.key === "Enter") {
    event.preventDefault();
    sessionStorage.setItem(MENU_IN_FOCUS, /** @type {HTMLSelectElement} */ (event.target).name);
    form.requestSubmit();
  }
  isKeyDown = !["Enter", " ", "Tab"].includes(event.key);
  setTimeout(() => (isKeyDown = false));
});
document.addEventListener(
  "change",
  (event) => {
    const menu = event.target;
    if (!(menu instanceof HTMLSelectElement) || !menu.form?.matches(".instant")) return;
    if (menu.closest(".explorer.live") && !menu.closest(".refit")) return;
    if (!isKeyDown) return;
    event.stopPropagation();
    menu.form.classList.add("waiting");
  },
  true,
);

// A page that comes Back from the browser's cache still has the choice that led away from it.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelectorAll("form").forEach((form) => form.method === "get" && form.reset());
  if (persisted) document.querySelector("form progress")?.remove();
});

document.addEventListener("change", ({ target }) => {
  const form = target instanceof Element ? target.closest("form") : null;
  const choseFiles = target instanceof HTMLInputElement && target.files?.length;
  if (form && document.getElementById("as-read")) void showAsRead(form);
  if (choseFiles || (form?.matches(".instant") && !form.closest(".live"))) form?.requestSubmit();
});

// A player is picked with no request, so the page's own forms and filters do not know of it.
/** @param {FormData | URLSearchParams} settings */
function keepThePick(settings) {
  const pick = new URLSearchParams(location.search).get("pick");
  settings.delete("pick");
  if (pick) settings.set("pick", pick);
}
if (location.pathname === "/players") {
  const top = document.querySelector(".top");
  top?.addEventListener("formdata", (event) => event instanceof FormDataEvent && keepThePick(event.formData));
  top?.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement) || !target.matches(".filters a, .tabs a")) return;
    const address = new URL(target.href);
    keepThePick(address.searchParams);
    // With no preset, a goalkeeper's id would lead back to the goalkeepers.
    if (target.matches(".tabs a") && address.searchParams.has("pick") && !address.searchParams.has("preset")) address.searchParams.set("preset", "everyone");
    target.href = address.href;
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.enctype !== "multipart/form-data") return;
  event.preventDefault();
  upload(form);
});

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("[data-copy], [data-embed]") : null;
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control.dataset.copy === "link") void copy(location.href, "Link");
  else if (control instanceof HTMLAnchorElement) void copy(embedCode(control), "Embed code");
  else void copy(document.getElementById("method")?.textContent ?? "", "Method note");
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[data-edit]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  void import("./editor.js").then(({ edit }) => edit(link));
});

// Files dropped anywhere on a page that takes them go to its form.
const fileBox = document.querySelector("input[type=file]");
if (fileBox instanceof HTMLInputElement) {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", event.dataTransfer?.types.includes("Files") ?? false);
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    fileBox.files = event.dataTransfer.files;
    fileBox.form?.requestSubmit();
  });
}

// The page is complete as served, so nothing below may hold up its first frame.
await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));

// On a phone the navigation scrolls sideways, and the current section should be in sight.
const section = document.querySelector("nav [aria-current]");
section?.closest("ul")?.scrollTo({ left: section.getBoundingClientRect().left - innerWidth / 3 });

for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  tab.closest("ul")?.scrollTo({ left: tab.getBoundingClientRect().left - innerWidth / 3 });
}

for (const island of document.querySelectorAll("[data-bundle] [data-island]")) {
  if (island instanceof HTMLElement) void hydrate(island);
}

// A frame on another site may have no storage, and has no menus.
if (document.querySelector("select")) {
  const menu = [...document.querySelectorAll("select")].find(({ name }) => name === sessionStorage.getItem(MENU_IN_FOCUS));
  sessionStorage.removeItem(MENU_IN_FOCUS);
  menu?.focus();
}
