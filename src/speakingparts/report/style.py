"""The look that every figure shares."""

import textwrap
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from speakingparts.files.text import printable
from speakingparts.model import Gender

_STYLE = mpl.rc_params_from_file(
    Path(__file__).with_name("figures.mplstyle"), use_default_template=False
)
PALETTE = [to_rgb(colour) for colour in _STYLE["axes.prop_cycle"].by_key()["color"]]
MARKERS = "osD^vPX*"
GENDER_COLOURS = {
    Gender.FEMALE: PALETTE[1],
    Gender.MALE: PALETTE[9],
    Gender.NONBINARY: PALETTE[2],
    Gender.UNKNOWN: (0.8, 0.8, 0.8),
}


def new_figure(width: float, height: float, columns: int = 1, rows: int = 1) -> tuple[Figure, Any]:
    """Return a figure and its axes, without pyplot, which would keep it alive."""
    mpl.rcParams.update(_STYLE)
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(rows, columns)


def notice(message: str) -> Figure:
    """Return a figure that only says why there is nothing to draw."""
    figure, axes = new_figure(6, 1.2)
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
