// The server renders everything. After a change, the parts marked data-live are fetched again,
// and the bar at the foot of the window says what happened.

const served = new Map();
for (const part of document.querySelectorAll("[data-live]")) served.set(part.id, part.outerHTML);

let latest = 0;
// The request for each fetched part, until a change makes it stale.
const current = new Map();

async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("speakingparts has stopped. Start it again, then reload this page.");
  });
  if (response.ok) return response;
  const fault = await response.json().catch(() => ({}));
  throw new Error(fault.error ?? "That did not work. Reload the page and try again.");
}

export async function post(url, fields) {
  const headers = { "Content-Type": "application/json", Accept: "application/json" };
  return (await ask(url, { method: "POST", headers, body: JSON.stringify(fields) })).json();
}

async function textOf(url) {
  return (await ask(url, { headers: { Accept: "application/json" } })).text();
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function swap(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...old.querySelectorAll("details[id][open]")].map((one) => one.id);
  const reaches = [...old.querySelectorAll(".member [data-reach]")].filter((one) => one.selectedIndex > 0);
  old.replaceChildren(...fresh.childNodes);
  // A reach that the person chose for a character stays for their next answer about that character.
  for (const { id, value } of reaches) {
    const chosen = document.getElementById(id)?.querySelector(`[value="${value}"]`);
    if (chosen) chosen.selected = true;
  }
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (!focused) return;
  // If the control is gone, the focus goes on to whatever comes in its place.
  const same = document.getElementById(focused.id), next = old.querySelector("[data-next]");
  old.tabIndex = -1;
  (same ?? next ?? old).focus({ preventScroll: Boolean(same) || !next });
}

// A person has changed a control in this part, so it no longer is as it was served.
export function touch(element) {
  latest += 1; // what is being fetched now would undo the change
  served.delete(element.closest("[data-live]")?.id);
}

// The verdict is at the first address, so that it need not wait for a long text.
export async function refresh() {
  const mine = ++latest;
  current.clear();
  for (const url of JSON.parse(document.body.dataset.sources)) {
    const html = await textOf(url || location.href);
    if (mine !== latest) return;
    for (const fresh of parsed(html).querySelectorAll("[data-live]")) {
      const old = document.getElementById(fresh.id);
      const markup = fresh.outerHTML;
      if (!old || served.get(fresh.id) === markup) continue;
      served.set(fresh.id, markup);
      swap(old, fresh);
    }
    document.dispatchEvent(new Event("refreshed"));
  }
  fetchParts();
}

// A part marked data-fetch takes time to make, so after a change it waits until it is in view.
export function fetchParts({ early = false } = {}) {
  for (const part of document.querySelectorAll("[data-fetch]")) {
    const isInView = !part.closest("[hidden], details:not([open])");
    if (current.has(part) || !(isInView || (early && "early" in part.dataset))) continue;
    const request = textOf(part.dataset.fetch);
    current.set(part, request);
    part.ariaBusy = "true";
    request.then((html) => {
      if (current.get(part) !== request) return;
      if (served.get(part) !== html) part.replaceChildren(parsed(html));
      served.set(part, html);
      part.ariaBusy = null;
    }, (error) => {
      current.delete(part);
      served.delete(part);
      Object.assign(part, { textContent: error.message, ariaBusy: null });
    });
  }
}

export async function showDialog(url) {
  const dialog = document.getElementById("dialog");
  dialog.replaceChildren(parsed(await textOf(url)));
  dialog.showModal();
}

const bar = document.getElementById("status");
const undo = document.getElementById("status-undo");

export function tell(message, { edits = [], isFault = false } = {}) {
  bar.classList.toggle("shown", Boolean(message));
  bar.classList.toggle("fault", isFault);
  document.getElementById("status-text").textContent = message;
  undo.hidden = !edits.length;
  undo.elements.edits.value = edits.join(" ");
}

export function complain(error) {
  const inDialog = document.querySelector("dialog[open] [role=alert]");
  if (inDialog) inDialog.textContent = error.message;
  else tell(error.message, { isFault: true });
}
