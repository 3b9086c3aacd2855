// Moving about in the text: links into it, the lists of places, and the search.

const text = document.getElementById("text");
// A common word in a long novel is found thousands of times. All are counted, and these are marked.
const MOST_MARKED = 2000;

// A narrow window has the text under the verdict, which has to be seen first.
const isBeside = () => getComputedStyle(text).overflowY === "auto";
const links = () => [...document.querySelectorAll("a[href^='#p']")];

// The id of the paragraph that is marked, and the paragraph that is still being scrolled to.
let here = "", settling = null;

function markHere() {
  text.querySelector(".here")?.classList.remove("here");
  document.getElementById(here)?.classList.add("here");
}

function show(paragraph, { focus = true } = {}) {
  if (!paragraph) return;
  here = paragraph.id;
  markHere();
  paragraph.scrollIntoView({ block: "start" });
  // The parts around it are laid out only as they come into view, which can move it.
  settling = paragraph;
  requestAnimationFrame(() => requestAnimationFrame(() => settling?.scrollIntoView({ block: "start" })));
  if (!focus) return;
  paragraph.tabIndex = -1;
  paragraph.focus({ preventScroll: true });
}

// What looks alike on the screen is alike to the search. A line may have broken after a hyphen.
const DASH = "\\p{Pd}\\u2212", QUOTE = "'’‘‚‛ʼ`´′\"“”„«»‹›";
const LOOKS_LIKE = [`\\s*[${DASH}][${DASH}\\s]*`, `[${QUOTE}]+`, "…|\\.(?: ?\\.){2}", "\\s+"];
const PIECE = new RegExp(`${LOOKS_LIKE.map((one) => `(${one})`).join("|")}|.`, "gu");
const UNSEEN = "[\\u00ad\\u200b-\\u200d\\u2060]*";

export function patternOf(words) {
  const pieces = [...words.normalize("NFC").matchAll(PIECE)].map(([piece, ...kinds]) => {
    const kind = kinds.findIndex(Boolean);
    return kind < 0 ? piece.replace(/[.*+?^${}()|[\]\\]/, "\\$&") : `(?:${LOOKS_LIKE[kind]})`;
  });
  return new RegExp(pieces.join(UNSEEN), "giu");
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
    // A step of history, so that Back returns to the link and does not leave the work.
    const from = { place: here, link: links().indexOf(link) };
    history.replaceState({ ...history.state, from }, "");
    history.pushState({ tab: history.state.tab }, "", link.getAttribute("href"));
    show(document.getElementById(location.hash.slice(1)));
  });
  addEventListener("popstate", ({ state }) => {
    settling = null; // or a late frame would scroll away from the link
    const place = state?.from ? isBeside() && state.from.place : location.hash.startsWith("#p") && location.hash.slice(1);
    if (place) show(document.getElementById(place), { focus: false });
    if (state?.from) links()[state.from.link]?.focus();
  });
  // An edit replaces parts of the text, and the mark would go with them.
  document.addEventListener("refreshed", markHere);
  // Once the deciding exchange is dismissed, the text moves on to the next.
  let deciding = text.dataset.start;
  document.addEventListener("refreshed", () => {
    const now = document.querySelector("[data-deciding]")?.dataset.deciding;
    const isJudging = document.activeElement.closest("#exchanges, #questions, .opens, .part[tabindex]:focus");
    if (now && now !== deciding && isJudging && isBeside()) show(document.getElementById(now), { focus: false });
    deciding = now;
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-jumps]")) show(document.getElementById(target.value), { focus: false });
  });
  const start = location.hash.startsWith("#p") ? location.hash.slice(1) : isBeside() && text.dataset.start;
  if (start) show(document.getElementById(start), { focus: false });
}
