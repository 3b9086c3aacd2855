"""Speech between quote marks, or after a dash."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span

_VERB = "|".join(sorted(WORDS["speech_verbs"]))
_NAME = r"(?:Mrs?\.?\s|Dr\.\s)?[A-Z]\w+(?:\s[A-Z]\w+)?"
_WHO = rf"(?:he|she|I|(?:the|his|her|a)\s[a-z]+(?:\s[a-z]+)??|{_NAME})"
TAG = rf"(?:(?:{_VERB})\s{_WHO}|{_WHO}\s(?:{_VERB}))\b"
ANY_TAG = re.compile(rf"\b{TAG}")
NAMING_TAG = re.compile(
    rf"\b(?:(?:{_VERB})\s{_NAME}|(?!(?:S?[Hh]e|They|We)\b){_NAME}\s(?:{_VERB}))\b"
)


DASH = re.compile(r"(?:--|[—–―])\s{0,2}(?=[^\s—–-])")
DASH_OR_HYPHEN = re.compile(r"(?:--?|[—–―‐‑−])\s{0,4}(?=[^\s—–-])")
_MARK = r"(?:--?|[—–―])"
# "..., said Ann." within speech that has no closing mark.
_BARE_TAG = re.compile(rf"(?<=[,?!])\s{TAG}(?:Mrs?\.|[^.,:;!?]){{0,120}}+(?:[.,:;]|$)")
# "..., - said Ann", "... —said Ann" and "... . - She rose". A dash within a sentence is a pause.
_TO_NARRATION = re.compile(
    rf"(?<=[,.?!…])\s{_MARK}\s?(?={TAG}|(?:She|He)\s)|\s{_MARK}\s?(?=[a-z])(?={TAG})"
)
_TO_SPEECH = re.compile(rf"\s{_MARK}[.,]?\s?|{_MARK}[.,:]?\s")
_TAGGED = re.compile(rf"[,?!.…—–-]\s?{TAG}")
_SOUNDS_SPOKEN = re.compile(r"[?!]|\b(?:I|[Yy]ou|[Ww]e|Yes|No)\b")
_SENTENCE_END = tuple(".?!,:…—–-\"”’')_*")
# Nearly every other speech has a question or an "I" or "you"; few items of a list do.
_LEAST_SPOKEN = 0.4


def is_dialogue(items: Sequence[str]) -> bool:
    """Tell the paragraphs of a dialogue from the items of a list, which open in the same way."""
    sentences = [item for item in items if ends_as_a_sentence(item)]
    spoken = sum(bool(_TAGGED.search(s) or _SOUNDS_SPOKEN.search(s)) for s in sentences)
    return spoken > 0 and spoken >= _LEAST_SPOKEN * len(items)


def ends_as_a_sentence(item: str) -> bool:
    """Tell "- Bring flour." from "- flour"."""
    return item.endswith(_SENTENCE_END)


def speech_after_dash(text: str, span: Span) -> Iterator[Span]:
    """Yield the speech in what follows a dash, around the narration within it."""
    start = span.start
    while narration := _TO_NARRATION.search(text, start, span.end):
        yield Span(start, narration.start())
        speech = _TO_SPEECH.search(text, narration.end(), span.end)
        if not speech:
            return
        start = speech.end()
    yield from around_tags(text, Span(start, span.end))


def around_tags(text: str, span: Span) -> Iterator[Span]:
    """Yield the parts of a speech that no mark sets off from its tags."""
    start = span.start
    for tag in _BARE_TAG.finditer(text, *span):
        yield Span(start, tag.start())
        start = tag.end()
    yield Span(start, span.end)


class QuoteStyle(Enum):
    """How a book marks speech. Marks of the other styles are nested quotes or apostrophes."""

    DOUBLE = auto()
    SINGLE = auto()
    DASH = auto()
    HYPHEN = auto()
    CORNER = auto()
    WHITE_CORNER = auto()
    LOW = auto()
    INWARD = auto()
    ANGLE = auto()

    @property
    def has_closing_marks(self) -> bool:
        return self not in (QuoteStyle.DASH, QuoteStyle.HYPHEN)


_DOUBLE = re.compile(r"``|''|[\"“”«»]")
_SINGLE = re.compile(r"['‘’`]")
# The styles whose marks show by their shape whether they open: what opens, and what closes.
_PAIRS = {
    QuoteStyle.CORNER: ("「｢", "」｣"),
    QuoteStyle.WHITE_CORNER: ("『", "』"),
    QuoteStyle.LOW: ("„", '“”"'),
    QuoteStyle.INWARD: ("»", "«"),
    QuoteStyle.ANGLE: ("‹", "›"),
}
_PAIRED = {style: re.compile(f"[{''.join(marks)}]") for style, marks in _PAIRS.items()}
_OPENINGS = {
    QuoteStyle.DOUBLE: re.compile(r"(?<![^\s_(—-])(?:[\"“«]|``)\s?[_A-Z]"),
    QuoteStyle.SINGLE: re.compile(r"(?<![^\s_(—-])['‘`][_A-Z]"),
    QuoteStyle.CORNER: re.compile(r"[「｢]\s?[_A-Z]"),
    QuoteStyle.WHITE_CORNER: re.compile(r"『\s?[_A-Z]"),
    QuoteStyle.LOW: re.compile(r"„[_A-Z]"),
    QuoteStyle.INWARD: re.compile(r"(?<![^\s_(—-])»[_A-Z]"),
    QuoteStyle.ANGLE: re.compile(r"‹\s?[_A-Z]"),
}
_OPENING_MARKS = "\"“'‘`«「｢『„»‹"
_BEFORE_OPENING = frozenset(" \t\r\n([_")
_ELISION = re.compile(r"(?i:tis|twas|twill|twould|twere|em|un|cause|bout|er|im|ee|ere|\d\ds?)\b")
_WORD_BEFORE = re.compile(rf"([a-z]+)\s{{1,3}}_?[{_OPENING_MARKS}]_?$")
_LONGEST_TITLE = 5


def detect_style(text: str, paragraphs: Sequence[Span]) -> QuoteStyle:
    """Return the style that opens speech in the most paragraphs."""
    counts = {
        style: sum(opening.search(text, *span) is not None for span in paragraphs)
        for style, opening in _OPENINGS.items()
    }
    items = [span.of(text) for span in paragraphs if DASH_OR_HYPHEN.match(text, *span)]
    dashed = [item for item in items if DASH.match(item)]
    hyphened = [item for item in items if not DASH.match(item)]
    counts[QuoteStyle.DASH] = len(dashed) if is_dialogue(dashed) else 0
    # Word processors turn some of the hyphens into dashes.
    counts[QuoteStyle.HYPHEN] = len(items) if is_dialogue(hyphened) else 0
    return max(counts, key=counts.__getitem__)


def find_quotations(text: str, paragraph: Span, style: QuoteStyle) -> list[Span]:
    """Return the speech of a paragraph, without its marks.

    Speech that is still open at the end runs to there, as when it goes on in the next paragraph,
    unless a speech tag shows that its closing mark is missing.
    """
    if style.has_closing_marks:
        found = _between_marks(text, paragraph, _marks(text, paragraph, style))
    else:
        found = _after_dash(text, paragraph, style)
    spans = (span.stripped(text) for span in found)
    return [span for span in spans if span.start < span.end and _is_speech(text, span, paragraph)]


def _after_dash(text: str, paragraph: Span, style: QuoteStyle) -> Iterator[Span]:
    dash = DASH.match(text, *paragraph)
    if style is QuoteStyle.HYPHEN and ends_as_a_sentence(paragraph.of(text)):
        dash = DASH_OR_HYPHEN.match(text, *paragraph)
    if dash:
        yield from speech_after_dash(text, Span(dash.end(), paragraph.end))


def _between_marks(
    text: str, paragraph: Span, marks: Iterator[tuple[Span, bool]]
) -> Iterator[Span]:
    start = None
    for mark, opens in marks:
        if start is not None:
            span = Span(start, mark.start)
            yield next(around_tags(text, span)) if opens and start < span.end else span
        start = mark.end if opens else None
    if start is not None:
        rest = Span(start, paragraph.end)
        following = text[paragraph.end : paragraph.end + 40].lstrip()
        goes_on = following.startswith(tuple(_OPENING_MARKS))
        yield rest if goes_on else next(around_tags(text, rest))


def _marks(text: str, paragraph: Span, style: QuoteStyle) -> Iterator[tuple[Span, bool]]:
    """Yield each quote mark, and whether it opens."""
    if style is QuoteStyle.DOUBLE:
        return _double_marks(text, paragraph)
    if style is QuoteStyle.SINGLE:
        return _single_marks(text, paragraph)
    opening, _ = _PAIRS[style]
    marks = _PAIRED[style].finditer(text, *paragraph)
    return ((Span(*mark.span()), mark[0] in opening) for mark in marks)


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


def _is_speech(text: str, span: Span, paragraph: Span) -> bool:
    """A nickname, a title or a borrowed phrase is short, and sits inside a sentence."""
    before = _WORD_BEFORE.search(text, max(paragraph.start, span.start - 24), span.start)
    if not before or before[1].endswith("ly") or _is_speech_verb(before[1]):
        return True
    content = span.of(text)
    return len(content.split()) > _LONGEST_TITLE or content[-1] in "?!"


def _is_speech_verb(word: str) -> bool:
    stem = word.removesuffix("ing")
    return not WORDS["speech_verbs"].isdisjoint((stem, f"{stem}ed", f"{stem[:-1]}ied"))
