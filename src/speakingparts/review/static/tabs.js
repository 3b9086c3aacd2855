// Tabs as the ARIA practices describe them, and the box that narrows a list.

const tabs = [...document.querySelectorAll("[role=tab]")];

function choose(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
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

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-tab]");
  if (link) choose(document.getElementById(link.dataset.tab));
});

for (const box of document.querySelectorAll("input[data-narrows]")) {
  const narrow = () => {
    const sought = box.value.trim().toLowerCase();
    for (const item of document.querySelectorAll(`#${box.dataset.narrows} [data-names]`)) {
      item.hidden = !item.dataset.names.toLowerCase().includes(sought);
    }
  };
  box.oninput = narrow;
  document.addEventListener("refreshed", narrow);
}
