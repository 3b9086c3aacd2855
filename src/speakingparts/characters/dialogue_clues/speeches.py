"""A work's speeches, with who is probably listening to each."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from speakingparts.language.words import TITLES
from speakingparts.model import ClueKind, Gender, Turn

_DIRECTION = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_WORD = re.compile(r"[^\W\d_]+")
# `bytes.translate` is several times as quick as a pattern, or as `str.translate`.
_PUNCTUATION = b',.!?;:-"_*'
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_AS_TYPED = {"’": "'", "…": "...", "—": "--", "“": '"', "”": '"'}
# A novel's speaker who is less sure than this is as likely to mislead as to help.
_SURE_SPEAKER = 0.7


class HeardSpeech(NamedTuple):
    """What one character says before another speaks.

    Attributes:
        words: Those of the text, to tell at a glance what it cannot hold.
        directions: What stood in brackets, which `text` lacks.
        before: Who spoke last in the scene; empty for nobody.
        after: Who speaks next in it.
    """

    speaker: str
    text: str
    words: Sequence[str]
    directions: Sequence[str]
    before: str
    after: str

    @property
    def only_listener(self) -> str:
        """Who is spoken to, if the speeches on either side leave no choice."""
        if self.before and self.after and self.before != self.after:
            return ""
        return self.before or self.after


class ClueCounts:
    """Counts of clues, by character."""

    def __init__(self) -> None:
        self.counts: dict[str, Counter[tuple[ClueKind, Gender, str]]] = defaultdict(Counter)

    def add(self, character: str, kind: ClueKind, gender: Gender, word: str) -> None:
        self.counts[character][kind, gender, word] += 1


def speeches_of(turns: Sequence[Turn], name_words: Collection[str]) -> Iterator[HeardSpeech]:
    """Join each speaker's turns in a row. `name_words` get a capital where a text has no case."""
    for _, scene in groupby(turns, key=attrgetter("scene")):
        said = [
            (speaker, " ".join([turn.text for turn in run]))
            for speaker, run in groupby(scene, key=_sure_speaker)
        ]
        speakers = ["", *(speaker for speaker, _ in said), ""]
        for before, (speaker, text), after in zip(speakers, said, speakers[2:], strict=False):
            text, directions = _tidied(text, name_words), []
            if "(" in text or "[" in text:
                directions = _DIRECTION.findall(text)
                text = _DIRECTION.sub("", text).strip()
            words = text.encode(errors="replace").translate(_TO_SPACES).decode().split()
            yield HeardSpeech(speaker, text, words, directions, before, after)


def _sure_speaker(turn: Turn) -> str:
    return turn.speaker if turn.confidence is None or turn.confidence >= _SURE_SPEAKER else ""


def _tidied(text: str, name_words: Collection[str]) -> str:
    def with_case(word: re.Match[str]) -> str:
        is_name = word[0] in name_words or word[0] in TITLES or word[0] == "i"
        return word[0].title() if is_name else word[0]

    if not text.isascii() or "\n" in text:
        text = " ".join(text.split())
        for typeset, typed in _AS_TYPED.items():
            text = text.replace(typeset, typed)
    if text.isupper() or text.islower():
        return _WORD.sub(with_case, text.lower())
    return text
