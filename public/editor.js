// Shows the page for a chart's own words as a dialog, with a preview that follows the typing.

const PAUSE_MS = 250;
const WORDS = ["title", "subtitle", "size", "theme", "label", "note", "chart"];
/** An address holds one chart's words, so those of the page's other charts are kept here. @type {Map<string, string>} */
const typedBefore = new Map();

/**
 * The form and the preview of the page at `address`.
 * @param {URL} address
 * @param {AbortSignal} [signal]
 */
async function fetchEditor(address, signal) {
  const html = await (await fetch(address, { signal })).text();
  return new DOMParser().parseFromString(html, "text/html").querySelector("main .cards:has(form)");
}

/**
 * @param {Element} shown
 * @param {Element} fetched
 */
function showPreview(shown, fetched) {
  shown.querySelector(".refusal")?.remove();
  const [refusal, page] = [fetched.querySelector(".refusal"), fetched.querySelector(".links a")];
  // Half a name is no dot yet, and the last good picture stays meanwhile.
  if (refusal) return shown.prepend(refusal);
  const [picture, next] = [shown, fetched].map((preview) => preview.querySelector("img"));
  // An image keeps showing its old picture until the new one has come.
  if (picture && next) next.replaceWith(Object.assign(picture, { src: next.getAttribute("src"), alt: next.alt }));
  shown.replaceChildren(...fetched.children);
  if (!page) return;
  history.replaceState(null, "", page.getAttribute("href"));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {HTMLAnchorElement} link */
export async function edit(link) {
  const address = new URL(link.href);
  // The link was written before any words that have been typed since.
  if (new URLSearchParams(location.search).get("chart") === address.pathname.split("/").at(-1)) address.search = location.search;
  else if (typedBefore.has(address.pathname)) {
    WORDS.forEach((name) => address.searchParams.delete(name));
    for (const [name, value] of new URLSearchParams(typedBefore.get(address.pathname))) {
      if (WORDS.includes(name)) address.searchParams.append(name, value);
    }
  }
  const editor = await fetchEditor(address).catch(() => null);
  const [form, preview] = [editor?.querySelector("form"), editor?.lastElementChild];
  if (!editor || !form || !preview) return location.assign(address);

  const dialog = Object.assign(document.createElement("dialog"), { className: "editor", ariaLabel: "Your own words" });
  dialog.innerHTML = '<form method="dialog"><h2>Your own words</h2><button>Done</button></form>';
  dialog.append(editor);
  dialog.addEventListener("close", () => dialog.remove());
  let [waiting, latest] = [0, new AbortController()];
  const update = async () => {
    clearTimeout(waiting);
    latest.abort();
    latest = new AbortController();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    const query = new URLSearchParams(typed).toString();
    typedBefore.set(address.pathname, query);
    const fetched = await fetchEditor(new URL(`${form.action}?${query}`), latest.signal).catch(() => null);
    if (!fetched?.lastElementChild) return;
    waiting = 0;
    showPreview(preview, fetched.lastElementChild);
  };
  // A download or Done must have the last keystroke, and words that were refused must not be lost unseen.
  dialog.addEventListener("click", async (event) => {
    const control = event.target instanceof Element && event.target.closest("a, [method=dialog] button");
    if (!control || !(waiting || preview.querySelector(".refusal"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (waiting) await update();
    const refusal = preview.querySelector(".refusal");
    if (refusal) return refusal.scrollIntoView({ block: "nearest" });
    waiting = 0;
    const controls = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll("a, button")]);
    controls.find((other) => other.textContent === control.textContent)?.click();
  });
  form.addEventListener("input", ({ target }) => {
    // A size from the menu and one that is typed take each other's place.
    const sizes = form.querySelectorAll("[name=size]");
    if ([...sizes].some((field) => field === target)) sizes.forEach((field) => field !== target && Object.assign(field, { value: "" }));
    latest.abort();
    clearTimeout(waiting);
    waiting = window.setTimeout(update, PAUSE_MS);
  });
  form.addEventListener("submit", (event) => (event.preventDefault(), void update()));
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input")?.focus();
}
