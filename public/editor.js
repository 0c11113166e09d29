// Shows the page for a chart's own words as a dialog, with a preview that follows the typing.

const PAUSE_MS = 250;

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
  const editor = await fetchEditor(address).catch(() => null);
  const [form, preview] = [editor?.querySelector("form"), editor?.lastElementChild];
  if (!editor || !form || !preview) return location.assign(address);

  const dialog = Object.assign(document.createElement("dialog"), { className: "editor", ariaLabel: "Your own words" });
  dialog.innerHTML = '<form method="dialog"><h2>Your own words</h2><button>Done</button></form>';
  dialog.append(editor);
  dialog.addEventListener("close", () => dialog.remove());
  let [waiting, latest] = [0, new AbortController()];
  const update = async () => {
    latest.abort();
    latest = new AbortController();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    const fetched = await fetchEditor(new URL(`${form.action}?${new URLSearchParams(typed)}`), latest.signal).catch(() => null);
    if (fetched?.lastElementChild) showPreview(preview, fetched.lastElementChild);
  };
  form.addEventListener("input", ({ target }) => {
    // A size from the menu and one that is typed take each other's place.
    const sizes = form.querySelectorAll("[name=size]");
    if ([...sizes].some((field) => field === target)) sizes.forEach((field) => field !== target && Object.assign(field, { value: "" }));
    clearTimeout(waiting);
    waiting = window.setTimeout(update, PAUSE_MS);
  });
  form.addEventListener("submit", (event) => (event.preventDefault(), void update()));
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input")?.focus();
}
