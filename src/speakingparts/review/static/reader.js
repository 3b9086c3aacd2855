// Moving about in the text: links into it, the lists of places, and the search.

const text = document.getElementById("text");
// A common word in a long novel is found thousands of times. All are counted, and these are marked.
const MOST_MARKED = 2000;

function show(paragraph, { focus = true } = {}) {
  if (!paragraph) return;
  text.querySelector(".here")?.classList.remove("here");
  paragraph.classList.add("here");
  paragraph.scrollIntoView({ block: "start" });
  // The parts around it are laid out only as they come into view, which can move it.
  requestAnimationFrame(() => requestAnimationFrame(() => paragraph.scrollIntoView({ block: "start" })));
  if (!focus) return;
  paragraph.tabIndex = -1;
  paragraph.focus({ preventScroll: true });
}

function patternOf(words) {
  const escaped = words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const loose = escaped.replace(/\s+/g, "\\s+").replace(/['’‘]/g, "['’‘]").replace(/["“”]/g, '["“”]');
  return new RegExp(loose, "giu");
}

function rangeOf({ block, start, end }) {
  const range = new Range();
  const nodes = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let node, at = 0; at < end && (node = nodes.nextNode()); at += node.length) {
    if (at <= start) range.setStart(node, Math.min(start - at, node.length));
    range.setEnd(node, Math.min(end - at, node.length));
  }
  return range;
}

function mark(name, matches) {
  if (CSS.highlights) CSS.highlights.set(name, new Highlight(...matches.map(rangeOf)));
}

function setUpSearch(form) {
  const box = form.elements.words, count = form.querySelector("output");
  let matches = [], current = -1, timer = null;

  function find() {
    clearTimeout(timer);
    timer = null;
    const words = box.value.trim();
    const pattern = patternOf(words);
    matches = [];
    for (const block of words ? text.querySelectorAll(".words, .speaker b") : []) {
      for (const found of block.textContent.matchAll(pattern)) {
        matches.push({ block, start: found.index, end: found.index + found[0].length });
      }
    }
    current = -1;
    count.value = words ? `${matches.length || "None"} found` : "";
    mark("found", matches.slice(0, MOST_MARKED));
    mark("current", []);
  }

  function step(by) {
    if (timer) find();
    if (!matches.length) return;
    current = (Math.max(current, by < 0 ? 0 : -1) + by + matches.length) % matches.length;
    count.value = `${current + 1} of ${matches.length}`;
    mark("current", [matches[current]]);
    show(matches[current].block.closest(".paragraph"), { focus: false });
  }

  box.oninput = () => { clearTimeout(timer); timer = setTimeout(find, 200); };
  form.onsubmit = (event) => { event.preventDefault(); step(Number(event.submitter?.value ?? 1)); };
  document.addEventListener("refreshed", () => matches.some(({ block }) => !block.isConnected) && find());
}

if (text) {
  setUpSearch(document.getElementById("search"));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#p']");
    if (!link) return;
    event.preventDefault();
    show(document.getElementById(link.getAttribute("href").slice(1)));
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-jumps]")) show(document.getElementById(target.value), { focus: false });
  });
  // A narrow window has the text under the verdict, which has to be seen first.
  const isBeside = getComputedStyle(text).overflowY === "auto";
  const start = location.hash.startsWith("#p") ? location.hash.slice(1) : isBeside && text.dataset.start;
  if (start) show(document.getElementById(start), { focus: false });
}
