"""Ways to point at a text that outlast moved lines, rewrapping and another file format.

Only letters and digits are compared, without case or accents. Line numbers play no part.
"""

import hashlib
import heapq
import re
import string
import unicodedata
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate, islice, pairwise

from speakingparts.model.characters import Gender, gender_shown
from speakingparts.model.work import Work

_NO_WORD = re.compile(r"[^\w\s]|_")
# Spaces and punctuation, with the bytes of curly quotes, dashes and the ellipsis in UTF-8.
_NO_LETTERS = f"{string.whitespace}{string.punctuation}‘’“”–—…".encode()
# Stands for a turn such as "...", which would otherwise take up no room.
_SILENCE = "…"
_WORDS_OF_CONTEXT = 6
# A shorter line may well be said again in a later draft, so it is known by its context too.
_LETTERS_OF_A_UNIQUE_LINE = 20
# Two unrelated scripts seldom share so many words in a row.
_WORDS_OF_A_LANDMARK = 5
_LANDMARKS = 24
_LETTERS_OF_A_CHECKSUM = 12
_LINES_OF_A_PART = 8

# The positions in `Work.turns` of a first and a last turn.
Span = tuple[int, int]


def plain_words(text: str) -> list[str]:
    """Return the words of a text as they are compared.

    >>> plain_words("Don't -- it's the CAFÉ's!")
    ['dont', 'its', 'the', 'cafes']
    """
    dashless = unicodedata.normalize("NFKD", text).replace("--", " ").replace("—", " ")
    return _NO_WORD.sub("", dashless.casefold()).split()


def letters_of(text: str) -> str:
    """Return a turn as it is compared: its words run together."""
    return "".join(plain_words(text)) or _SILENCE


def mark_of(line: str) -> str:
    """Return a short checksum of a line's letters. It quotes nothing.

    >>> mark_of("Don't go -- yet!") == mark_of("don't go, yet")
    True
    """
    letters = line.encode(errors="replace").lower().translate(None, _NO_LETTERS)
    return f"{zlib.crc32(letters):08x}"


def checksum_of(text: str) -> str:
    """Return what tells a text from its other drafts, however it is wrapped. Empty for no text."""
    unspaced = text.encode(errors="replace").translate(None, string.whitespace.encode())
    return hashlib.sha256(unspaced).hexdigest()[:_LETTERS_OF_A_CHECKSUM] if unspaced else ""


def draft_of(work: Work) -> str:
    """Return a work's checksum. One that has none, such as a table, is known by its turns."""
    turns = (work.unedited or work).turns
    return work.checksum or checksum_of("".join((t.cue or t.speaker) + t.text for t in turns))


@dataclass(frozen=True, slots=True, kw_only=True)
class AnchoredPassage:
    """One or more whole turns in a row, known by their words.

    Attributes:
        lines: What is said, a turn each.
        before: The last few words spoken before it.
        after: The first few words spoken after it.
        unique: It is long and said only once, so it is found wherever it moves.
        copies: How many passages have these words and also one side of this context.
        copy: Which of those it is, from 1.
    """

    lines: tuple[str, ...]
    before: str = ""
    after: str = ""
    unique: bool = False
    copies: int = 1
    copy: int = 1

    @classmethod
    def of(cls, work: Work, first_turn: int, last_turn: int) -> "AnchoredPassage":
        """Anchor the turns from one id to another, both included."""
        ids = [turn.id for turn in work.turns]
        first, last = sorted((ids.index(first_turn), ids.index(last_turn)))
        return SpokenIndex.of(work).passage((first, last))

    @property
    def text(self) -> str:
        return " ".join(self.lines)


class SpokenIndex:
    """All that is spoken in a work, indexed so that passages and landmarks are quickly found."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._words = [plain_words(text) or [_SILENCE] for text in texts]
        turns = ["".join(words) for words in self._words]
        self.letters = "".join(turns)
        self._starts = [0, *accumulate(map(len, turns))]
        self._turn_at = {start: position for position, start in enumerate(self._starts)}

    @staticmethod
    def of(work: Work) -> "SpokenIndex":
        return _wording(tuple(turn.text for turn in work.turns))

    def passage(self, span: Span) -> AnchoredPassage:
        """Return the anchor of these turns."""
        first, last = span
        lines = tuple(self._texts[first : last + 1])
        earlier = (w for i in reversed(range(first)) for w in reversed(self._words[i]))
        later = (w for i in range(last + 1, len(self._words)) for w in self._words[i])
        before = " ".join(reversed(list(islice(earlier, _WORDS_OF_CONTEXT))))
        after = " ".join(islice(later, _WORDS_OF_CONTEXT))
        same = self._spans_of(lines)
        copies = [one for one in same if self._sides(one, before, after)]
        is_long = self._starts[last + 1] - self._starts[first] >= _LETTERS_OF_A_UNIQUE_LINE
        return AnchoredPassage(
            lines=lines,
            before=before,
            after=after,
            unique=is_long and len(same) == 1,
            copies=len(copies),
            copy=copies.index(span) + 1,
        )

    def find(self, passage: AnchoredPassage) -> Span | None:
        """Return where a passage is, or None if it is gone or cannot be told from its like."""
        same = self._spans_of(passage.lines)
        has_no_context = not passage.before and not passage.after
        if len(same) == 1 and (passage.unique or has_no_context):
            return same[0]
        sides = {span: self._sides(span, passage.before, passage.after) for span in same}
        copies = [span for span in same if sides[span]]
        exact = [span for span in same if sides[span] == 2]
        # With fewer copies than there were, the one that is gone may be this one.
        if len(exact) == 1 and len(copies) >= passage.copies:
            return exact[0]
        if len(copies) == passage.copies and 1 <= passage.copy <= len(copies):
            return copies[passage.copy - 1]
        return None

    def why_not_found(self, passage: AnchoredPassage) -> str:
        """Say in a sentence why `find` gives None."""
        if self._spans_of(passage.lines):
            return "The lines around it have changed, so its place cannot be told."
        if passage.unique and "".join(map(letters_of, passage.lines)) in self.letters:
            return "Its words are part of a longer line here."
        return "Its words have changed or are gone."

    def landmarks(self) -> tuple[str, ...]:
        """Return phrases from all over the text: in each stretch, that with the most letters."""
        phrases = self._phrases
        stretches = min(_LANDMARKS, -(-len(phrases) // _WORDS_OF_A_LANDMARK))
        if not stretches:
            return ()
        edges = (len(phrases) * number // stretches for number in range(stretches + 1))
        return tuple(dict.fromkeys(max(phrases[a:b], key=len) for a, b in pairwise(edges)))

    def share_of(self, landmarks: Sequence[str]) -> float:
        """Return how many of some landmarks, from 0 to 1, are in this text."""
        return sum(map(self.has, landmarks)) / len(landmarks)

    def has(self, landmark: str) -> bool:
        return landmark in self._distinct_phrases

    def turns_with(self, landmarks: Iterable[str]) -> set[int]:
        """Return the positions of the turns in which these landmarks of the text start."""
        starts = (self.letters.find(landmark.replace(" ", "")) for landmark in landmarks)
        return {bisect_right(self._starts, start) - 1 for start in starts}

    @cached_property
    def _phrases(self) -> list[str]:
        words = [word for turn in self._words for word in turn]
        length = min(_WORDS_OF_A_LANDMARK, len(words))
        return list(map(" ".join, zip(*(words[i:] for i in range(length)), strict=False)))

    @cached_property
    def _distinct_phrases(self) -> frozenset[str]:
        return frozenset(self._phrases)

    def _spans_of(self, lines: Iterable[str]) -> list[Span]:
        """Return the runs of whole turns with these words, however a format divides them."""
        letters = "".join(map(letters_of, lines))
        spans = []
        start = self.letters.find(letters) if letters else -1
        while start >= 0:
            end = start + len(letters)
            if start in self._turn_at and end in self._turn_at:
                spans.append((self._turn_at[start], self._turn_at[end] - 1))
            start = self.letters.find(letters, start + 1)
        return spans

    def _sides(self, span: Span, before: str, after: str) -> int:
        """Count the sides of a span that have this context. None stands for an end of the text."""
        start, end = self._starts[span[0]], self._starts[span[1] + 1]
        before, after = before.replace(" ", ""), after.replace(" ", "")
        precedes = self.letters.endswith(before, 0, start) if before else start == 0
        follows = self.letters.startswith(after, end) if after else end == len(self.letters)
        return precedes + follows


# Edits never change the words, so a work that is being reviewed is indexed once.
_wording = lru_cache(maxsize=4)(SpokenIndex)


@dataclass(frozen=True, slots=True)
class Part:
    """A character as one draft has them, so that another draft can be seen to rename or recast.

    Attributes:
        name: Theirs.
        lines: The marks of their longest lines, with spaces between.
        shown: The gender that the text plainly shows.
        taken_for: The gender that we inferred.
    """

    name: str
    lines: str = ""
    shown: Gender = Gender.UNKNOWN
    taken_for: Gender = Gender.UNKNOWN


@dataclass(frozen=True, slots=True)
class Text:
    """A work, known by its name and by phrases from all over it. With none, by its name alone.

    Attributes:
        name: The stem of its file.
        landmarks: The phrases, which its other drafts have too.
        draft: The checksum of this very draft.
        parts: Its characters.
    """

    name: str
    landmarks: tuple[str, ...] = ()
    draft: str = ""
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, work: Work) -> "Text":
        """Describe a work as it is without any edit."""
        work, said = work.unedited or work, defaultdict(list)
        for turn in work.turns:
            said[turn.speaker].append(turn.text)
        parts = (
            Part(
                name=one.name,
                lines=" ".join(map(mark_of, heapq.nlargest(_LINES_OF_A_PART, said[one.name], len))),
                shown=gender_shown(one.clues),
                taken_for=one.gender,
            )
            for one in work.characters
        )
        return cls(work.name, SpokenIndex.of(work).landmarks(), draft_of(work), tuple(parts))

    def is_namesake(self, work: Work) -> bool:
        """A Mac stores the accents in a file's name apart from their letters."""
        return unicodedata.normalize("NFC", self.name) == unicodedata.normalize("NFC", work.name)


class Reach(StrEnum):
    """How far an edit holds, from the draft on which it was made."""

    THIS_DRAFT = "this draft"
    LATER_DRAFTS = "later drafts"
    EVERY_DRAFT = "every draft"
    THIS_EPISODE = "this episode"
    SERIES = "series"


@dataclass(frozen=True, slots=True)
class Scope:
    """The works that an edit is about. `speakingparts.edits.scopes` says which those are.

    Attributes:
        texts: The work on which it was made, and any others that it is plainly about. With none,
            it is about every work.
        cast: For a series, the share of the turns that each of its leads has. Episodes that are
            opened later are known by it.
        reach: How far it holds.
        episodes: For a series, the checksums of the episodes that were open.
        earlier: The checksums of the drafts that came before, and that it leaves as they were.
    """

    texts: tuple[Text, ...] = ()
    cast: tuple[tuple[str, float], ...] = ()
    reach: Reach = Reach.EVERY_DRAFT
    episodes: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()

    @classmethod
    def of(cls, work: Work) -> "Scope":
        """Return a work and its later drafts. `edits.scopes.scope_of` gives any other reach."""
        return cls((Text.of(work),), reach=Reach.LATER_DRAFTS)

    @property
    def is_one_work(self) -> bool:
        return len(self.texts) == 1 and not self.cast

    def __str__(self) -> str:
        """Say where an edit holds.

        >>> str(Scope((Text("lock"),), reach=Reach.THIS_DRAFT)), str(Scope())
        ('one draft of lock', 'every work')
        """
        if not self.texts:
            return "every work"
        words = _IN_WORDS[self.reach if self.is_one_work else Reach.SERIES]
        return words.format(self.texts[0].name)


_IN_WORDS = {
    Reach.THIS_DRAFT: "one draft of {}",
    Reach.LATER_DRAFTS: "{} and its later drafts",
    Reach.EVERY_DRAFT: "every draft of {}",
    Reach.THIS_EPISODE: "one episode, in {}",
    Reach.SERIES: "the whole series",
}
