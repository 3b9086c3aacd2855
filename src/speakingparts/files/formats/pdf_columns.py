"""Prose in two columns, or with two pages on a sheet, in the order in which it is read."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from speakingparts.files.formats.pdf_words import WordRow

# A second column starts past the middle of the text, and at one place on many of the rows.
_MIDDLE = (0.45, 0.85)
_LEAST_SHARE_OF_ROWS = 0.05
# In points: no word comes this close to the second column from the left.
_LEAST_GUTTER = 10


def in_columns(pages: Sequence[list[WordRow]]) -> list[list[list[WordRow]]]:
    """Return the rows of each column of each page. Left and right pages may differ."""
    starts = _second_column_starts([row for page in pages for row in page])
    return [
        max([[page], *(_parted(page, start) for start in starts)], key=_rows_on_the_right)
        for page in pages
    ]


def _second_column_starts(rows: Sequence[WordRow]) -> list[int]:
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    low, high = (left + share * (right - left) for share in _MIDDLE)
    starts = Counter(
        round(word.left) - 1
        for row in rows
        for before, word in pairwise(row.words)
        if low < word.left < high and word.left - before.right > _LEAST_GUTTER
    )
    return [start for start, count in starts.items() if count > _LEAST_SHARE_OF_ROWS * len(rows)]


def _parted(page: list[WordRow], start: float) -> list[list[WordRow]]:
    """Rows that run across both columns, such as a title, are above them."""
    across = [
        index
        for index, row in enumerate(page)
        if any(word.left < start < word.right + _LEAST_GUTTER - 1 for word in row.words)
    ]
    first = max(across, default=-1) + 1
    if 2 * first > len(page):
        return [page]
    left = (tuple(word for word in row.words if word.left < start) for row in page[first:])
    right = (tuple(word for word in row.words if word.left >= start) for row in page[first:])
    return [page[:first] + [WordRow(w) for w in left if w], [WordRow(w) for w in right if w]]


def _rows_on_the_right(columns: list[list[WordRow]]) -> int:
    return sum(map(len, columns[1:]))
