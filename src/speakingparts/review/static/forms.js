// Forms are sent as JSON. The answer is a page to go to, or a message and a refresh of this one.

import { ask, refresh, showDialog, touch } from "./live.js";
import { complain, tell } from "./status.js";

const otherTabs = new BroadcastChannel("changes");
// One at a time, so that quick answers are saved in the order in which they were given.
let queue = Promise.resolve();

async function send(url, fields) {
  const headers = { "Content-Type": "application/json", Accept: "application/json" };
  const answer = await (await ask(url, { method: "POST", headers, body: JSON.stringify(fields) })).json();
  if (answer.go) return answer.go === location.pathname ? location.reload() : location.assign(answer.go);
  otherTabs.postMessage("");
  document.getElementById("dialog").close();
  tell(answer.message, answer);
  refresh().catch(complain);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const data = new FormData(form, event.submitter);
  const fields = Object.fromEntries(data);
  if (data.has("lines")) fields.lines = data.getAll("lines");
  touch(form);
  if (form.dataset.busy) tell(form.dataset.busy);
  queue = queue.then(() => send(form.getAttribute("action"), fields)).catch((error) => {
    if (!form.closest("dialog")) form.reset();
    complain(error);
  });
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (opener) showDialog(opener.dataset.dialog).catch(complain);
  if (target.closest("[data-closes]")) target.closest("dialog").close();
});

otherTabs.onmessage = () => refresh().catch(complain);
