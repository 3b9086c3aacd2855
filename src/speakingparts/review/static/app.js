// What every page runs: its tabs and lists, and the opening of files.

import "./blind.js";
import "./forms.js";
import { complain, fetchParts, post, refresh, tell } from "./live.js";
import { patternOf } from "./reader.js";

// The secret has done its work once a cookie holds it, and should not be copied with the address.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

// Tabs as the ARIA practices describe them, and the box that narrows a list.

const tabs = [...document.querySelectorAll("[role=tab]")];

function choose(chosen, { focus = true } = {}) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  if (focus) chosen.focus();
  history.replaceState({ ...history.state, tab: chosen.id }, "");
  fetchParts();
}

for (const [index, tab] of tabs.entries()) {
  tab.onclick = () => choose(tab);
  tab.onkeydown = (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    choose(tabs.at(next % tabs.length));
  };
}

// Back from another page finds the tab as it was left.
if (history.state?.tab) choose(document.getElementById(history.state.tab), { focus: false });
document.addEventListener("toggle", () => fetchParts(), true);
addEventListener("load", () => setTimeout(() => fetchParts({ early: true })));

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-tab]");
  if (link) choose(document.getElementById(link.dataset.tab));
});

for (const box of document.querySelectorAll("input[data-narrows]")) {
  const narrow = () => {
    const sought = box.value.trim(), pattern = patternOf(sought);
    const items = [...document.querySelectorAll(`#${box.dataset.narrows} [data-names]`)];
    for (const item of items) item.hidden = item.dataset.names.search(pattern) < 0;
    box.nextElementSibling.value = sought ? `${items.filter((item) => !item.hidden).length || "None"} found` : "";
  };
  box.oninput = narrow;
  document.addEventListener("refreshed", narrow);
}

// Files that are picked, or dropped anywhere on any page, and the wait until they are read.

const bar = document.getElementById("status-progress");

function upload(file) {
  return new Promise((resolve, reject) => {
    const fail = (why) => reject(new Error(why));
    // The server refuses it too, but a browser may not read the answer before it has sent it all.
    const most = Number(document.body.dataset.mostBytes);
    if (file.size > most) return fail(`${file.name}: It is more than ${most / 2 ** 20} MB. Split it into smaller files.`);
    const request = new XMLHttpRequest();
    request.open("POST", `/works?name=${encodeURIComponent(file.name.toWellFormed?.() ?? file.name)}&saved=${Math.max(file.lastModified / 1000, 0)}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => { bar.value = total ? loaded / total : 0; };
    request.onload = () => (request.status === 200 ? resolve(request.response) : fail(request.response?.error ?? `${file.name} was refused.`));
    request.onerror = () => fail(`${file.name} could not be opened. If it is a folder, drop the files in it. Otherwise check that speakingparts is still running.`);
    request.send(file);
  });
}

async function open(files, then) {
  const notes = [], faults = [];
  let keys = [];
  for (const [index, file] of files.entries()) {
    tell(`Opening ${file.name}${files.length > 1 ? ` (${index + 1} of ${files.length})` : ""}…`);
    Object.assign(bar, { hidden: false, value: 0 });
    await upload(file).then(({ key, message }) => (key ? keys.push(key) : notes.push(message)), (error) => faults.push(error.message));
  }
  // Chapters are one book, but not if one was refused: the verdict might hang on it.
  if (keys.length > 1 && !faults.length) {
    await post("/works/together", { keys }).then((works) => { keys = works; }, (error) => faults.push(error.message));
  }
  bar.hidden = true;
  tell(notes.join(" "));
  if (faults.length || !keys.length || document.querySelector("[data-stays]")) {
    if (faults.length) complain(new Error(faults.join(" ")));
    refresh().catch(complain);
  } else {
    location.assign(keys.length > 1 ? "/" : `${then ?? "/works/"}${keys[0]}`);
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  open([...target.files], target.dataset.then);
  target.value = "";
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    // On a work's page, a dropped file is more likely another script than its next draft.
    if (name === "drop") open([...event.dataTransfer.files], document.querySelector(".primary > [data-then]")?.dataset.then);
  });
}

// data-pending gives the milliseconds until the next look.
let nextLook;
function waitWhilePending() {
  clearTimeout(nextLook);
  const pending = document.querySelector("[data-pending]");
  if (pending) nextLook = setTimeout(() => refresh().catch(complain), pending.dataset.pending);
  if (document.querySelector("[data-ready]")) location.reload();
}

document.addEventListener("refreshed", waitWhilePending);
waitWhilePending();
