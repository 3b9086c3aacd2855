// The bar at the foot of the window, which says what just happened.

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

document.getElementById("status-close").onclick = () => tell("");
