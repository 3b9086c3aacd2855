"""A table as it is shown, on a page or in LaTeX: headings in words, and numbers rounded."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from speakingparts.files.text import fold_space, printable
from speakingparts.report import read_toml
from speakingparts.report.groups import Cell, PlainTable

_WORDING = read_toml("wording.toml")
# Longer tables are folded, and cut: the CSV beside them is whole.
_ROWS_SHOWN_OPEN, _LETTERS_SHOWN_OPEN = 25, 3000
_MOST_ROWS = 300
_LONGEST_CELL = 400
# With any interval in brackets after it.
_NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?(?:e-\d+)?(?: \(\S+ to \S+\))?")
_TEXT_COLUMNS = frozenset(
    {"text", "work", "title", "character", "episode", "word", "words", "by", "cue"}
    | {"reason", "interpretation", "words_of_match", "pair", "judge"}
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
    | {"−": "$-$", '"': "''"}
)
# pdfLaTeX stops at any other character, unless a package defines it.
_NOT_IN_PDFLATEX = re.compile(
    r"[^ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİıĴ-ķĹ-ľŁ-ňŌ-ťŨ-űŴ-ž‘’“”–—…→£°]+"
)
_LONGEST_UNWRAPPED = 28
# About how many characters fit across a page, in each size of type.
_SIZES = {
    r"\normalsize": 66,
    r"\small": 73,
    r"\footnotesize": 80,
    r"\scriptsize": 92,
    r"\tiny": 105,
}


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
    def are_numbers(self) -> list[bool]:
        """Which columns are set flush right."""
        columns = zip(*(row.cells for row in self.rows), strict=True)
        return [any(cell.is_number for cell in cells) for cells in columns]

    @property
    def folded(self) -> bool:
        letters = sum(len(cell.text) for row in self.rows for cell in row.cells)
        return self.total > _ROWS_SHOWN_OPEN or letters > _LETTERS_SHOWN_OPEN


def lay_out_table(table: PlainTable) -> ShownTable:
    """Lay out a table, without the columns that are empty."""
    if not table.rows:
        return ShownTable([], [], 0, table.shortfall or "There is nothing to list.")
    records = PlainTable(table.columns, table.rows[:_MOST_ROWS]).records()
    columns = [c for c in table.columns if any(r[c] not in (None, "") for r in records)]
    if "figures" in columns and "source" in columns:  # which says the same in fewer words
        columns.remove("source")
    is_worded = not table.columns[0].islower()  # by its maker, perhaps with names of the user's
    rows = [
        ShownRow(
            record.get("source") == "published", [_cell(record[c], c, is_worded) for c in columns]
        )
        for record in records
    ]
    header = columns if is_worded else list(map(_heading, columns))
    return ShownTable(header, rows, len(table.rows))


def in_words(text: str) -> str:
    """Put words in place of the names that the program and its files use.

    >>> in_words("Pass or fail by p_pass"), in_words("best, no cast lists")
    ('Pass or fail by the chance of a pass', 'our method, no cast lists')
    >>> in_words("With the parser of best"), in_words("Our best model")
    ('With the parser of our method', 'Our best model')
    """
    names = _WORDING["names"]
    if text in _WORDING["cells"]:
        return _WORDING["cells"][text]
    return re.sub(
        r"(?:^|(?<=of |by ))best\b|\b[a-z]\w*_\w+", lambda name: names.get(name[0], name[0]), text
    )


def terms_in(text: str) -> dict[str, str]:
    """Return what the field's terms mean, for those that a text uses."""
    terms = _WORDING["terms"]
    return {t: terms[t] for t in terms if re.search(rf"\b{re.escape(t)}\b", text, re.IGNORECASE)}


def _heading(column: str) -> str:
    parts = _WORDING["headings"]
    words = " ".join(parts.get(part, part) for part in column.split("_"))
    heading = parts.get(column) or re.sub("high$", "95% to", re.sub(r"\blow$", "95% from", words))
    return heading[0].upper() + heading[1:]


def _cell(cell: Cell, column: str, is_worded: bool) -> ShownCell:
    """A paper's figures come as text, and stay as printed."""
    if isinstance(cell, bool):
        return ShownCell("yes" if cell else "no", is_number=False)
    text = "" if cell is None else str(cell)
    if column in _TEXT_COLUMNS or not _NUMBER.fullmatch(text):
        shortened = f"{text[:_LONGEST_CELL]}…" if len(text) > _LONGEST_CELL else text
        is_ours = not is_worded and column not in _TEXT_COLUMNS
        return ShownCell(in_words(shortened) if is_ours else shortened, is_number=False)
    return ShownCell(f"{cell:.3f}" if isinstance(cell, float) else text, is_number=True)


def escape(text: str) -> str:
    r"""Make a text print as it is.

    >>> print(escape(r"$5 & a_b \input"))
    \$5 \& a\_b \textbackslash{}input
    """
    escaped = printable(fold_space(text)).translate(_ESCAPES)
    return _NOT_IN_PDFLATEX.sub(_for_any_engine, escaped)


def _for_any_engine(letters: re.Match[str]) -> str:
    """XeLaTeX and LuaLaTeX print the letters, and pdfLaTeX a question mark for each."""
    return rf"\ifdefined\Umathchar{{}}{letters[0]}\else{{}}{'?' * len(letters[0])}\fi{{}}"


def latex_table(
    header: Sequence[str], rows: Sequence[Sequence[tuple[str, bool]]], caption: str
) -> str:
    """Return a table for the booktabs package, in the largest type in which it fits a page.

    Each cell is its text and whether that is a number.
    """
    columns = [_column(title, cells) for title, *cells in zip(header, *rows, strict=True)]
    width = sum(column.width + 2 for column in columns)
    size = next((size for size, fit in _SIZES.items() if width <= fit), r"\tiny")
    body = (" & ".join(escape(text) for text, _ in row) + r" \\" for row in rows)
    head = " & ".join(column.heading for column in columns) + r" \\"
    tabular = [
        rf"\begin{{tabular}}{{{''.join(column.alignment for column in columns)}}}",
        *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}",
    ]
    if width > _SIZES[size]:  # shrink it further, in a document that has loaded graphicx
        tabular = [r"\providecommand{\resizebox}[3]{#3}\resizebox{\linewidth}{!}{%", *tabular, "}"]
    opening = [
        r"\begin{table}",
        rf"\caption{{{escape(caption)}}}\smallskip",
        rf"\centering{size}\setlength{{\tabcolsep}}{{0.4em}}",
    ]
    return "\n".join([*opening, *tabular, r"\end{table}", ""])


class _Column(NamedTuple):
    alignment: str
    heading: str
    width: int  # in characters


def _column(title: str, cells: Sequence[Any]) -> _Column:
    """Wrap long text, and break the heading to the width of what is under it."""
    longest = max(len(text) for text, _ in cells)
    side = "r" if all(is_number for text, is_number in cells if text) else "l"
    lines = textwrap.wrap(title, max(min(longest, _LONGEST_UNWRAPPED), 8), break_long_words=False)
    heading = r"\\".join(map(escape, lines))
    if len(lines) > 1:
        heading = rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{heading}\end{{tabular}}"
    if longest > _LONGEST_UNWRAPPED:
        return _Column(f"p{{{_LONGEST_UNWRAPPED // 2}em}}", heading, _LONGEST_UNWRAPPED)
    return _Column(side, heading, max(longest, *map(len, lines), 0))
