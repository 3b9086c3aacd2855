"""Figures of who gets to speak, and of how many works pass."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from speakingparts.bechdel.series import ALL_SEASONS, UNKNOWN_SEASON, Series
from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Gender
from speakingparts.model.tables import Table
from speakingparts.report.style import GENDER_COLOURS, PALETTE, new_figure, notice, percent, shorten
from speakingparts.report.verdict_view import counted

_DOUBT: dict[str, Any] = {"color": "0.78", "zorder": 1}
_MOST_SERIES = 4
_MOST_CHARACTERS = 12
# With more seasons than this, there is no room for a number in each cell and bar.
_MOST_LABELLED_SEASONS = 16
_LEAST_LABELLED_SHARE = 0.06


def seasons_plot(trend: Table) -> Figure:
    """The share of episodes that pass in each season, for women and for men."""
    if isinstance(trend, NotEnoughDataError):
        return notice(str(trend))
    if (trend["season"] == UNKNOWN_SEASON).all():
        return notice("Needs the seasons of the episodes.")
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
            label = f"How far the {counted(in_doubt, 'episode')} in doubt could move it"
            axes.bar(x, heights, 0.3, seasons["doubt_low"], label=label, **_DOUBT)
        axes.set(xlabel="Season", ylabel="Episodes that pass", ylim=(-0.03, 1.03))
        axes.set_title(shorten(name, 40) if len(series) > 1 else "")
        axes.yaxis.set_major_formatter(percent)
    handles = figure.axes[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper center", ncols=2, frameon=False)
    return figure


def shares_plot(series: Sequence[Series]) -> Figure:
    """Each gender's share of the words, and the leads', by season and over the whole series."""
    if not series:
        return notice("Needs transcripts.")
    shown = series[:_MOST_SERIES]
    figure, _ = new_figure(11, 0.4 + 3.8 * len(shown), columns=2, rows=len(shown))
    for one, left, right in zip(shown, figure.axes[::2], figure.axes[1::2], strict=True):
        seasons = [*one.seasons, ALL_SEASONS] if len(one.seasons) > 1 else [ALL_SEASONS]
        _draw_genders(left, one, seasons)
        _draw_leads(right, one, seasons)
        left.set_xlabel("Season")
        right.set_xlabel("Season")
        left.set_title(shorten(one.name, 40) if len(shown) > 1 else "")
    drawn = [g for g in Gender if any(row.gender == g for one in shown for row in one.genders())]
    key = [Patch(color=GENDER_COLOURS[gender], label=gender.value) for gender in drawn]
    figure.legend(handles=key, loc="outside upper left", ncols=4, frameon=False)
    return figure


def _draw_genders(axes: Any, series: Series, seasons: Sequence[str]) -> None:
    rows = [
        (_tick(s), row.gender, row.share_of_words) for s in seasons for row in series.genders(s)
    ]
    if not any(share for *_, share in rows):
        return
    sns.histplot(
        pd.DataFrame(rows, columns=["season", "gender", "share"]), x="season", weights="share",
        hue="gender", hue_order=list(reversed(Gender)), palette=GENDER_COLOURS, multiple="stack",
        shrink=0.8, alpha=1, legend=False, ax=axes,
    )  # fmt: skip
    for bars in axes.containers if len(seasons) <= _MOST_LABELLED_SEASONS else ():
        labels = [f"{h:.0%}" if h >= _LEAST_LABELLED_SHARE else "" for h in bars.datavalues]
        axes.bar_label(bars, labels, label_type="center", size=8)
    axes.set(ylabel="Share of the words", ylim=(0, 1))
    axes.yaxis.set_major_formatter(percent)


def _draw_leads(axes: Any, series: Series, seasons: Sequence[str]) -> None:
    leads = [row.character for row in series.speakers() if row.character][:_MOST_CHARACTERS]
    if not leads:
        return
    shares = {
        _tick(s): {r.character: r.share_of_words for r in series.speakers(s)} for s in seasons
    }
    grid = 100 * pd.DataFrame(shares).reindex(leads)  # a season without the lead stays blank
    sns.heatmap(
        grid, annot=len(seasons) <= _MOST_LABELLED_SEASONS, fmt=".1f", cmap="Greys",
        annot_kws={"size": 8, "color": "0.1"},
        vmin=0, vmax=1.9 * grid.max(axis=None), cbar=False, xticklabels=True,
        yticklabels=[shorten(lead, 20) for lead in leads], ax=axes,
    )  # fmt: skip
    axes.tick_params(rotation=0)
    axes.set_title("Each lead's share of the words (%)")


def _tick(season: str) -> str:
    return season.replace("unknown", "?")
