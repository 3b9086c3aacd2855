"""The characters, as the lists and drawings of the page show them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from speakingparts.bechdel.exchange import speeches_of
from speakingparts.model import Character, Gender, Turn
from speakingparts.review.reading import Reading

# With more speeches than this, a character is split by whole scenes.
_MOST_SPEECHES_TO_TICK = 60
_PAIRS_LISTED = 12


class Member(NamedTuple):
    """A character, with their share of the spoken words and the id of their first turn."""

    character: Character
    lines: int
    share: float
    first_turn: int | None


class Stretch(NamedTuple):
    """A part of the story: the turn that starts it, and women's share of its words."""

    start: Turn
    women: float


class Pair(NamedTuple):
    """Two who talk to each other."""

    first: Character
    second: Character
    conversations: int


def cast_of(reading: Reading) -> list[Member]:
    """Return those who speak, most words first, and then those who are only named."""
    shares = {share.character: share for share in reading.result.shares}
    members = []
    for character in reading.work.characters:
        share, turns = shares.get(character.name), reading.turns_by_speaker[character.name]
        if share and turns:
            members.append(Member(character, share.lines, share.share_of_words, turns[0].id))
        else:
            members.append(Member(character, lines=0, share=0, first_turn=None))
    return sorted(members, key=lambda member: -member.share)


def stretches_of(reading: Reading) -> list[Stretch]:
    """Return the course of the report's drawing, with the place where each stretch starts."""
    course = reading.result.evidence.course if reading.result.evidence else ()
    turns = reading.work.turns
    return [
        Stretch(turns[-(-number * len(turns) // len(course))], shares[Gender.FEMALE])
        for number, shares in enumerate(course)
    ]


def pairs_of(reading: Reading) -> list[Pair]:
    """Return those who talk to each other most."""
    by_id = {character.id: character for character in reading.result.characters}
    ties = reading.result.evidence.ties if reading.result.evidence else ()
    most = sorted(ties, key=lambda tie: -tie.conversations)[:_PAIRS_LISTED]
    return [Pair(by_id[tie.first], by_id[tie.second], tie.conversations) for tie in most]


def portions_of(reading: Reading, character: Character) -> list[Sequence[Turn]]:
    """Return what can be ticked to split a character: each speech or, of many, each scene's."""
    speeches = speeches_of(reading.work.turns, within_scenes=True)
    own = [speech.turns for speech in speeches if speech.speaker == character.name]
    turns = reading.turns_by_speaker[character.name]
    scenes = [tuple(run) for _, run in groupby(turns, key=lambda turn: turn.scene)]
    return list(own if len(own) <= _MOST_SPEECHES_TO_TICK or len(scenes) == 1 else scenes)
