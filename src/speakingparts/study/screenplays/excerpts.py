"""Passages of scripts with each line's label (thesis, Figures 3.1 and 3.4)."""

from bisect import bisect_left

import pandas as pd

from speakingparts.language.words import is_named
from speakingparts.readers.screenplay.lines import Label
from speakingparts.study.screenplays.layouts import LINE_COLUMNS, ScriptLines

# About as many as the thesis shows.
_LINES = 25


def scene_excerpt(layout: ScriptLines, first_line: int | None = None) -> pd.DataFrame:
    """Figure 3.1. Without a line, it starts at the first slug line that a speech soon follows."""
    labels = layout.best
    slugs = (at for at, label in enumerate(labels) if label == Label.SLUG)
    found = next((at for at in slugs if Label.DIALOGUE in labels[at : at + _LINES // 2]), 0)
    return _excerpt(layout, first_line, found)


def role_excerpt(layout: ScriptLines, first_line: int | None = None) -> pd.DataFrame:
    """Figure 3.4. Without a line, it starts at the first cue that is a role, or else at any."""
    cues = [at for at, label in enumerate(layout.best) if label == Label.CUE]
    roles = (at for at in cues if not is_named(layout.texts[at].partition("(")[0]))
    return _excerpt(layout, first_line, next(roles, cues[0] if cues else 0))


def _excerpt(layout: ScriptLines, first_line: int | None, otherwise: int) -> pd.DataFrame:
    start = otherwise if first_line is None else bisect_left(layout.numbers, first_line)
    lines = pd.DataFrame(list(layout.rows()), columns=list(LINE_COLUMNS))
    return lines.assign(indent=layout.indents).iloc[start : start + _LINES]
