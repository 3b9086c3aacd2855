"""What the templates show of a reading: its cast, its exchanges, and the answers to questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from speakingparts.bechdel.exchange import Exchange, Speech, listed, speeches_of
from speakingparts.bechdel.verdict import Question, QuestionKind, Verdict
from speakingparts.characters.first_names import NameDictionary
from speakingparts.model import Character, Finding, Gender, Ruling, Turn
from speakingparts.review.reading import Reading
from speakingparts.review.wording import around, why_gender

# With more speeches than this, a character is split by whole scenes.
_MOST_SPEECHES_TO_TICK = 60
_PAIRS_LISTED = 12
# The most that one speech adds to an excerpt, so that no monologue is the whole of it.
_WORDS_THAT_SHOW = 25


class Member(NamedTuple):
    """A character, with their share of the spoken words and the id of their first turn."""

    character: Character
    lines: int
    share: float
    first_turn: int | None
    why: str


class Stretch(NamedTuple):
    """A part of the story: the turn that starts it, and women's share of its words."""

    start: Turn
    women: float


class Pair(NamedTuple):
    """Two who talk to each other."""

    first: Character
    second: Character
    conversations: int


def cast_of(reading: Reading, dictionary: NameDictionary | None) -> list[Member]:
    """Return those who speak, most words first, and then those who are only named."""
    shares = {share.character: share for share in reading.result.shares}
    members = []
    for character in reading.work.characters:
        share, turns = shares.get(character.name), reading.turns_by_speaker[character.name]
        why = why_gender(character, dictionary)
        if share and turns:
            members.append(Member(character, share.lines, share.share_of_words, turns[0].id, why))
        else:
            members.append(Member(character, lines=0, share=0, first_turn=None, why=why))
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
    if exchange.is_subject_open:
        label, tone = "Subject not settled", "miss"
    elif exchange.about_men:
        label, tone = "About a man", "men"
    elif verdict.passes:
        label, tone = "Counts", "counts"
    else:
        label, tone = "Too unsure to count", "miss"
    return Shown(exchange, label, tone, _is_deciding(exchange, verdict))


def _is_deciding(exchange: Exchange, verdict: Verdict) -> bool:
    return verdict.deciding is not None and exchange.turn_ids == verdict.deciding.turn_ids


def heart_of(exchange: Exchange, speeches: int) -> tuple[int, Sequence[Speech]]:
    """Return where the run of speeches starts that best shows the finding, and that run.

    The greetings with which an exchange opens show nothing. A pass is shown by much talk with no
    man in it, and an exchange about a man by the talk of him.
    """

    def worth(speech: Speech) -> int:
        has_a_man = len(around(speech.text, exchange.men)) > 1
        return min(speech.words, _WORDS_THAT_SHOW) * (has_a_man == exchange.about_men)

    worths = list(map(worth, exchange.speeches))
    starts = range(max(len(worths) - speeches, 0) + 1)
    start = max(starts, key=lambda start: sum(worths[start : start + speeches]))
    return start, exchange.speeches[start : start + speeches]


class Choice(NamedTuple):
    """An answer to a question: its words, and the fields of the `CorrectionForm` that it sends."""

    label: str
    fields: dict[str, object]


def choices_for(question: Question, reading: Reading) -> list[Choice]:
    """Return the answers that fit a question. Each saves only what its words say."""
    who = question.names[0] if question.names else ""
    if question.exchange:
        return list(_about_an_exchange(question.exchange, question.could_turn, reading))
    if question.turn_id is not None:
        line = {"does": "speaker", "first": question.turn_id, "last": question.turn_id}
        names = dict.fromkeys(filter(None, (who, reading.turns[question.turn_id].speaker)))
        return [
            Choice(f"{'Yes' if name == who else 'No'}, {name} says it", line | {"other": name})
            for name in names
        ]
    if question.kind is QuestionKind.SAME_PERSON:
        both = {"character": question.names[1], "other": who}
        return [
            Choice("Yes, one person", {"does": "merge", **both}),
            Choice("No, two people", {"does": "apart", **both}),
        ]
    if question.kind not in (QuestionKind.GENDER, QuestionKind.NAMED):
        return []
    return [
        Choice(label, {"character": who, **fields})
        for label, fields in _about_a_character(question, reading.characters.get(who)).items()
    ]


def _about_a_character(question: Question, who: Character | None) -> dict[str, dict[str, str]]:
    woman, man, neither = (
        {"does": "gender", "gender": gender.value}
        for gender in (Gender.FEMALE, Gender.MALE, Gender.NONBINARY)
    )
    named, unnamed = ({"does": "named", "named": value} for value in ("true", "false"))
    if question.kind is QuestionKind.NAMED:
        if who and who.gender is Gender.FEMALE:
            return {"Yes, has a name": named, "No, has no name": unnamed}
        both = {"does": "named woman"}
        return {"Yes, a woman with a name": both, "No, has no name": unnamed, "No, a man": man}
    if question.supposes is Gender.MALE:
        return {"Yes, a man": man, "No, a woman": woman, "No, non-binary": neither}
    others = {"No, a man": man, "No, non-binary": neither, "No, not a named person": unnamed}
    return {"Yes, a woman": woman, **others}


def _about_an_exchange(
    exchange: Exchange, asks_subject: bool, reading: Reading
) -> Iterator[Choice]:
    if asks_subject:
        findings = {"Yes, it counts": Finding.PASSES, "No, it is about a man": Finding.ABOUT_A_MAN}
    else:
        findings = {"Yes, they talk": Finding.TALK}
    if not reading.could_count(exchange.speeches):
        findings = {}
    first, last = exchange.turn_ids
    for label, finding in (findings | {"No, not to each other": Finding.NO_EXCHANGE}).items():
        yield Choice(label, {"does": "rule", "first": first, "last": last, "finding": finding})
