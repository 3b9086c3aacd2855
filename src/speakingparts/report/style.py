"""The look that every figure shares."""

import textwrap
from typing import Any

import seaborn as sns
from matplotlib.figure import Figure

from speakingparts.files.text import printable
from speakingparts.model import Gender

_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "text.parse_math": False,  # lines of dialogue are text, whatever dollar signs they hold
}
PALETTE = sns.color_palette("colorblind")
MARKERS = "osD^vPX*"
GENDER_COLOURS = {
    Gender.FEMALE: PALETTE[1],
    Gender.MALE: PALETTE[9],
    Gender.NONBINARY: PALETTE[2],
    Gender.UNKNOWN: (0.8, 0.8, 0.8),
}


def new_figure(
    width: float, height: float, columns: int = 1, rows: int = 1, heights: list[float] | None = None
) -> tuple[Figure, Any]:
    """Return a figure and its axes, without pyplot, which would keep it alive."""
    sns.set_theme("paper", "ticks", PALETTE, font_scale=1.1, rc=_STYLE)
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, height_ratios=heights)


def legend_above(axes: Any) -> None:
    """Move the legend that seaborn drew to above the axes."""
    sns.move_legend(axes, "lower center", bbox_to_anchor=(0.5, 1), ncols=2, title="", frameon=False)


def notice(message: str) -> Figure:
    """Return a figure that only says why there is nothing to draw. That is also its label."""
    figure, axes = new_figure(6, 1.2)
    figure.set_label(message)
    axes.set_axis_off()
    axes.text(0.5, 0.5, textwrap.fill(message, 80), ha="center", va="center")
    return figure


def shorten(text: str, width: int) -> str:
    """Make a text fit for a label. Matplotlib leaves out of a legend what starts with _."""
    text = "\u200b" * text.startswith("_") + printable(" ".join(text.split()))
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def percent(share: float, _position: float) -> str:
    """Label a tick without rounding it away from where it stands."""
    return f"{round(100 * share, 6):g}%"
