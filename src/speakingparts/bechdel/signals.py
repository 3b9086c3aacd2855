"""The counts that a `p_pass` model weighs if an earlier release trained it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from speakingparts.bechdel.exchange import Speech, speeches_of
from speakingparts.characters.mentions import TalkOf
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import proper_words, words_of
from speakingparts.model import Gender, Work

Signals = dict[str, float]
COUNTS = (
    "replies",
    "free_replies",
    "named_replies",
    "named_free_replies",
    "free_questions",
    "free_with_you",
    "free_in_context",
    "free_without_men_present",
    "about_love",
    "free_scenes",
    "free_pairs",
    "near_replies",
    "replies_across_scenes",
    "shared_scenes",
    "scenes_of_three",
    "addresses",
    "addresses_as_kin",
    "mentions",
)
NAMES = frozenset({*COUNTS, "free_share", "love_share"})
# A role with this many speeches usually has a name in the finished film.
_SPEECHES_OF_A_PART = 12
_NEAR = (2, 3)


def signals_of(work: Work) -> Signals:
    """Return log counts of the ways in which women meet, and the share of replies free of men."""
    counts = Counter(_Script(work).events())
    signals = {name: math.log1p(counts[name]) for name in COUNTS}
    replies = counts["named_replies"]  # the added constants pull small samples towards the usual
    return signals | {
        "free_share": (counts["named_free_replies"] + 1) / (replies + 2),
        "love_share": (counts["about_love"] + 0.3) / (replies + 10),
    }


class _Script:
    def __init__(self, work: Work) -> None:
        self.speeches: Sequence[Speech] = speeches_of(work.turns)
        women = [c for c in work.characters if c.gender is Gender.FEMALE]
        spoken = Counter(speech.speaker for speech in self.speeches)
        self.women = {woman.name for woman in women}
        self.parts = {w.name for w in women if w.named or spoken[w.name] >= _SPEECHES_OF_A_PART}
        self.names = {
            woman.name: {
                word for name in woman.names for word in proper_words(name) if len(word) > 2
            }
            for woman in women
            if woman.named
        }
        self.present: dict[int, set[str]] = defaultdict(set)
        for turn in work.turns:
            self.present[turn.scene].add(turn.speaker)
        talk = TalkOf(Gender.MALE, work.characters)
        hers = {i: s for i, s in enumerate(self.speeches) if s.speaker in self.women}
        self.words = {i: set(words_of(speech.text)) for i, speech in hers.items()}
        self.about_men = {i for i, speech in hers.items() if talk.within(speech.text)}

    def events(self) -> Iterator[str]:
        """Yield the name of a count each time that something adds to it."""
        free = []
        for first, second in pairwise(self.words):
            a, b = self.speeches[first], self.speeches[second]
            if a.speaker == b.speaker:
                continue
            if second - first == 1 and a.turns[-1].scene != b.scene:
                yield "replies_across_scenes"
            elif second - first == 1:
                found = list(self.reply(first))
                if "named_free_replies" in found:
                    free.append((b.scene, frozenset((a.speaker, b.speaker))))
                yield from found
            elif (
                second - first in _NEAR
                and a.scene == b.scene
                and {a.speaker, b.speaker} <= self.parts
            ):
                yield "near_replies"
        yield from ["free_scenes"] * len({scene for scene, _ in free})
        yield from ["free_pairs"] * len({pair for _, pair in free})
        yield from (
            "shared_scenes" for there in self.present.values() if len(there & self.women) > 1
        )
        yield from (
            "scenes_of_three" for there in self.present.values() if len(there & self.parts) > 2
        )
        yield from self.namings()

    def reply(self, index: int) -> Iterator[str]:
        first, second = self.speeches[index : index + 2]
        free = self.about_men.isdisjoint((index, index + 1))
        named = {first.speaker, second.speaker} <= self.parts
        holds = {
            "replies": True,
            "free_replies": free,
            "named_replies": named,
            "named_free_replies": named and free,
            "free_questions": named and free and first.text.endswith("?"),
            "free_with_you": named and free and "you" in self.words[index],
            "free_in_context": named and self.about_men.isdisjoint(range(index - 2, index + 4)),
            "free_without_men_present": named and free and self.present[second.scene] <= self.women,
            "about_love": named and not WORDS["love_words"].isdisjoint(self.words[index]),
        }
        return (name for name, true in holds.items() if true)

    def namings(self) -> Iterator[str]:
        for index, words in self.words.items():
            speech = self.speeches[index]
            there = self.present[speech.scene]
            for other, name in self.names.items():
                if other != speech.speaker and not name.isdisjoint(words):
                    yield "addresses" if other in there else "mentions"
            if len(there & self.women) > 1 and not WORDS["female_addressed_as"].isdisjoint(words):
                yield "addresses_as_kin"
