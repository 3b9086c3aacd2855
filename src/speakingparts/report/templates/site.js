"use strict";
const order = new Intl.Collator("en", { numeric: true });

function compare(a, b) {
  const [x, y] = [a, b].map((text) => Number(text.replace(/%$/, "")));
  return Number.isNaN(x + y) ? order.compare(a, b) : x - y;
}

// Opened from disk, a page is built anew on the way back. So the tab remembers how a list was left.
function recall(key) {
  try { return JSON.parse(sessionStorage.getItem(`${location.pathname}#${key}`)); } catch { return null; }
}

function remember(key, value) {
  try { sessionStorage.setItem(`${location.pathname}#${key}`, JSON.stringify(value)); } catch { /* storage is off */ }
}

function sortBy(heading, sign) {
  const body = heading.closest("table").tBodies[0];
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keyed = [...body.rows].map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
  keyed.sort(([a], [b]) => !a - !b || sign * compare(a, b)); // empty cells go last
  body.append(...keyed.map(([, row]) => row));
}

document.querySelectorAll("table.sortable").forEach((table, number) => {
  const headings = [...table.tHead.rows[0].cells];
  // Each sort breaks its ties by those before it, so all of them are kept.
  let sorts = (recall(`sorts-${number}`) ?? []).filter(([column]) => column < headings.length);
  for (const [column, sign] of sorts) sortBy(headings[column], sign);
  headings.forEach((heading, column) => {
    heading.tabIndex = 0;
    heading.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      sortBy(heading, sign);
      sorts = [...sorts.filter(([other]) => other !== column), [column, sign]];
      remember(`sorts-${number}`, sorts);
    };
    heading.onkeydown = (event) => { if (event.key === "Enter") heading.click(); };
  });
});

for (const box of document.querySelectorAll("input[data-searches]")) {
  const table = document.getElementById(box.dataset.searches);
  const [seasons, count] = ["select", "output"].map((tag) => box.parentElement.querySelector(tag));
  const rows = [...table.tBodies[0].rows];
  const texts = rows.map((row) => [...row.cells].map((c) => c.textContent).join(" ").toLowerCase());
  const filter = () => {
    const [words, season] = [box.value.toLowerCase().split(/\s+/), seasons?.value ?? ""];
    rows.forEach((row, i) => {
      row.hidden = (season && row.dataset.season !== season) || !words.every((word) => texts[i].includes(word));
    });
    count.value = box.value || season ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
  };
  const keep = () => remember(table.id, { search: box.value, season: seasons?.value, top: table.parentElement.scrollTop });
  const left = recall(table.id);
  if (left) {
    box.value = left.search;
    if ([...(seasons?.options ?? [])].some(({ value }) => value === left.season)) seasons.value = left.season;
    filter();
    table.parentElement.scrollTop = left.top;
  }
  box.parentElement.oninput = () => { filter(); keep(); };
  addEventListener("pagehide", keep);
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
