"""Running heads, footers and page numbers: what recurs at the edge of a PDF's pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from speakingparts.files.formats.pdf_words import WordRow, usual_leading

SLUG_LINE = re.compile(r"\W{0,3}(?:\w{1,5}\.? )?(?:INT|EXT|I/E)\b")
# The number of "Chapter 3" on page 3 is not the page's.
_NUMBER = re.compile(
    r"(?i)(?<!chapter )(?<!scene )(?<!part )(?<!act )(?<![\w:])[0-9]{1,4}(?![\w:])"
)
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
