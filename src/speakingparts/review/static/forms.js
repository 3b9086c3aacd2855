// Forms are sent as JSON. The answer is a page to go to, or a message and a refresh of this one.

import { complain, post, refresh, showDialog, tell, touch } from "./live.js";

const otherTabs = new BroadcastChannel("changes");
// One at a time, so that quick answers are saved in the order in which they were given.
let queue = Promise.resolve();
let unsent = 0;
// While a person stays on one control, each value that it takes replaces the last.
let run = { control: null, step: "" };

const undo = document.getElementById("status-undo");
// The id of the control with which the last answer was given, and the one that opened the dialog.
let answeredAt = "", opener = null;
// After an answer by a button, Undo is the next stop of Tab, though it lies at the end of the page.
let isUndoNext = false, beforeUndo = null;

function stepOf(control) {
  if (run.control !== control.id) run = { control: control.id, step: crypto.randomUUID() };
  return run.step;
}

async function send(url, fields, isUndo) {
  const answer = await post(url, fields);
  if (answer.go) return answer.go === location.pathname + location.search ? location.reload() : location.assign(answer.go);
  otherTabs.postMessage("");
  document.getElementById("dialog").close();
  tell(answer.message, answer);
  // A control would jump back to this answer while a later one is on its way.
  if (unsent > 1) return;
  refresh().then(() => isUndo && focusOn(document.getElementById(answeredAt), beforeUndo), complain);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const data = new FormData(form, event.submitter);
  const fields = Object.fromEntries(data);
  if (data.has("lines")) fields.lines = data.getAll("lines");
  const reach = form.closest("[data-answers]")?.querySelector("[data-reach]");
  if (reach) fields.reach = reach.value;
  const list = form.querySelector("select[data-submits]");
  if (list) fields.step = stepOf(list);
  else run.control = null;
  if (form !== undo) {
    answeredAt = form.closest("dialog") ? opener?.id : document.activeElement.id;
    isUndoNext = !form.querySelector("[data-submits]");
  }
  touch(form);
  unsent += 1;
  if (form.dataset.busy) tell(form.dataset.busy);
  queue = queue.then(() => send(form.getAttribute("action"), fields, form === undo)).catch((error) => {
    if (!form.closest("dialog")) form.reset();
    complain(error);
    refresh().catch(() => {});
  }).finally(() => { unsent -= 1; });
});

document.addEventListener("focusin", ({ target }) => {
  if (target.id !== run.control) run.control = null;
});

// The second click of a double click would answer again, or answer whatever has come in its place.
document.addEventListener("click", (event) => {
  const form = event.target.closest("button, label, input[type=checkbox]")?.closest("form");
  if (event.detail > 1 && form?.getAttribute("method") === "post") event.preventDefault();
}, true);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const asking = target.closest("[data-dialog]");
  if (asking && !asking.closest("dialog")) opener = asking;
  if (asking) showDialog(asking.dataset.dialog).catch(complain);
  if (target.closest("[data-closes]")) target.closest("dialog").close();
});

function focusOn(...elements) {
  const panel = document.querySelector("[role=tabpanel]:not([hidden])");
  [...elements, panel].find((one) => one?.isConnected && one.offsetParent)?.focus({ preventScroll: true });
}

document.addEventListener("pointerdown", () => { isUndoNext = false; });
document.addEventListener("keydown", (event) => {
  if (undo.hidden || document.querySelector("dialog[open]")) return;
  const isTyping = event.target.matches("textarea, input:not([type=checkbox], [type=file])");
  const isTab = event.key === "Tab" && !event.shiftKey;
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping && !event.repeat) {
    undo.requestSubmit();
  } else if (isTab && isUndoNext) {
    [isUndoNext, beforeUndo] = [false, event.target];
    undo.querySelector("button").focus();
  } else if (isTab && undo.contains(event.target) && beforeUndo) {
    focusOn(beforeUndo);
    beforeUndo = null;
  } else return;
  event.preventDefault();
});

document.getElementById("status-close").onclick = () => tell("");
otherTabs.onmessage = () => refresh().catch(complain);
