"use strict";
const order = new Intl.Collator("en", { numeric: true });

function compare(a, b) {
  const [x, y] = [a, b].map((text) => Number(text.replace(/%$/, "")));
  return Number.isNaN(x + y) ? order.compare(a, b) : x - y;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keyed = [...body.rows].map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
  keyed.sort(([a], [b]) => !a - !b || sign * compare(a, b)); // empty cells go last
  body.append(...keyed.map(([, row]) => row));
}

for (const heading of document.querySelectorAll("table.sortable th")) {
  heading.tabIndex = 0;
  heading.onclick = () => sortBy(heading);
  heading.onkeydown = (event) => { if (event.key === "Enter") sortBy(heading); };
}

for (const box of document.querySelectorAll("input[data-searches]")) {
  const rows = [...document.getElementById(box.dataset.searches).tBodies[0].rows];
  const texts = rows.map((row) => [...row.cells].map((c) => c.textContent).join(" ").toLowerCase());
  box.oninput = () => {
    const words = box.value.toLowerCase().split(/\s+/);
    rows.forEach((row, i) => { row.hidden = !words.every((word) => texts[i].includes(word)); });
    box.nextElementSibling.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
}

const tip = document.getElementById("tip");
if (tip) {
  const lines = JSON.parse(document.getElementById("lines").textContent);
  document.onpointerover = ({ target, clientX, clientY }) => {
    tip.hidden = !target.matches(".map circle");
    if (tip.hidden) return;
    const [speaker, text] = lines[[...target.parentNode.children].indexOf(target)];
    tip.firstElementChild.textContent = `${speaker}:`;
    tip.lastElementChild.textContent = text;
    tip.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${Math.min(clientY + 16, innerHeight - tip.offsetHeight)}px`;
  };
}
