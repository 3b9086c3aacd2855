"""Figures of how many works pass."""

from typing import Any

import seaborn as sns
from matplotlib.figure import Figure

from speakingparts.errors import NotEnoughDataError
from speakingparts.model.tables import Table
from speakingparts.report.held_out_figures import dot_plot
from speakingparts.report.style import PALETTE, new_figure, notice, percent, shorten

_MOST_GROUPS = 14
_MOST_SERIES = 4
_DOUBT: dict[str, Any] = {"color": "0.78", "zorder": 1}


def pass_rates_plot(rates: Table) -> Figure:
    """The pass rate of the largest groups of each column."""
    if isinstance(rates, NotEnoughDataError):
        return notice(str(rates))
    shown = rates[rates.groupby("by")["works"].rank("first", ascending=False) <= _MOST_GROUPS]
    names = (shown["by"] + ": " + shown["group"]).replace("all: all", "All works")
    rows = names.map(lambda name: shorten(name, 34)) + " (" + shown["works"].astype(str) + ")"
    points = shown.assign(row=rows, series="", value=shown["pass_rate"])
    figure = dot_plot(points, "Works that pass (Wilson's 95% interval)", chance=None)
    (axes,) = figure.axes
    axes.set_xlim(-0.02, 1.02)
    if shown["doubtful"].any():
        widths = shown["doubt_high"] - shown["doubt_low"]
        label = _doubt_label(rates["doubtful"].iloc[0], "work")
        axes.barh(range(len(shown)), widths, 0.6, shown["doubt_low"], label=label, **_DOUBT)
        figure.legend(loc="outside upper center", frameon=False)
    return figure


def seasons_plot(trend: Table) -> Figure:
    """The share of episodes that pass in each season, for women and for men."""
    if isinstance(trend, NotEnoughDataError):
        return notice(str(trend))
    series = list(trend.groupby("work", sort=False))[:_MOST_SERIES]
    in_doubt = sum(seasons["doubtful"].sum() for _, seasons in series)
    figure, _ = new_figure(2 + 4.5 * len(series), 3.8, len(series))
    for axes, (name, seasons) in zip(figure.axes, series, strict=True):
        x, rate = seasons["season"], seasons["pass_rate"]
        spread = (rate - seasons["low"]).clip(0), (seasons["high"] - rate).clip(0)
        women, men = "Women, with 95% interval", "Men, the mirrored test"
        line = {"x": x, "estimator": None, "sort": False, "legend": False, "ax": axes}
        sns.lineplot(y=rate, color=PALETTE[1], marker="o", label=women, **line)
        axes.errorbar(x, rate, spread, fmt="none", capsize=3, c=PALETTE[1])
        mirrored = seasons["mirrored_pass_rate"].astype(float)
        sns.lineplot(y=mirrored, color=PALETTE[0], marker="s", ls="--", label=men, **line)
        if in_doubt:
            heights = seasons["doubt_high"] - seasons["doubt_low"]
            label = _doubt_label(in_doubt, "episode")
            axes.bar(x, heights, 0.3, seasons["doubt_low"], label=label, **_DOUBT)
        axes.set(xlabel="Season", ylabel="Episodes that pass", ylim=(-0.03, 1.03))
        axes.set_title(shorten(name, 40) if len(series) > 1 else "")
        axes.yaxis.set_major_formatter(percent)
    handles = figure.axes[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper center", ncols=2, frameon=False)
    return figure


def _doubt_label(count: int, noun: str) -> str:
    return f"How far the {count} {noun}{'' if count == 1 else 's'} in doubt could move it"
