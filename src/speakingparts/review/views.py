"""What the templates show of a reading: its cast and its exchanges."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from speakingparts.bechdel.exchange import Exchange, listed, speeches_of
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Character, Gender, Ruling, Turn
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


@dataclass(frozen=True)
class Shown:
    """An exchange. `tone` is `counts`, `men` or `miss`, and `label` says the same in words."""

    exchange: Exchange
    label: str
    tone: str
    is_deciding: bool

    @property
    def names(self) -> str:
        return listed(self.exchange.speakers)

    @property
    def first(self) -> int:
        return self.exchange.turn_ids[0]

    @property
    def last(self) -> int:
        return self.exchange.turn_ids[1]


def exchanges_of(verdict: Verdict, rulings: Sequence[Ruling]) -> list[Shown]:
    """Return the exchanges in the order of the text, then the near misses that nobody ruled on."""
    shown = [_exchange(exchange, verdict) for exchange in verdict.exchanges]
    known = {one.exchange.turn_ids for one in shown}
    for miss in filter(None, (verdict.deciding, *verdict.near_misses)):
        is_settled = any(ruling.overlaps(*miss.turn_ids) for ruling in rulings)
        if miss.turn_ids not in known and not is_settled:
            known.add(miss.turn_ids)
            shown.append(Shown(miss, "Near miss", "miss", _is_deciding(miss, verdict)))
    return shown


def _exchange(exchange: Exchange, verdict: Verdict) -> Shown:
    if exchange.about_men:
        label, tone = "About a man", "men"
    elif verdict.passes:
        label, tone = "Counts", "counts"
    else:
        label, tone = "Too unsure to count", "miss"
    return Shown(exchange, label, tone, _is_deciding(exchange, verdict))


def _is_deciding(exchange: Exchange, verdict: Verdict) -> bool:
    return verdict.deciding is not None and exchange.turn_ids == verdict.deciding.turn_ids
