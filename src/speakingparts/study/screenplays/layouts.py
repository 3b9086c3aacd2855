"""The two sanity checks of the thesis's parser (3.3), which are reported and drop no script."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from speakingparts.errors import InputError
from speakingparts.files.documents import read_document
from speakingparts.files.folders import work_name
from speakingparts.readers.screenplay.indentation import (
    has_logical_order,
    has_regular_indentation,
    label_lines,
)
from speakingparts.readers.screenplay.lines import lines_of
from speakingparts.readers.screenplay.settings import ScreenplaySettings

_CHECKS = ["regular_indentation", "logical_order"]


def check_layouts(paths: Iterable[Path], settings: ScreenplaySettings) -> pd.DataFrame:
    """Return both checks for each script. A file that is not text passes neither."""
    rows = []
    for path in paths:
        try:
            lines = lines_of(read_document(path).text)
        except InputError:
            rows.append((work_name(path), False, False))
            continue
        regular = has_regular_indentation(lines, settings)
        rows.append(
            (work_name(path), regular, has_logical_order(label_lines(lines, settings), settings))
        )
    return pd.DataFrame(rows, columns=["work", *_CHECKS])


def summarise_checks(checks: pd.DataFrame) -> pd.DataFrame:
    """Count the scripts that pass each check, and both."""
    passed = checks[_CHECKS].assign(both=checks[_CHECKS].all(axis=1))
    summary = pd.DataFrame({"scripts": len(checks), "pass": passed.sum(), "share": passed.mean()})
    return summary.rename(lambda name: name.replace("_", " ").capitalize()).reset_index(
        names="check"
    )


def indentation(path: Path, settings: ScreenplaySettings) -> pd.DataFrame:
    """Return the `indent` and `label` of each line of a script (Figure 3.2)."""
    lines = lines_of(read_document(path).text)
    labels = [label.value for label in label_lines(lines, settings)]
    return pd.DataFrame({"indent": [line.indent for line in lines], "label": labels})
