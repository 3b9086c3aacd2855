// Files that are picked, or dropped anywhere on any page, and the wait until they are read.

import { refresh } from "./live.js";
import { complain, tell } from "./status.js";

const bar = document.getElementById("status-progress");

function upload(file) {
  return new Promise((resolve, reject) => {
    const fail = (why) => reject(new Error(why));
    // The server refuses it too, but a browser may not read the answer before it has sent it all.
    const most = Number(document.body.dataset.mostBytes);
    if (file.size > most) return fail(`${file.name}: It is more than ${most / 2 ** 20} MB. Split it into smaller files.`);
    const request = new XMLHttpRequest();
    request.open("POST", `/works?name=${encodeURIComponent(file.name.toWellFormed?.() ?? file.name)}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => { bar.value = total ? loaded / total : 0; };
    request.onload = () => (request.status === 200 ? resolve(request.response.key) : fail(request.response?.error ?? `${file.name} was refused.`));
    request.onerror = () => fail(`${file.name} could not be opened. If it is a folder, drop the files in it. Otherwise check that speakingparts is still running.`);
    request.send(file);
  });
}

async function open(files, then) {
  const keys = [], faults = [];
  for (const [index, file] of files.entries()) {
    tell(`Opening ${file.name}${files.length > 1 ? ` (${index + 1} of ${files.length})` : ""}…`);
    Object.assign(bar, { hidden: false, value: 0 });
    await upload(file).then((key) => keys.push(key), (error) => faults.push(error.message));
  }
  bar.hidden = true;
  tell("");
  if (faults.length || document.querySelector("[data-stays]")) {
    if (faults.length) complain(new Error(faults.join(" ")));
    refresh().catch(complain);
  } else if (keys.length) {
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
