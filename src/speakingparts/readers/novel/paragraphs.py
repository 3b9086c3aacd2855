"""A text's paragraphs: at blank lines, or else from its lines, or else by guessing from speech."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from speakingparts.files.formats.reflow import WrappedLine, paragraph_starts, runs_on
from speakingparts.language.spans import Span
from speakingparts.readers.novel.quotations import ANY_TAG

_BLOCK = re.compile(r"\S(?:[^\r\n]|(?:\r\n|\r(?!\n)|\n)(?![^\S\r\n]*(?:[\r\n]|\Z)))*+")
_LINE = re.compile(r"(?P<indent>[^\S\r\n]*+)(?P<text>[^\r\n]*+)(?:\r\n|\r|\n|\Z)")
_MARKDOWN_HEADING = re.compile(r"(#{1,6} [^\r\n]*+)\s++")
# Text with fewer blank lines than one in this many characters does not mark paragraphs by them.
_LONGEST_MEAN_PARAGRAPH = 4000
# In wrapped text most lines start in mid-sentence, and in a paragraph a line hardly any do.
_LEAST_RUNNING_ON = 0.2
_WIDEST_WRAP = 200
_OPENS_SPEECH = re.compile(r"[\"“‘'«„「][A-Z]|(?:--?|[—–―])\s?[A-Z]")
_SENTENCE_ENDS = tuple(".?!\"”’'»」")
# By chance, a speech opens a line of its paragraph far less often than this.
_MOST_SPEECH_WITHIN = 0.5
_LEAST_SPEECH_WITHIN = 3
# One speaker's paragraph seldom has this many quotations.
_CROWD = 5
_LEAST_CROWDED = 0.5
_INLINE_HEADING = re.compile(
    r"(?:^|(?<=[.?!\"”’'»」])\s{1,9})"
    r"(?P<heading>(?:Chapter|CHAPTER) (?:\d{1,3}|[IVXL]{1,7}|[A-Z][A-Za-z-]{2,12})\b[.:]?)"
    r"\s{1,9}(?=[A-Z\"“‘'«„「])"
)
_LONGEST_TAG = 60
_MARKS_AND_SPACE = " \t\r\n\xa0\"“”‘’'`«»‹›„「」『』"
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.?!](?=\s|$)")


def find_paragraphs(text: str, body: Span) -> list[Span]:
    """Return the paragraphs that the layout shows."""
    blocks = [Span(*match.span()).stripped(text) for match in _BLOCK.finditer(text, *body)]
    lines = list(_lines(text, body))
    if _are_paragraphs(blocks, [line for _, line in lines]):
        return [part for block in blocks for part in _under_heading(text, block)]
    if not _is_wrapped([line.text for _, line in lines]):
        return _with_headings_apart(text, [span for span, _ in lines])
    starts = paragraph_starts([line for _, line in lines])
    firsts = [index for index, is_first in enumerate(starts) if is_first]
    edges = pairwise([*firsts, len(lines)])
    return _with_headings_apart(
        text, [Span(lines[a][0].start, lines[b - 1][0].end) for a, b in edges]
    )


def _under_heading(text: str, block: Span) -> list[Span]:
    """Part a heading in Markdown from the text that follows it without a blank line."""
    if heading := _MARKDOWN_HEADING.match(text, *block):
        return [Span(*heading.span(1)), Span(heading.end(), block.end)]
    return [block]


def _lines(text: str, body: Span) -> Iterator[tuple[Span, WrappedLine]]:
    drop = 1
    for match in _LINE.finditer(text, *body):
        if content := match["text"].rstrip():
            left, start = len(match["indent"].expandtabs()), match.start("text")
            line = WrappedLine(
                text=content,
                left=left,
                right=left + len(content),
                first_word=len(content.split(maxsplit=1)[0]),
                drop=drop,
            )
            yield Span(start, start + len(content)), line
            drop = 0
        drop += 1


def _are_paragraphs(blocks: Sequence[Span], lines: Sequence[WrappedLine]) -> bool:
    """Blank lines may stand only around headings, between pages, or after every wrapped line."""
    if len(blocks) <= 1 or len(blocks) * _LONGEST_MEAN_PARAGRAPH < blocks[-1].end - blocks[0].start:
        return False
    if len(blocks) == len(lines):
        return not _is_wrapped([line.text for line in lines])
    drops = [
        line.drop
        for above, line in pairwise(lines)
        if _OPENS_SPEECH.match(line.text) and above.text.endswith(_SENTENCE_ENDS)
    ]
    within = drops.count(1)
    return within < _LEAST_SPEECH_WITHIN or within < _MOST_SPEECH_WITHIN * len(drops)


def _is_wrapped(lines: Sequence[str]) -> bool:
    running_on = sum(
        runs_on(above, line) and len(above) < _WIDEST_WRAP for above, line in pairwise(lines)
    )
    return running_on > 0 and running_on >= _LEAST_RUNNING_ON * len(lines)


def _with_headings_apart(text: str, spans: list[Span]) -> list[Span]:
    """Set off each "Chapter 2" that has lost the line breaks around it.

    One alone, in the middle of a paragraph, is only a mention: "Chapter Eleven. He was ruined."
    """
    found = [match for span in spans for match in _INLINE_HEADING.finditer(span.of(text))]
    if len({match["heading"] for match in found}) < 2 and all(match.start() for match in found):
        return spans
    return [part for span in spans for part in _around_headings(text, span)]


def _around_headings(text: str, span: Span) -> list[Span]:
    if span.end - span.start <= _WIDEST_WRAP:
        return [span]
    edges = [0, span.end - span.start]
    edges[1:1] = [e for m in _INLINE_HEADING.finditer(span.of(text)) for e in m.span("heading")]
    parts = (Span(span.start + start, span.start + end) for start, end in pairwise(edges))
    return [part.stripped(text) for part in parts if part.of(text).strip()]


def have_lost_breaks(quotations: Sequence[int]) -> bool:
    """Tell from the number of quotations in each paragraph whether speakers share paragraphs."""
    crowded = sum(count for count in quotations if count >= _CROWD)
    return crowded > _LEAST_CROWDED * sum(quotations)


def split_at_speakers(
    text: str, paragraph: Span, quotations: Sequence[Span]
) -> Iterator[tuple[Span, Sequence[Span]]]:
    """Break a paragraph wherever another speaker is likely. Yield each part and its quotations."""
    start, first = paragraph.start, 0
    for index in range(1, len(quotations)):
        after = quotations[index + 1].start if index + 1 < len(quotations) else paragraph.end
        between = Span(quotations[index - 1].end, quotations[index].start)
        cut = _break_within(text, between, Span(quotations[index].end, after))
        if cut is not None:
            yield Span(start, cut).stripped(text), quotations[first:index]
            start, first = cut, index
    yield Span(start, paragraph.end).stripped(text), quotations[first:]


def _break_within(text: str, between: Span, after: Span) -> int | None:
    """Speech goes on after its own tag. It does not after more narration, or with a second tag."""
    narration = between.of(text)
    if not narration.strip(_MARKS_AND_SPACE):
        return between.start + 1 if len(narration) > 1 else None
    ends = [match.end() for match in _SENTENCE_END.finditer(narration)]
    if not ends:
        return None
    following = after.of(text)[:_LONGEST_TAG].lstrip(_MARKS_AND_SPACE)
    has_tag = text[after.start - 1] == "," or ANY_TAG.match(following)
    has_lead_in = narration[ends[-1] :].strip(_MARKS_AND_SPACE)
    if has_tag or has_lead_in or len(ends) > 1:
        return between.start + ends[-1]
    return None
