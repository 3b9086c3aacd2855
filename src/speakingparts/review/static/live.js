// The server renders everything. After a change, the parts marked data-live are fetched again.

const served = new Map();
for (const part of document.querySelectorAll("[data-live]")) served.set(part.id, part.outerHTML);

let latest = 0;

export async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("speakingparts has stopped. Start it again, then reload this page.");
  });
  if (response.ok) return response;
  const fault = await response.json().catch(() => ({}));
  throw new Error(fault.error ?? "That did not work. Reload the page and try again.");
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
  old.tabIndex = -1;
  (document.getElementById(focused.id) ?? old).focus({ preventScroll: true });
}

// A person has changed a control in this part, so it no longer is as it was served.
export function touch(element) {
  latest += 1; // what is being fetched now would undo the change
  served.delete(element.closest("[data-live]")?.id);
}

// The verdict is at the first address, so that it need not wait for a long text.
export async function refresh() {
  const mine = ++latest;
  for (const url of JSON.parse(document.body.dataset.sources)) {
    const html = await (await ask(url || location.href, { headers: { Accept: "application/json" } })).text();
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
}

export async function showDialog(url) {
  const dialog = document.getElementById("dialog");
  dialog.replaceChildren(parsed(await (await ask(url, { headers: { Accept: "application/json" } })).text()));
  dialog.showModal();
}
