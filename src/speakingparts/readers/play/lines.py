"""The lines of a play's text, without Project Gutenberg's licence and the furniture of pages."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from speakingparts.files.text import split_lines

_AFTER_HEADER = re.compile(r"(?i)\W*START OF TH\w+ PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT")
_FOOTER = re.compile(r"(?i)\W*END OF (?:THE |THIS )?PROJECT GUTENBERG")
_LEAD = re.compile(r"\s*(?P<hashes>#{1,6}\s+)?(?:[\[{](?:Pg|p\.|Page)\s?\w{1,5}[\]}]\s*)?")
_FURNITURE = re.compile(r"(?i)(?:page |- ?)?(?:[IV\d]+-){0,2}\d{1,4}(?:\.| ?-| of \d+)?|\(more\)")
# A running head is on nearly every page. A cue may well open half of them.
_PAGES_WITH_RUNNING_HEAD = 0.75
_LEAST_PAGES = 3


@dataclass(frozen=True, slots=True)
class PlayLine:
    """A line that is not blank.

    Attributes:
        number: Counted from 1.
        start: The offset of `text`.
        text: Without the space around it.
        indent: Its leading space, in columns.
        opens_paragraph: Whether a blank line is above it.
        is_title: Whether Markdown, or the format that it came from, marks it as a heading.
    """

    number: int
    start: int
    text: str
    indent: int
    opens_paragraph: bool
    is_title: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def lines_of(text: str) -> Iterator[PlayLine]:
    """Yield the lines of a text, but for page numbers."""
    offset, after_blank = 0, True
    for number, whole in enumerate(split_lines(text.replace("\xa0", " ")), start=1):
        lead = _LEAD.match(whole)
        assert lead is not None
        content = whole[lead.end() :].rstrip()
        is_blank = not content or _FURNITURE.fullmatch(content) is not None
        if not is_blank:
            yield PlayLine(
                number=number,
                start=offset + lead.end(),
                text=content,
                indent=len(lead[0].expandtabs()),
                opens_paragraph=after_blank,
                is_title=bool(lead["hashes"]),
            )
        offset, after_blank = offset + len(whole) + 1, is_blank


def body_lines(text: str, page_starts: Sequence[int]) -> list[PlayLine]:
    """Return the lines that belong to the book."""
    lines = list(lines_of(text))
    end = next((i for i, line in enumerate(lines) if _FOOTER.match(line.text)), len(lines))
    start = next((i + 1 for i in range(end) if _AFTER_HEADER.match(lines[i].text)), 0)
    return _without_running_heads(lines[start:end], page_starts)


def _without_running_heads(lines: list[PlayLine], page_starts: Sequence[int]) -> list[PlayLine]:
    if len(page_starts) < _LEAST_PAGES:
        return lines
    edges: dict[int, str] = {}
    for _, group in groupby(lines, key=lambda line: bisect_right(page_starts, line.number)):
        page = list(group)
        for edge in (page[0], page[-1]):
            edges[edge.number] = re.sub(r"[\d\s]+", "", edge.text)
    least = _PAGES_WITH_RUNNING_HEAD * len(page_starts)
    heads = {text for text, count in Counter(edges.values()).items() if count >= least}
    kept, after_head = [], False
    for line in lines:
        is_head = edges.get(line.number) in heads
        if not is_head:
            kept.append(replace(line, opens_paragraph=True) if after_head else line)
        after_head = is_head
    return kept
