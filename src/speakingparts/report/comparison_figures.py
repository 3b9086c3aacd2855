"""Figures of the measures by group, at a journal's page width, and legible without colour."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from speakingparts.bechdel.comparison import (
    LEAST_WORKS,
    Comparison,
    Difference,
    GroupMeasure,
    WorkGroup,
)
from speakingparts.bechdel.measures import LABELS, WORDS, label_of
from speakingparts.report.catalogue import exhibits
from speakingparts.report.style import new_figure, notice, percent, shorten

_WIDTH = 7.2  # inches
_ROW = 0.27
_MOST_GROUPS = 20
_INK, _BOUNDS, _WORK = "#16324f", "#f3cf94", "0.55"
_PANELS = (
    *("womens_share_of_lines", "womens_share_of_speakers", "womens_share_of_known_speakers"),
    *("woman_leads", "balanced_cast", "pass_rate"),
    *("womens_centrality", "mens_centrality", "womens_talk_with_women"),
)
_PANELS_ACROSS = 3


def comparison_figures(comparison: Comparison) -> dict[str, Figure]:
    """Return each figure of the group `measures`."""
    if not comparison.whole.units:
        names = (one.name for one in exhibits("measures") if one.figure)
        return {name: notice("Needs a work that can be read.") for name in names}
    return {
        "words_plot": _words_plot(comparison),
        "measures_plot": _measures_plot(comparison),
        "differences_plot": _differences_plot(comparison),
        "traits_plot": _traits_plot(comparison),
    }


def pass_rates_plot(comparison: Comparison) -> Figure:
    """The share that pass, in the largest groups."""
    if not comparison.whole.units:
        return notice("Needs a work that can be read.")
    figure, axes, groups = _by_group(comparison)
    _draw_estimates(axes, [group.measures["pass_rate"] for group in groups])
    axes.set(
        xlabel=f"{comparison.noun.capitalize()} that pass the Bechdel test", xlim=(-0.02, 1.02)
    )
    return _with_legend(figure)


def _words_plot(comparison: Comparison) -> Figure:
    figure, axes, groups = _by_group(
        comparison, row_height=_ROW * (1.4 if comparison.groups else 4)
    )
    jitter = np.random.default_rng(0)
    for row, group in enumerate(groups):
        shares = np.array([unit.parts[WORDS].shares()[0] for unit in group.units], dtype=float)
        heights = row + jitter.uniform(-0.36, 0.36, len(shares))
        label = f"One {comparison.noun.replace('s and', ' or').removesuffix('s')}"
        axes.scatter(shares, heights, 5, _WORK, alpha=0.5, lw=0, zorder=2, label=label)
    _draw_estimates(axes, [group.measures[WORDS] for group in groups])
    axes.axvline(0.5, color="0.3", lw=0.7, ls="--", zorder=1)
    axes.set(xlabel=LABELS[WORDS], xlim=(-0.01, 1.01))
    return _with_legend(figure)


def _measures_plot(comparison: Comparison) -> Figure:
    """A panel for each measure. Without groups, one panel has them all."""
    if not comparison.groups:
        return _list_plot([comparison.whole.measures[key] for key in LABELS], "")
    groups, down = _shown_groups(comparison), len(_PANELS) // _PANELS_ACROSS
    height = 0.5 + down * (0.65 + 0.6 * _ROW * len(groups))
    figure, _ = new_figure(_WIDTH, height, _PANELS_ACROSS, down)
    for number, (axes, key) in enumerate(zip(figure.axes, _PANELS, strict=True)):
        _name_groups(axes, comparison, groups)
        _draw_estimates(axes, [group.measures[key] for group in groups])
        axes.set_title(textwrap.fill(LABELS[key], 21), size=9)
        axes.set_xlim(-0.02 * axes.get_xlim()[1], min(axes.get_xlim()[1], 1.03))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        axes.tick_params(labelleft=number % _PANELS_ACROSS == 0, labelsize=8)
    pair = [figure.axes[_PANELS.index(f"{who}_centrality")] for who in ("womens", "mens")]
    widest = max((axes.get_xlim() for axes in pair), key=max)
    for axes in pair:
        axes.set_xlim(widest)
    return _with_legend(figure)


def _differences_plot(comparison: Comparison) -> Figure:
    """Every measure if there is one pair of groups, and otherwise one measure for every pair."""
    if not comparison.tested:
        return notice(f"Needs two groups of {LEAST_WORKS} {comparison.noun} or more.")
    first = comparison.tested[0]
    if all(one[:3] == first[:3] for one in comparison.tested):
        pair = f"{shorten(first.group_a, 30)} less {shorten(first.group_b, 30)}"
        rows = [one for one in comparison.tested if one.measure in LABELS]
        figure = _list_plot(rows, f"{pair}, in percentage points")
        figure.axes[0].axvline(0, color="0.3", lw=0.7, ls="--", zorder=1)
        figure.axes[0].xaxis.set_major_formatter(
            lambda x, _: f"{round(100 * x, 6) + 0:g}".replace("-", "−")
        )
        return figure
    shown = {
        by: [one.name for one in comparison.largest(by, _MOST_GROUPS) if one.has_intervals]
        for by in dict.fromkeys(one.by for one in comparison.tested)
    }
    heights = [1.2 + _ROW * len(names) for names in shown.values()]
    figure, _ = new_figure(_WIDTH, sum(heights), rows=len(shown), heights=heights)
    for axes, (by, names) in zip(figure.axes, shown.items(), strict=True):
        pairs = [one for one in comparison.tested if (one.by, one.measure) == (by, WORDS)]
        _draw_pairs(axes, names, pairs)
        axes.set_title(
            f"{LABELS[WORDS]} by {shorten(by, 24)}: the row less the column, in points\n"
            "* The 95% interval leaves out zero",
            size=9,
        )
    return figure


def _draw_pairs(axes: Any, names: Sequence[str], pairs: Sequence[Difference]) -> None:
    points = pd.DataFrame(np.nan, index=names[:-1], columns=names[1:])
    texts = pd.DataFrame("", index=points.index, columns=points.columns)
    for one in pairs:
        if one.group_a in points.index and one.group_b in points.columns:
            points.loc[one.group_a, one.group_b] = 100 * one.difference
            shown = (
                f"{100 * one.difference:.1f}" if len(names) < 12 else round(100 * one.difference)
            )
            texts.loc[one.group_a, one.group_b] = f"{shown}{'*' * one.is_clear}".replace("-", "−")
    reach = 2.4 * np.nanmax(points.abs().to_numpy(), initial=1)
    sns.heatmap(
        points, annot=texts, fmt="", annot_kws={"size": 8}, cmap="PuOr_r", vmin=-reach, vmax=reach,
        cbar=False, lw=0.5, ax=axes, xticklabels=[shorten(name, 24) for name in names[1:]],
        yticklabels=[shorten(name, 24) for name in names[:-1]],
    )  # fmt: skip
    axes.tick_params(length=0, labelrotation=0)
    if sum(map(len, names)) > 55:
        axes.set_xticklabels(axes.get_xticklabels(), rotation=35, ha="right")


def _traits_plot(comparison: Comparison) -> Figure:
    rows = comparison.whole.measures.values()
    shown = [row for row in rows if row.measure.startswith("share_of_words: ")][: 2 * _MOST_GROUPS]
    if not shown:
        return notice("Needs a characters table with a column of your own.")
    return _list_plot(shown, "Share of words")


def _list_plot(rows: Sequence[GroupMeasure | Difference], label: str) -> Figure:
    """A row for each measure."""
    figure, axes = new_figure(_WIDTH, 1.1 + _ROW * len(rows))
    _name_rows(axes, [shorten(label_of(row.measure).split(": ", 1)[-1], 44) for row in rows])
    _draw_estimates(axes, rows)
    axes.set_xlabel(label)
    return _with_legend(figure)


def _shown_groups(comparison: Comparison) -> list[WorkGroup]:
    each = max(_MOST_GROUPS // max(len(comparison.groups), 1), 2)
    return [
        comparison.whole,
        *(g for by in comparison.groups for g in comparison.largest(by, each)),
    ]


def _by_group(
    comparison: Comparison, row_height: float = _ROW
) -> tuple[Figure, Any, list[WorkGroup]]:
    groups = _shown_groups(comparison)
    figure, axes = new_figure(_WIDTH, 1.2 + row_height * len(groups))
    _name_groups(axes, comparison, groups)
    return figure, axes, groups


def _name_groups(axes: Any, comparison: Comparison, groups: Sequence[WorkGroup]) -> None:
    _name_rows(
        axes, [f"{shorten(comparison.title_of(g), 32)} (n = {len(g.units):,})" for g in groups]
    )
    for row in range(1, len(groups)):
        if groups[row].by != groups[row - 1].by:
            axes.axhline(row - 0.5, color="0.8", lw=0.6)


def _name_rows(axes: Any, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params("y", length=0)
    axes.grid(axis="x", color="0.92", lw=0.6)
    axes.spines.left.set_visible(False)


def _draw_estimates(axes: Any, rows: Sequence[GroupMeasure | Difference]) -> None:
    """Draw each value with its interval, over a bar for its bounds."""
    axes.use_sticky_edges = False
    for place, row in enumerate(rows):
        value = row.difference if isinstance(row, Difference) else row.value
        if value is None or row.least is None or row.most is None:
            continue
        if row.most > row.least:
            label = "Bounds, given what is unknown"
            axes.barh(place, row.most - row.least, 0.5, row.least, color=_BOUNDS, lw=0, label=label)
        style = {"color": _INK, "marker": "o", "ms": 4, "zorder": 3}
        if row.low is None or row.high is None:
            axes.plot(value, place, mfc="white", ls="", label="Too few for an interval", **style)
        else:
            spread = [[max(value - row.low, 0)], [max(row.high - value, 0)]]
            label = "Estimate and 95% interval"
            axes.errorbar(value, place, xerr=spread, ls="", lw=1.2, label=label, **style)
    axes.xaxis.set_major_formatter(percent)


def _with_legend(figure: Figure) -> Figure:
    drawn = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    keys = {label: handle for entries in drawn for handle, label in entries}
    figure.legend(
        keys.values(), keys, loc="outside upper right", ncols=4, frameon=False, fontsize=8,
        columnspacing=1, handletextpad=0.4,
    )  # fmt: skip
    return figure
