"""A table as it is shown, on a page or in LaTeX: headings in words, and numbers rounded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from speakingparts.files.text import fold_space, printable
from speakingparts.report.groups import Cell, PlainTable

# Longer tables are folded, and cut: the CSV beside them is whole.
_ROWS_SHOWN_OPEN = 25
_MOST_ROWS = 300
_LONGEST_CELL = 400
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-\d+)?")
_WORDS = {"auc": "AUC", "p": "P", "r": "R", "f1": "F1", "a": "A", "b": "B", "std": "SD"}
_TEXT_COLUMNS = frozenset(
    {"text", "work", "title", "character", "episode", "word"}
    | {f"{name}{side}" for name in ("speaker", "group") for side in ("", "_a", "_b")}
)
_BY_NAME = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
# After the end of a row, a bare [ or * would be read as an argument of it.
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"\\{name}{{}}" for mark, name in _BY_NAME.items()}
    | {mark: f"{{{mark}}}" for mark in "[]*"}
)
_LONGEST_UNWRAPPED = 45


class ShownCell(NamedTuple):
    """Numbers are set flush right."""

    text: str
    is_number: bool


class ShownRow(NamedTuple):
    """A paper's row is set apart from ours."""

    is_published: bool
    cells: list[ShownCell]


@dataclass(frozen=True)
class ShownTable:
    """The first rows of `total`. With a `shortfall`, that is shown instead."""

    header: list[str]
    rows: list[ShownRow]
    total: int
    shortfall: str = ""

    @property
    def folded(self) -> bool:
        return self.total > _ROWS_SHOWN_OPEN


def lay_out_table(table: PlainTable) -> ShownTable:
    """Lay out a table, without the columns that are empty."""
    if not table.rows:
        return ShownTable([], [], 0, table.shortfall or "There is nothing to list.")
    records = PlainTable(table.columns, table.rows[:_MOST_ROWS]).records()
    columns = [c for c in table.columns if any(r[c] not in (None, "") for r in records)]
    rows = [
        ShownRow(record.get("source") == "published", [_cell(record[c], c) for c in columns])
        for record in records
    ]
    return ShownTable(list(map(_heading, columns)), rows, len(table.rows))


def _heading(column: str) -> str:
    if column == "p_pass":
        return column
    words = [w.upper() if re.fullmatch(r"t\d", w) else _WORDS.get(w, w) for w in column.split("_")]
    heading = " ".join(words)
    return heading[0].upper() + heading[1:]


def _cell(cell: Cell, column: str) -> ShownCell:
    """A paper's figures come as text, and stay as printed."""
    text = "" if cell is None else str(cell)
    if column in _TEXT_COLUMNS or not _NUMBER.fullmatch(text):
        shortened = f"{text[:_LONGEST_CELL]}…" if len(text) > _LONGEST_CELL else text
        return ShownCell(shortened, is_number=False)
    return ShownCell(f"{cell:.3f}" if isinstance(cell, float) else text, is_number=True)


def escape(text: str) -> str:
    r"""Make a text print as it is.

    >>> print(escape(r"$5 & a_b \input"))
    \$5 \& a\_b \textbackslash{}input
    """
    return printable(fold_space(text)).translate(_ESCAPES)


def latex_table(
    header: Sequence[str], rows: Sequence[Sequence[tuple[str, bool]]], caption: str
) -> str:
    """Return a table environment. Each cell is its text and whether that is a number."""
    columns = "".join(map(_alignment, zip(*rows, strict=True)))
    texts = [header, *([text for text, _ in row] for row in rows)]
    head, *body = (" & ".join(map(escape, row)) + r" \\" for row in texts)
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{escape(caption)}}}",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}",
            r"\end{table}" + "\n",
        ]
    )


def _alignment(cells: Sequence[tuple[str, bool]]) -> str:
    if all(is_number for text, is_number in cells if text):
        return "r"
    return r"p{0.45\linewidth}" if max(len(text) for text, _ in cells) > _LONGEST_UNWRAPPED else "l"
