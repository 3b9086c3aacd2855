"""Speech between quote marks, or after a dash."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from speakingparts.readers.novel.spans import Span
from speakingparts.readers.novel.words import SPEECH_VERBS


class Style(Enum):
    """How a book marks speech. Marks of the other styles are nested quotes or apostrophes."""

    DOUBLE = auto()
    SINGLE = auto()
    DASH = auto()


_DOUBLE = re.compile(r"``|''|[\"“”«»]")
_SINGLE = re.compile(r"['‘’`]")
_DASH = re.compile(r"(?:--|[—–―])\s{0,2}(?=[^\s—–-])")
_OPENINGS = {
    Style.DOUBLE: re.compile(r"(?<![^\s_(—-])(?:[\"“«]|``)\s?[_A-Z]"),
    Style.SINGLE: re.compile(r"(?<![^\s_(—-])['‘`][_A-Z]"),
}
_BEFORE_OPENING = frozenset(" \t\r\n([_")
_ELISION = re.compile(r"(?i:tis|twas|twill|twould|twere|em|un|cause|bout|er|im|ee|ere|\d\ds?)\b")
_VERB = "|".join(sorted(SPEECH_VERBS))
_WHO = (
    r"(?:he|she|I|(?:the|his|her|a)\s[a-z]+(?:\s[a-z]+)??"
    r"|(?:Mrs?\.?\s|Dr\.\s)?[A-Z]\w+(?:\s[A-Z]\w+)?)"
)
# "..., said Ann." within speech that has no closing mark.
_TAG = re.compile(
    rf"(?<=[,?!])\s(?:(?:{_VERB})\s{_WHO}|{_WHO}\s(?:{_VERB}))\b(?:Mrs?\.|[^.,:;!?]){{0,120}}+(?:[.,:;]|$)"
)
_WORD_BEFORE = re.compile(r"([a-z]+)\s{1,3}_?[\"“'‘`«]_?$")
_LONGEST_TITLE = 5


def detect_style(text: str, paragraphs: Sequence[Span]) -> Style:
    """Return the style that opens speech in the most paragraphs."""
    counts = {
        style: sum(opening.search(text, *span) is not None for span in paragraphs)
        for style, opening in _OPENINGS.items()
    }
    counts[Style.DASH] = sum(_DASH.match(text, span.start) is not None for span in paragraphs)
    return max(counts, key=counts.__getitem__)


def find_quotations(text: str, paragraph: Span, style: Style) -> list[Span]:
    """Return the speech of a paragraph, without its marks.

    Speech that is still open at the end runs to there, as when it goes on in the next paragraph,
    unless a speech tag shows that its closing mark is missing.
    """
    if style is Style.DASH:
        dash = _DASH.match(text, paragraph.start)
        found = list(_around_tags(text, Span(dash.end(), paragraph.end))) if dash else []
    else:
        marks = (_double_marks if style is Style.DOUBLE else _single_marks)(text, paragraph)
        found, start = [], None
        for mark, opens in marks:
            if start is not None:
                span = Span(start, mark.start)
                found.append(next(_around_tags(text, span)) if opens and start < span.end else span)
            start = mark.end if opens else None
        if start is not None:
            rest = Span(start, paragraph.end)
            goes_on = text[paragraph.end : paragraph.end + 40].lstrip()[:1] in "\"“'‘`«"
            found.append(
                rest
                if goes_on and text[paragraph.end :][:40].strip()
                else next(_around_tags(text, rest))
            )
    spans = (_trimmed(text, span) for span in found)
    return [span for span in spans if span.start < span.end and _is_speech(text, span, paragraph)]


def _double_marks(text: str, paragraph: Span) -> Iterator[tuple[Span, bool]]:
    """Go by a mark's shape, else by the side on which it has a space, else alternate."""
    depth = 0
    for mark in _DOUBLE.finditer(text, *paragraph):
        start, end = mark.span()
        free_before = start == paragraph.start or text[start - 1] in _BEFORE_OPENING
        free_after = end == paragraph.end or text[end].isspace()
        if mark[0] != '"':
            opens = mark[0] in ("“", "«", "``")
        elif free_before != free_after and text[start - 1] != "_":
            opens = free_before
        else:
            opens = not depth
        depth = int(opens)
        yield Span(start, end), opens


def _single_marks(text: str, paragraph: Span) -> Iterator[tuple[Span, bool]]:
    """Tell quote marks from apostrophes. One after a letter closes only for want of a better."""
    inside, doubtful = False, None
    for mark in _SINGLE.finditer(text, *paragraph):
        at = Span(*mark.span())
        before = text[at.start - 1] if at.start > paragraph.start else " "
        after = text[at.end] if at.end < paragraph.end else " "
        may_open = (
            mark[0] != "’"
            and not after.isspace()
            and (before in _BEFORE_OPENING or before in "—-:")
        )
        if (
            may_open
            and (not inside or doubtful or mark[0] != "'")
            and not (after.islower() and _ELISION.match(text, at.end))
        ):
            if doubtful:
                yield doubtful, False
            inside, doubtful = True, None
            yield at, True
        elif inside and not after.isalnum() and not before.isspace():
            if before.isalnum():
                doubtful = doubtful or at
            else:
                inside, doubtful = False, None
                yield at, False
    if doubtful:
        yield doubtful, False


def _around_tags(text: str, span: Span) -> Iterator[Span]:
    start = span.start
    for tag in _TAG.finditer(text, *span):
        yield Span(start, tag.start())
        start = tag.end()
    yield Span(start, span.end)


def _trimmed(text: str, span: Span) -> Span:
    content = span.of(text)
    start = span.end - len(content.lstrip())
    return Span(start, start + len(content.strip()))


def _is_speech(text: str, span: Span, paragraph: Span) -> bool:
    """A nickname, a title or a borrowed phrase is short, and sits inside a sentence."""
    before = _WORD_BEFORE.search(text, max(paragraph.start, span.start - 24), span.start)
    if not before or before[1].endswith("ly") or _is_speech_verb(before[1]):
        return True
    content = span.of(text)
    return len(content.split()) > _LONGEST_TITLE or content[-1] in "?!"


def _is_speech_verb(word: str) -> bool:
    stem = word.removesuffix("ing")
    return not SPEECH_VERBS.isdisjoint((stem, f"{stem}ed", f"{stem[:-1]}ied"))
