"""A PDF of running text as its paragraphs, with a blank line between them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from speakingparts.files.formats.pdf_heads import SLUG_LINE
from speakingparts.files.formats.pdf_words import WordRow
from speakingparts.files.formats.reflow import WrappedLine, paragraph_starts

# A second column starts past the middle of the text, and at one place on many of the rows.
_MIDDLE = (0.45, 0.85)
_LEAST_SHARE_OF_ROWS = 0.05
# In points: no word comes this close to the second column from the left.
_LEAST_GUTTER = 10

_CUE = re.compile(
    r"(?:[\[(]?\d[\d:.]{0,11}[\])]? )?[_*]{0,2}(?!(?:Mrs?|Ms|Dr|St)\. [A-Z][a-z]+,? [a-z])"
    r"(?P<name>[A-Z][\w'’-]{1,20}(?: [A-Z][\w'’-]{0,20}){0,2})(?:[.:]| ?[(\[]|$|(?<=[A-Z]{2}) )"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"[^\W\d_]{1,40}(?=-$)")
# In a script about one row in four is a cue, and in a play of long speeches one in twelve.
_LEAST_CUES = 0.06
_LEAST_SLUGS = 3
# A heading's type is this much larger than the text's.
_LEAST_HEADING_SIZE = 1.2
_LONGEST_HEADING = 80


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


def is_prose(pages: Sequence[list[WordRow]]) -> bool:
    """Tell running text from a script, a play or a transcript, whose layout has a meaning."""
    texts = [row.text for page in pages for row in page]
    names = Counter(
        cue["name"]
        for above, text in pairwise([".", *texts])
        if (cue := _CUE.match(text)) and (text[:2].isupper() or not above[-1].isalpha())
    )
    cues = sum(count for name, count in names.items() if count > 1 and name != "CHAPTER")
    slugs = sum(bool(SLUG_LINE.match(text)) for text in texts)
    return cues + slugs < _LEAST_CUES * len(texts) and slugs < _LEAST_SLUGS


def prose_lines(pages: Sequence[list[WordRow]], pitch: float) -> list[list[str]]:
    """Return the lines of each page. Headings in large type are marked as in Markdown."""
    columns = [(number, column) for number, page in enumerate(in_columns(pages)) for column in page]
    rows = [(number, row) for number, column in columns for row in column]
    # Facing pages count as left and right ones, and so do the two columns of a page.
    starts = paragraph_starts(
        [
            line
            for side, (_, column) in enumerate(columns)
            for line in _measured(column, side, pitch)
        ]
    )
    texts = _with_words_mended([row.text for _, row in rows], starts)
    height = median(row.height for _, row in rows)
    lines: list[list[str]] = [[] for _ in pages]
    was_heading = False
    for (number, row), text, starts_paragraph in zip(rows, texts, starts, strict=True):
        is_heading = (starts_paragraph or was_heading) and _is_heading(row, height)
        if is_heading and not was_heading:
            lines[number] += ["", f"# {text}"]
        elif not is_heading and (starts_paragraph or was_heading):
            lines[number] += ["", text]
        elif text:
            lines[number].append(text)
        was_heading = is_heading
    return lines


def _is_heading(row: WordRow, height: float) -> bool:
    return (
        row.height >= _LEAST_HEADING_SIZE * height
        and len(row.text) <= _LONGEST_HEADING
        and row.text[0].isalnum()
    )


def _measured(rows: list[WordRow], page: int, pitch: float) -> Iterator[WrappedLine]:
    for above, row in zip([None, *rows], rows, strict=False):
        yield WrappedLine(
            text=row.text,
            left=row.left / pitch,
            right=row.right / pitch,
            first_word=(row.words[0].right - row.left) / pitch,
            drop=above.baseline - row.baseline if above else None,
            page=page,
        )


def _with_words_mended(texts: list[str], starts: Sequence[bool]) -> list[str]:
    """Move the rest of a word that a hyphen breaks up to its start."""
    known = Counter(word for text in texts for word in _WORD.findall(text.lower()))
    breaks = [
        (index, broken[0], rest[0])
        for index, (above, text) in enumerate(pairwise(texts))
        if above[-1] == "-"
        and not starts[index + 1]
        and (broken := _BROKEN_WORD.search(above[-41:]))
        and (rest := _WORD.match(text))
    ]
    known.subtract(part.lower() for _, head, tail in breaks for part in (head, tail))
    mended = list(texts)
    for index, head, tail in reversed(breaks):
        ending, _, mended[index + 1] = mended[index + 1].partition(" ")
        start = mended[index] if _is_compound(head, tail, known) else mended[index][:-1]
        mended[index] = start + ending
    return mended


def _is_compound(head: str, tail: str, known: Counter[str]) -> bool:
    """Go by how the book spells the word elsewhere, or else by whether both parts are words."""
    whole, compound = known[f"{head}{tail}".lower()], known[f"{head}-{tail}".lower()]
    if whole or compound:
        return compound > whole
    are_words = all(len(part) > 2 and known[part.lower()] > 0 for part in (head, tail))
    return are_words or tail.istitle()
