"""The figure of who gets to speak in a series."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure

from speakingparts.bechdel.series import ALL_SEASONS, Series
from speakingparts.model import Gender
from speakingparts.report.style import GENDER_COLOURS, new_figure, notice, percent, shorten

_MOST_SERIES = 4
_MOST_CHARACTERS = 12
# With more seasons than this, there is no room for a number in each cell and bar.
_MOST_LABELLED_SEASONS = 16
_LEAST_LABELLED_SHARE = 0.06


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
        for axes in (left, right):
            labels = [season.replace("unknown", "?") for season in seasons]
            axes.set_xticks(range(len(seasons)), labels)
            axes.set_xlabel("Season")
        left.set_title(shorten(one.name, 40) if len(shown) > 1 else "")
    key = {bars.get_label(): bars for axes in figure.axes for bars in axes.containers}
    figure.legend(handles=list(key.values()), loc="outside upper left", ncols=4, frameon=False)
    return figure


def _draw_genders(axes: Any, series: Series, seasons: Sequence[str]) -> None:
    shares = [{row.gender: row.share_of_words for row in series.genders(s)} for s in seasons]
    below = [0.0] * len(seasons)
    for gender in Gender:
        heights = [season.get(gender, 0) for season in shares]
        if not any(heights):
            continue
        style = {"color": GENDER_COLOURS[gender], "label": gender.value}
        bars = axes.bar(range(len(seasons)), heights, bottom=below, **style)
        if len(seasons) <= _MOST_LABELLED_SEASONS:
            labels = [f"{h:.0%}" if h >= _LEAST_LABELLED_SHARE else "" for h in heights]
            axes.bar_label(bars, labels, label_type="center", size=8)
        below = [low + height for low, height in zip(below, heights, strict=True)]
    axes.set(ylabel="Share of the words", ylim=(0, 1))
    axes.yaxis.set_major_formatter(percent)


def _draw_leads(axes: Any, series: Series, seasons: Sequence[str]) -> None:
    leads = [row.character for row in series.speakers() if row.character][:_MOST_CHARACTERS]
    if not leads:
        return
    shares = [{row.character: row.share_of_words for row in series.speakers(s)} for s in seasons]
    grid = [[season.get(lead, 0) for season in shares] for lead in leads]
    most = max(map(max, grid)) or 1
    # The scale ends above the largest share, which keeps every cell light enough for its number.
    axes.imshow(grid, cmap="Greys", vmin=0, vmax=1.9 * most, aspect="auto")
    for y, row in enumerate(grid if len(seasons) <= _MOST_LABELLED_SEASONS else ()):
        for x, share in enumerate(row):
            label = f"{100 * share:.1f}" if share else ""
            axes.text(x, y, label, ha="center", va="center", size=8, in_layout=False)
    axes.set_yticks(range(len(leads)), [shorten(lead, 20) for lead in leads])
    axes.set_title("Each lead's share of the words (%)")
