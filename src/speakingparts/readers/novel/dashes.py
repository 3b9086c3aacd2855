"""Speech that a dash or a hyphen opens, and that no mark closes."""

import re
from collections.abc import Iterator, Sequence

from speakingparts.language.spans import Span
from speakingparts.readers.novel.speech_tags import TAG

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
