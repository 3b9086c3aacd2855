"""The front page's figures: the papers', our reproduction's and our best, side by side."""

import math
import tomllib
from pathlib import Path
from typing import NamedTuple


class KeyFigure(NamedTuple):
    """A measure, with each figure as it is shown. What was not measured is empty."""

    measure: str
    published: str = ""
    reproduced: str = ""
    best: str = ""

    @property
    def has_a_figure(self) -> bool:
        return bool(self.published or self.reproduced or self.best)


def shown(figure: float | None, low: float | None = None, high: float | None = None) -> str:
    """Write one of our figures, with its interval if it has one.

    >>> shown(2 / 3), shown(2 / 3, 0.6, 0.75), shown(None)
    ('0.667', '0.667 (0.60 to 0.75)', '')
    """
    if figure is None or math.isnan(figure):
        return ""
    interval = "" if low is None or math.isnan(low) else f" ({low:.2f} to {high:.2f})"
    return f"{figure:.3f}{interval}"


def what_differs(*keys: str | None) -> str:
    """Return what `findings.toml` says of these groups and of these corpora of the papers."""
    notes = tomllib.loads(Path(__file__).with_name("findings.toml").read_text("utf-8"))
    return " ".join(notes[key] for key in keys if key in notes)
