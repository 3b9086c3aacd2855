"""Draws the thesis's figures of screenplays, and ours."""

import math
from collections.abc import Mapping

import networkx as nx
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from speakingparts.bechdel.ties import character_network
from speakingparts.characters.casts.facts import Film
from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Unreadable, Work
from speakingparts.model.tables import Table
from speakingparts.report.papers import PUBLISHED
from speakingparts.report.style import GENDER_COLOURS, PALETTE, new_figure, notice, percent, shorten
from speakingparts.study.screenplays.layouts import ScriptLines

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
_SYSTEMS = {"published method": "The thesis's method, run here", "best": "Our method"}
_MOST_CHARACTERS = 24
# In characters: what fits on a line of an excerpt.
_MOST_INDENT, _EXCERPT_WIDTH = 50, 84


def excerpt_plot(lines: pd.DataFrame, work: str, films: Mapping[str, Film]) -> Figure:
    """Figures 3.1 and 3.4: a passage as it is laid out, with each parser's labels in the margin."""
    title = _title(work, films)
    if lines.empty:
        return notice(f"{title} has no such lines.")
    indents = (lines["indent"] - lines["indent"].min()).clip(upper=_MOST_INDENT)
    rows = ["Thesis's  Our", " parser  parser"]
    for line, indent in zip(lines.to_dict("records"), indents, strict=True):
        text = " " * indent + shorten(line["text"], _EXCERPT_WIDTH - indent)
        rows.append(f"    {line['published_method_label']}       {line['best_label']}   | {text}")
    figure, axes = new_figure(7.5, 0.5 + 0.18 * len(rows))
    axes.text(0, 1, "\n".join(rows), family="monospace", size=8.5, va="top", linespacing=1.4)
    axes.set_title(f"{title}, from line {lines['line'].iloc[0]}", loc="left")
    axes.set_axis_off()
    return figure


def indentation_plot(layout: ScriptLines, films: Mapping[str, Film]) -> Figure:
    """Figure 3.2: how many lines have each indentation, and the labels that they got."""
    title = _title(layout.work, films)
    if not layout.indents:
        return notice(f"{title} has no lines of text.")
    counts = pd.crosstab(np.array(layout.indents), np.array(list(layout.published)))
    figure, axes = new_figure(6.5, 3.8)
    bars = counts.reindex(columns=list(_LABELS), fill_value=0).rename(columns=_LABELS)
    _stack(axes, bars, width=1, legend="Label")
    axes.set(xlabel="Indentation in spaces", ylabel="Lines", title=title)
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
    shares = failures.set_index(ticks)[list(_FAILURES)].rename(columns=_FAILURES)
    _stack(axes, shares, width=0.7, legend="Fails at")
    axes.yaxis.set_major_formatter(percent)
    axes.set(xlabel="Decade (films)", ylabel="Films that fail")
    return figure


def causes_plot(causes: Table) -> Figure:
    """Each run of the table of causes with its interval, against what the thesis printed."""
    if isinstance(causes, NotEnoughDataError):
        return notice(str(causes))
    runs = causes[causes["source"] != PUBLISHED].dropna(subset="macro_f1").reset_index(drop=True)
    figure, axes = new_figure(9, 1.4 + 0.26 * len(runs))
    for colour, (cause, part) in zip(PALETTE, runs.groupby("cause", sort=False), strict=False):
        axes.hlines(part.index, part["low"].astype(float), part["high"].astype(float), colour)
        x = part["macro_f1"].astype(float)
        sns.scatterplot(x=x, y=part.index, color=colour, label=cause, legend=False, ax=axes)
    for printed in causes.loc[causes["source"] == PUBLISHED, "macro_f1"]:
        axes.axvline(float(printed), color="0.2", ls="--", label="Printed in the thesis")
    axes.set_yticks(runs.index, runs["run"] + " (" + runs["films"].astype(str) + ")")
    axes.set(
        xlabel="Macro-F1 of pass or fail", ylabel="", title="The thesis's method, run here (films)"
    )
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def confusion_plot(table: Table) -> Figure:
    """A matrix for each test by each method."""
    if isinstance(table, NotEnoughDataError):
        return notice(str(table))
    figure, _ = new_figure(9, 5, table["test"].nunique(), rows=table["system"].nunique())
    matrices = table[table["actual"] != "total"].groupby(["system", "test"], sort=False)
    for axes, ((system, test), rows) in zip(figure.axes, matrices, strict=True):
        counts = rows.set_index("actual")[["predicted_pass", "predicted_fail"]]
        counts.columns = counts.index
        sns.heatmap(counts, annot=True, fmt="d", cmap="Blues", vmin=0, cbar=False, lw=1, ax=axes)
        title = f"{_SYSTEMS[system]}\n{test}, {rows['total'].sum()} films"
        axes.set(title=title, xlabel="Predicted", ylabel="Viewers")
    return figure


def _stack(axes: Axes, heights: pd.DataFrame, width: float, legend: str) -> None:
    """Draw a bar for each row, with the first column on top."""
    bars = heights.melt(var_name=legend, ignore_index=False).reset_index(names="x")
    sns.histplot(
        bars, x="x", weights="value", hue=legend, multiple="stack", discrete=True, shrink=width,
        alpha=1, lw=0, ax=axes,
    )  # fmt: skip
    sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), frameon=False)


def _title(work: str, films: Mapping[str, Film]) -> str:
    return films.get(work, Film()).title or work
