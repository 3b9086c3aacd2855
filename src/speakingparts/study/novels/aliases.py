"""The alias graph before and after pruning (thesis, Figure 4.1)."""

import math
from collections import Counter

import pandas as pd
from matplotlib.figure import Figure

from speakingparts.attribution.alias_graph import alias_graph
from speakingparts.characters.names.parts import PersonName, parse_name, tidy_name
from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.style import PALETTE, new_figure, notice, shorten
from speakingparts.study.novels.traces import Trace

_MOST_NAMES = 10
_PANELS = ("After step 4: names that could be one character", "After step 7: pruned")


def alias_edges(title: str, trace: Trace | None) -> Table:
    """Return every edge after step 4, those of the commonest names first, and whether it is kept.

    A name that step 7 removes has no character.
    """
    if trace is None:
        return NotEnoughDataError(f"{title} could not be read as a novel.")
    graph = alias_graph(trace.book, trace.annotations)
    written: dict[PersonName, str] = {}
    for span in trace.annotations.names:
        name = span.of(trace.book.text)
        written.setdefault(parse_name(name), tidy_name(name))
    character = {name: written[group[0]] for group in graph.groups for name in group}
    kept = set(map(frozenset, graph.kept))
    edges = {frozenset(edge): edge for edge in graph.edges if edge[0] != edge[1]}
    if not edges:
        return NotEnoughDataError(f"No two names in {title} could be one character's.")

    def uses(edge: tuple[PersonName, PersonName]) -> int:
        return graph.counts[edge[0]] * graph.counts[edge[1]]

    return pd.DataFrame(
        {
            "title": title,
            "name_a": written[a],
            "name_b": written[b],
            "kept": frozenset((a, b)) in kept,
            "character_a": character.get(a, ""),
            "character_b": character.get(b, ""),
        }
        for a, b in sorted(edges.values(), key=uses, reverse=True)
    )


def alias_plot(edges: Table) -> Figure:
    """Draw the names around the one that loses most edges, in a colour for each character."""
    if isinstance(edges, NotEnoughDataError):
        return notice(str(edges))
    pairs = list(zip(edges["name_a"], edges["name_b"], edges["kept"], strict=True))
    character = dict(zip(edges["name_a"], edges["character_a"], strict=True))
    character |= dict(zip(edges["name_b"], edges["character_b"], strict=True))
    ring = sorted(_names_shown(pairs), key=lambda name: (character[name], name))
    angles = {name: 2 * math.pi * (i + 0.25) / len(ring) for i, name in enumerate(ring)}
    places = {name: (math.cos(angle), math.sin(angle)) for name, angle in angles.items()}
    colours = dict(zip(dict.fromkeys(map(character.get, ring)), PALETTE, strict=False))

    figure, panels = new_figure(10, 3.8, columns=2)
    for axes, heading, is_pruned in zip(panels, _PANELS, (False, True), strict=True):
        for a, b, is_kept in pairs:
            if a in places and b in places and (is_kept or not is_pruned):
                line = {"color": "0.3", "ls": "-"} if is_kept else {"color": "0.6", "ls": "--"}
                axes.plot(*zip(places[a], places[b], strict=True), **line)
        for name, (x, y) in places.items():
            if character[name] or not is_pruned:
                colour = colours[character[name]] if is_pruned else "0.8"
                axes.plot(x, y, "o", ms=10, color=colour, mec="0.2")
                side = "left" if x > 0 else "right"
                axes.text(1.14 * x, 1.14 * y, shorten(name, 22), ha=side, va="center", size=9)
        axes.set(title=heading, xlim=(-2.3, 2.3), ylim=(-1.4, 1.4), aspect="equal")
        axes.set_axis_off()
    figure.suptitle(shorten(edges["title"].iloc[0], 80))
    return figure


def _names_shown(pairs: list[tuple[str, str, bool]]) -> list[str]:
    """Spread out from that name, along the edges of the commonest names first."""
    lost = Counter(name for a, b, is_kept in pairs if not is_kept for name in (a, b))
    names = [lost.most_common(1)[0][0] if lost else pairs[0][0]]
    while len(names) < _MOST_NAMES:
        leaving = (b if a in names else a for a, b, _ in pairs if (a in names) != (b in names))
        if (name := next(leaving, None)) is None:
            break
        names.append(name)
    return names
