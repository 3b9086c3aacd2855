"""The figures of the thesis."""

import math
from collections.abc import Mapping
from pathlib import Path

import networkx as nx
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from speakingparts.bechdel.network import character_network
from speakingparts.characters.casts.facts import Film
from speakingparts.errors import InputError, NotEnoughDataError
from speakingparts.files.folders import work_name
from speakingparts.model import Unreadable, Work
from speakingparts.model.tables import Table
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.report.style import GENDER_COLOURS, new_figure, notice, percent, shorten
from speakingparts.study.screenplays.layouts import indentation

_LABELS = {
    "S": "S, slug line",
    "N": "N, action",
    "D": "D, dialogue",
    "C": "C, cue",
    "M": "M, other",
}
_FAILURES = {
    "fails_t1": "T1: fewer than two named women",
    "fails_t2": "T2: they do not talk",
    "fails_t3": "T3: only about men",
}
_MOST_CHARACTERS = 24


def indentation_plot(path: Path, settings: ScreenplaySettings, films: Mapping[str, Film]) -> Figure:
    """Figure 3.2: how many lines have each indentation, and the labels that they got."""
    title = _title(work_name(path), films)
    try:
        lines = indentation(path, settings)
    except InputError as error:
        return notice(f"{title}: {error.reason}")
    if lines.empty:
        return notice(f"{title} is empty.")
    figure, axes = new_figure(6.5, 3.8)
    labels = lines["label"].map(_LABELS).rename("Label")
    sns.histplot(
        x=lines["indent"],
        hue=labels,
        hue_order=list(_LABELS.values()),
        multiple="stack",
        discrete=True,
        alpha=1,
        linewidth=0,
        ax=axes,
    )
    axes.set(xlabel="Indentation in spaces", ylabel="Lines", title=title)
    sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def network_plot(work: Work | Unreadable, films: Mapping[str, Film]) -> Figure:
    """Figure 3.5: the named characters on a ring, by gender and then by how much they speak."""
    title = _title(work.name, films)
    if isinstance(work, Unreadable):
        return notice(f"{title}: {work.reason}")
    graph = character_network(work)
    turns, genders = (nx.get_node_attributes(graph, key) for key in ("turns", "gender"))
    if not turns:
        return notice(f"{title} has no named speaker.")
    leads = sorted(turns, key=lambda name: -turns[name])[:_MOST_CHARACTERS]
    ring = sorted(leads, key=lambda name: genders[name])
    places = nx.circular_layout(ring) if len(ring) > 1 else {ring[0]: (1.0, 0.0)}
    shown = graph.subgraph(ring)

    figure, axes = new_figure(7, 7)
    widths = [0.6 * math.sqrt(count) for *_, count in shown.edges.data("conversations")]
    nx.draw_networkx_edges(shown, places, width=widths, edge_color="0.5", alpha=0.6, ax=axes)
    for name in ring:
        (x, y), size = places[name], 40 + 500 * turns[name] / turns[leads[0]]
        axes.scatter(x, y, size, [GENDER_COLOURS[genders[name]]], edgecolors="0.2", zorder=3)
        angle = math.degrees(math.atan2(y, x)) + (180 if x < 0 else 0)
        side = {"ha": "right" if x < 0 else "left", "va": "center", "rotation_mode": "anchor"}
        axes.text(1.12 * x, 1.12 * y, shorten(name, 16), rotation=angle, size=9, **side)
    present = dict.fromkeys(genders[name] for name in ring)
    key = [Patch(color=GENDER_COLOURS[gender], label=gender) for gender in present]
    axes.legend(handles=key, loc="upper left", frameon=False)
    cut = f": the {len(ring)} who speak most, of {len(turns)}" if len(ring) < len(turns) else ""
    axes.set(title=title + cut, xlim=(-1.75, 1.75), ylim=(-1.75, 1.75), aspect="equal")
    axes.set_axis_off()
    return figure


def decades_plot(failures: Table) -> Figure:
    """Figure 5.1: the share of films that fail at each test."""
    if isinstance(failures, NotEnoughDataError):
        return notice(str(failures))
    figure, axes = new_figure(7.5, 3.8)
    ticks = failures["decade"] + "\n(" + failures["films"].astype(str) + ")"
    shares = failures.assign(decade=ticks).rename(columns=_FAILURES)
    long = shares.melt("decade", list(_FAILURES.values()), "Fails at", "share")
    sns.histplot(
        long,
        x="decade",
        weights="share",
        hue="Fails at",
        multiple="stack",
        shrink=0.7,
        alpha=1,
        linewidth=0,
        ax=axes,
    )
    axes.yaxis.set_major_formatter(percent)
    axes.set(xlabel="Decade (films)", ylabel="Films that fail")
    sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def _title(work: str, films: Mapping[str, Film]) -> str:
    return films.get(work, Film()).title or work
