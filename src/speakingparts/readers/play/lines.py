"""The lines of a play's text, without Project Gutenberg's licence and the furniture of pages."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from speakingparts.files.lines import Line, LineMarkup, lines_of

_AFTER_HEADER = re.compile(r"(?i)\W*START OF TH\w+ PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT")
_FOOTER = re.compile(r"(?i)\W*END OF (?:THE |THIS )?PROJECT GUTENBERG")
_LEAD = re.compile(r"(?P<hashes>#{1,6}\s+)?(?:[\[{](?:Pg|p\.|Page)\s?\w{1,5}[\]}]\s*)?")
_FURNITURE = re.compile(r"(?i)(?:page |- ?)?(?:[IV\d]+-){0,2}\d{1,4}(?:\.| ?-| of \d+)?|\(more\)")
# A running head is on nearly every page. A cue may well open half of them.
_PAGES_WITH_RUNNING_HEAD = 0.75
_LEAST_PAGES = 3


def play_lines(text: str) -> Iterator[Line]:
    """Yield the lines of a text, without page numbers and the marks of Markdown's headings."""
    after_furniture = False
    for line in lines_of(text.replace("\xa0", " ")):
        lead = _LEAD.match(line.text)
        assert lead is not None
        content, cut = line.text[lead.end() :], lead.end()
        is_furniture = not content or _FURNITURE.fullmatch(content) is not None
        if not is_furniture:
            yield Line(
                number=line.number,
                start=line.start + cut,
                indent=line.indent + cut,
                text=content,
                after_blank=line.after_blank or after_furniture,
                markup=LineMarkup.HEADING if lead["hashes"] else LineMarkup.PLAIN,
            )
        after_furniture = is_furniture


def body_lines(text: str, page_starts: Sequence[int]) -> list[Line]:
    """Return the lines that belong to the book."""
    lines = list(play_lines(text))
    end = next((i for i, line in enumerate(lines) if _FOOTER.match(line.text)), len(lines))
    start = next((i + 1 for i in range(end) if _AFTER_HEADER.match(lines[i].text)), 0)
    return _without_running_heads(lines[start:end], page_starts)


def _without_running_heads(lines: list[Line], page_starts: Sequence[int]) -> list[Line]:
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
            kept.append(line._replace(after_blank=True) if after_head else line)
        after_head = is_head
    return kept
