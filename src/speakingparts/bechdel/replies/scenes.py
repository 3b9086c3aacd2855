"""The replies of one woman to another in a scene, each with what surrounds it."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from speakingparts.bechdel.doubt.answers import might_be_one
from speakingparts.bechdel.exchange import speeches_of
from speakingparts.bechdel.replies.wording import Wording, wording_of
from speakingparts.characters.mentions import OTHER, TalkOf
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Character, Turn, Work
from speakingparts.model.turns import PARTING

# Someone else may speak once between a speech and its reply.
_FARTHEST_REPLY = 2
# The model sees this many speeches on either side, so the size of a scene or a work is no matter.
REACH = 4
# What a conversation is about shows over more than that.
_WIDE_REACH = 12
# After this many separate stretches of action, the next speech starts another conversation.
_A_BREAK = 4


class Addressee(Enum):
    """Whom a speech calls, or is directed to."""

    HER = auto()
    ANOTHER = auto()
    NOT_SAID = auto()


HER, ANOTHER, NOT_SAID = Addressee  # in Python 3.11, `Addressee.HER` takes ten times as long


class Cast:
    """A work's characters, with the words by which each is called."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.by_name = {character.name: character for character in characters}
        self._words: dict[str, frozenset[str]] = {"": frozenset()}
        self._might_be_one: dict[tuple[str, str], bool] = {}

    def might_be_one(self, first: str, second: str) -> bool:
        if (first, second) not in self._might_be_one:
            women = self.by_name[first], self.by_name[second]
            self._might_be_one[first, second] = might_be_one(*women, converse=True)
        return self._might_be_one[first, second]

    def words_for(self, name: str) -> frozenset[str]:
        if name not in self._words:
            words = (word for one in self.by_name[name].names for word in words_of(one))
            self._words[name] = frozenset(words) - WORDS["empty_words"]
        return self._words[name]


class SpokenScene:
    """A scene's speeches, by index. Each is read only when a reply near it is judged.

    `chances` has what models made of its replies.
    """

    def __init__(self, turns: Sequence[Turn], cast: Cast, talk: TalkOf) -> None:
        self.cast, self.talk = cast, talk
        self.speeches = speeches_of(turns)
        self.speakers = [speech.speaker for speech in self.speeches]
        self.has_only_two = len(set(self.speakers)) == 2
        self._names = frozenset().union(*map(cast.words_for, set(self.speakers)))
        self._wordings: dict[int, Wording] = {}
        self.chances: dict[Hashable, Any] = {}

    def wording(self, index: int) -> Wording:
        if index not in self._wordings:
            self._wordings[index] = wording_of(self.speeches[index], self.talk, self._names)
        return self._wordings[index]

    def action_between(self, first: int, second: int) -> int:
        """Count the separate stretches of action between two speeches."""
        return self.speeches[second].turns[0].sub_scene - self.speeches[first].turns[-1].sub_scene

    @cached_property
    def by_men(self) -> list[bool]:
        """Whether a man speaks each speech."""
        cast = map(self.cast.by_name.get, self.speakers)
        return [speaker is not None and speaker.gender is self.talk.gender for speaker in cast]

    def calls_a_man(self, index: int) -> bool:
        """Tell whether a speech calls a man by his name, or as "Father" or the like."""
        return any(self.talk.within(f"and {word.title()}") for word in self.wording(index).called)

    def is_for_others(self, index: int) -> bool:
        """Tell whether a speech addresses several people, or a man."""
        wording = self.wording(index)
        calls_company = not wording.called.isdisjoint(WORDS["company"])
        return wording.to_several or calls_company or self.calls_a_man(index)

    def replies(self, women: Collection[str]) -> Iterator["Reply"]:
        """Yield each speech by one of the women that closely follows another woman's."""
        for first, speaker in enumerate(self.speakers):
            if speaker in women:
                following = self.speakers[first + 1 : first + 1 + _FARTHEST_REPLY]
                for second, other in enumerate(following, start=first + 1):
                    is_another = other in women and other != speaker
                    if is_another and self.action_between(first, second) < PARTING:
                        yield Reply(self, first, second)


class Reply:
    """The speech `second` of a scene, taken as a reply to the speech `first`.

    Attributes:
        pair: The two speakers.
        near: The speeches within reach, these two among them.
        wide: Those within a wider reach.
        theirs: Those of `near` that the pair speak.
        others: Who else speaks within reach.
        run: The speeches around these two in which the pair alternate, and nobody else speaks.
    """

    def __init__(self, scene: SpokenScene, first: int, second: int) -> None:
        self.scene, self.first, self.second = scene, first, second
        speakers = scene.speakers
        self.pair = speakers[first], speakers[second]
        self.near = range(max(first - REACH, 0), min(second + REACH + 1, len(speakers)))
        self.wide = range(max(first - _WIDE_REACH, 0), min(second + _WIDE_REACH, len(speakers)))
        self.theirs = [index for index in self.near if speakers[index] in self.pair]
        self.others = {speakers[index] for index in self.near}.difference(self.pair)
        start, end = first, second
        while start - 1 in self.theirs and scene.action_between(start - 1, start) < _A_BREAK:
            start -= 1
        while end + 1 in self.theirs and scene.action_between(end, end + 1) < _A_BREAK:
            end += 1
        self.run = range(start, end + 1)

    @cached_property
    def called(self) -> dict[int, Addressee]:
        """Whom each of `theirs` calls by a name or a form of address."""
        return {index: self._called_in(index) for index in self.theirs}

    @cached_property
    def calls(self) -> frozenset[str]:
        """The words by which either of the two speeches calls someone."""
        return self.scene.wording(self.first).called | self.scene.wording(self.second).called

    @property
    def women(self) -> tuple[Character, Character]:
        return self.scene.cast.by_name[self.pair[0]], self.scene.cast.by_name[self.pair[1]]

    def _called_in(self, index: int) -> Addressee:
        called = self.scene.wording(index).called
        if not called:
            return NOT_SAID
        if (addressee := self._named_by(called, index)) is not NOT_SAID:
            return addressee
        men = self.scene.talk.gender
        if not called.isdisjoint(WORDS[f"{OTHER[men]}_calls"]):
            return HER
        if self.others and not called.isdisjoint(WORDS[f"{men}_calls"]):
            return ANOTHER
        return NOT_SAID

    def directed_in(self, index: int) -> Addressee:
        """Tell whom a speech is for by a direction such as "(to Ruth)" or "(to herself)"."""
        direction = self.scene.wording(index).direction
        if "to" not in direction:
            return NOT_SAID
        after = direction.index("to") + 1
        addressee = self._named_by(frozenset(direction[after : after + 3]), index)
        if addressee is NOT_SAID and after == 1 and "her" not in direction:
            return ANOTHER
        return addressee

    def names_her(self, index: int) -> bool:
        """Whether one of the pair's speeches speaks of the other woman, and so not to her."""
        hers, own = self._words_for_pair(index)
        return any(word not in TITLES for word in self.scene.wording(index).words & (hers - own))

    def _named_by(self, words: frozenset[str], index: int) -> Addressee:
        hers, own = self._words_for_pair(index)
        not_hers = words - hers
        if any(not not_hers.isdisjoint(self.scene.cast.words_for(o)) for o in self.others):
            return ANOTHER
        return NOT_SAID if words.isdisjoint(hers - own) else HER

    def _words_for_pair(self, index: int) -> tuple[frozenset[str], frozenset[str]]:
        speaker = self.scene.speakers[index]
        her = self.pair[0] if speaker == self.pair[1] else self.pair[1]
        return self.scene.cast.words_for(her), self.scene.cast.words_for(speaker)


def scenes_of(
    work: Work, women: frozenset[str], talk: TalkOf, kept: dict[Hashable, SpokenScene] | None = None
) -> Iterator[SpokenScene]:
    """Yield the scenes in which at least two of the women speak.

    An episode has the very turns and characters of its series, so its scenes are among those
    `kept`. A scene holds on to both, which keeps their ids from being used again.
    """
    cast, kept = Cast(work.characters), {} if kept is None else kept
    for _, group in groupby(work.turns, key=attrgetter("scene")):
        turns = list(group)
        speakers = dict.fromkeys([turn.speaker for turn in turns])
        if len(women.intersection(speakers)) > 1:
            key = tuple(map(id, [talk, *turns, *map(cast.by_name.get, speakers)]))
            if key not in kept:
                kept[key] = SpokenScene(turns, cast, talk)
            yield kept[key]
