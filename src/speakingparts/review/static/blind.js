// Keeps every open tab in step with the blind check, also one in another browser.

import { refresh } from "./live.js";

const MILLISECONDS_BETWEEN_LOOKS = 1500;
const otherTabs = new BroadcastChannel("blind check");
let wasUnfinished;

function reload() {
  document.body.hidden = true;
  location.reload();
}

async function look() {
  const shown = document.querySelector("[data-stamp]");
  const state = await fetch("/check/state").then((response) => response.ok && response.json()).catch(() => null);
  if (!state) return;
  if (shown) {
    if (shown.dataset.stamp === state.stamp) return;
    if ("reloads" in shown.dataset || state.unfinished) reload();
    else refresh().catch(() => {});
  } else if (state.unfinished && wasUnfinished === false) {
    reload();
  }
  wasUnfinished = state.unfinished;
}

// A tab in the background is not given its looks on time, so the question tells it at once.
if (document.querySelector("[data-reloads]")) otherTabs.postMessage("");
otherTabs.onmessage = () => wasUnfinished === false && reload();
document.addEventListener("visibilitychange", look);
setInterval(() => document.hidden || look(), MILLISECONDS_BETWEEN_LOOKS);
look();
