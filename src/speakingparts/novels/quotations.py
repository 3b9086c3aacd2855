"""Speech between quote marks."""

import re

from speakingparts.novels.spans import Span

_MARK = re.compile(r'["“”]')
_BEFORE_OPENING = frozenset(" \t\r\n([_")


def find_quotations(text: str, paragraph: Span) -> list[Span]:
    """Return the quotations of a paragraph, without their marks.

    One that is still open at the end of the paragraph runs to there, as when a speech goes on in
    the next one.
    """
    found, start = [], None
    for mark in _MARK.finditer(text, *paragraph):
        opens = _opens(text, mark.start(), paragraph, inside=start is not None)
        if start is not None:
            found.append(Span(start, mark.start()))
        start = mark.end() if opens else None
    if start is not None:
        found.append(Span(start, paragraph.end))
    return [span for span in (_trimmed(text, span) for span in found) if span.start < span.end]


def _opens(text: str, at: int, paragraph: Span, inside: bool) -> bool:
    """Go by the mark's shape, else by the side on which it has a space, else alternate."""
    if text[at] != '"':
        return text[at] == "“"
    free_before = at == paragraph.start or text[at - 1] in _BEFORE_OPENING
    free_after = at + 1 == paragraph.end or text[at + 1].isspace()
    if free_before != free_after and text[at - 1] != "_":
        return free_before
    return not inside


def _trimmed(text: str, span: Span) -> Span:
    content = span.of(text)
    start = span.end - len(content.lstrip())
    return Span(start, start + len(content.strip()))
