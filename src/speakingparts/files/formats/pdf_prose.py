"""A PDF's pages without their running heads, and its prose in paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from speakingparts.files.formats.pdf_words import WordRow, usual_leading
from speakingparts.files.formats.reflow import WrappedLine, paragraph_starts

SLUG_LINE = re.compile(r"\W{0,3}(?:\w{1,5}\.? )?(?:INT|EXT|I/E)\b")
# The number of "Chapter 3" on page 3 is not the page's.
_NUMBER = re.compile(
    r"(?i)(?<!chapter )(?<!scene )(?<!part )(?<!act )(?<![\w:])[0-9]{1,4}(?![\w:])"
)
_PAGE_NUMBER = re.compile(r"(?<![\w/:-])([0-9]{1,4})([A-Z]?)(?![\w:/-])")
_ROMAN_NUMBER = re.compile(r"[ivxl]{1,7}")
_SENTENCE_END = re.compile(r"[a-z][.?!,][\"”’']?$")
_TOP, _BOTTOM = 0, -1
_MOST_ROWS = 3
# Heads alternate between left and right pages, so the same one is at most two pages away.
_NEARBY = (-2, -1, 1, 2)
# In points: how far a head may wander from page to page, as it does in a scan.
_SAME_PLACE = 6
# In rows: a head stands further from the text than its lines do from each other.
_LEAST_GAP = 1.3
# Type of less than this share of the text's height is not the text.
_SMALL_TYPE = 0.87
# Where chapters are short, only the book's title on every other page is seen to recur.
_LEAST_RECURRING = 0.4
_PAGES_TO_GENERALISE = 4


@dataclass(frozen=True)
class _Edge:
    """The first or last row of a page."""

    page: int
    row: WordRow
    is_set_off: bool

    @property
    def offsets(self) -> set[int]:
        """How far each of its numbers is ahead of the page's place in the file."""
        return {int(number) - self.page for number in _NUMBER.findall(self.row.text)}


def without_running_heads(pages: Sequence[list[WordRow]]) -> list[list[WordRow]]:
    """Take rows off the top and the bottom of the pages, for as long as they recur."""
    pages = [list(page) for page in pages]
    leading = usual_leading(pages)
    height = median(row.height for page in pages for row in page)
    for side in (_TOP, _BOTTOM):
        for _ in range(_MOST_ROWS):
            edges = {edge.page: edge for edge in _edges(pages, side, leading, height)}
            for edge in _heads(edges, pages, side):
                pages[edge.page - 1].pop(side)
    return pages


def printed_numbers(pages: Sequence[list[WordRow]], bodies: Sequence[list[WordRow]]) -> list[str]:
    """Return the number that each page has in its running head, or would have by its neighbours.

    `bodies` are the pages without their heads. The pages before the first have no number.
    """
    # Each number of a head by how far it is ahead of the sheet, with its letter, as in 27A.
    found = [
        {
            int(number[1]) - sheet: number[2]
            for row in (*page[:_MOST_ROWS], *page[-_MOST_ROWS:])
            if row not in body
            for number in _PAGE_NUMBER.finditer(row.text)
        }
        for sheet, (page, body) in enumerate(zip(pages, bodies, strict=True))
    ]
    support = Counter(offset for numbers in found for offset in numbers)
    chosen: dict[int, int] = {}
    for sheet, numbers in enumerate(found):
        # A date or a scene's number does not keep step with the pages around it.
        nearby = (found[sheet + step] for step in _NEARBY if 0 <= sheet + step < len(found))
        in_step = {offset for other in nearby for offset in other if offset in numbers}
        if offsets := in_step or {offset for offset, letter in numbers.items() if letter}:
            chosen[sheet] = max(offsets, key=lambda offset: (support[offset], offset))
    if len(chosen) < _LEAST_RECURRING * len(pages):
        return []
    printed, offset = [], next(iter(chosen.values()))
    for sheet, numbers in enumerate(found):
        offset = chosen.get(sheet, offset)
        printed.append(f"{sheet + offset}{numbers.get(offset, '')}" if sheet + offset > 0 else "")
    return printed


def _edges(pages: list[list[WordRow]], side: int, leading: float, height: float) -> Iterator[_Edge]:
    for number, page in enumerate(pages, start=1):
        if not page or SLUG_LINE.match(page[side].text):
            continue
        row, *inner = page[:2] if side == _TOP else page[:-3:-1]
        is_set_off = (
            not inner
            or abs(row.baseline - inner[0].baseline) > _LEAST_GAP * leading
            or row.height < _SMALL_TYPE * height
        )
        yield _Edge(number, row, is_set_off)


def _heads(edges: dict[int, _Edge], pages: list[list[WordRow]], side: int) -> list[_Edge]:
    """Judge the rows at one height together: the text itself is never printed where heads are."""
    at_edges = Counter(edge.row.text for edge in edges.values())
    within = Counter(row.text for page in pages for row in page[1:-1])
    places = defaultdict(list)
    for edge in edges.values():
        places[round(edge.row.baseline / _SAME_PLACE)].append(edge)
    heads: list[_Edge] = []
    for place in places.values():
        # A cue or a transition may open many pages, but it is as common further down them.
        rare = [e for e in place if within[e.row.text] < at_edges[e.row.text]]
        found = {e.page: e for e in rare if _is_repeated(e, edges)}
        found |= {e.page: e for e in place if _is_numbered(e, edges, side)}
        if len(found) < _LEAST_RECURRING * len(place):
            continue
        if len(place) >= _PAGES_TO_GENERALISE and all(edge.is_set_off for edge in place):
            found |= {e.page: e for e in rare if not _SENTENCE_END.search(e.row.text)}
        heads += found.values()
    return heads


def _in_the_same_place(edge: _Edge, edges: dict[int, _Edge]) -> list[_Edge]:
    nearby = (edges[edge.page + step] for step in _NEARBY if edge.page + step in edges)
    return [other for other in nearby if abs(other.row.baseline - edge.row.baseline) < _SAME_PLACE]


def _is_repeated(edge: _Edge, edges: dict[int, _Edge]) -> bool:
    repeats = sum(other.row.text == edge.row.text for other in _in_the_same_place(edge, edges))
    least = 2 if _SENTENCE_END.search(edge.row.text) else 1
    return edge.is_set_off and repeats >= least


def _is_numbered(edge: _Edge, edges: dict[int, _Edge], side: int) -> bool:
    """A page number keeps step with the pages. Alone at the foot of one, any number will do."""
    text = edge.row.text
    unnumbered = _NUMBER.sub("", text.lower()).strip(" .-–—[]()|/")
    is_bare = unnumbered in ("", "page", "p", "page  of") and bool(edge.offsets)
    if side == _BOTTOM and edge.is_set_off and (is_bare or _ROMAN_NUMBER.fullmatch(text)):
        return True
    in_step = [other for other in _in_the_same_place(edge, edges) if other.offsets & edge.offsets]
    if edge.is_set_off and not _SENTENCE_END.search(text):
        return bool(in_step)
    return any(_NUMBER.sub("", other.row.text) == _NUMBER.sub("", text) for other in in_step)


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
