"""A seeded sample for a person to judge without seeing our answer.

    items = draw(works, pipeline.score, Unit.EXCHANGES, size=30, seed=1)
    answers = save_answer(file, items[0].answered(True))            # edits.answers
    checked = [one for work in works for one in compared(answers, work, pipeline.score)]
    agreement(checked, Unit.EXCHANGES)                               # bechdel.agreement

Everything here is of a work without its edits, since it is our own answer that is checked.
"""

import hashlib
import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from speakingparts.bechdel.agreement import Checked, Unit
from speakingparts.bechdel.exchange import conversations
from speakingparts.bechdel.verdict import Verdict
from speakingparts.edits.answers import BlindAnswer
from speakingparts.model import Gender, Turn, Work
from speakingparts.model.anchors import AnchoredPassage, Scope, SpokenIndex, Text
from speakingparts.model.characters import NO_ID

Score = Callable[[Work], Verdict]
# With fewer of its landmarks a text is another draft, of which the person has said nothing.
_OF_THE_SAME_TEXT = 0.75
# The turns of an answer whose text has changed.
_GONE = (NO_ID, NO_ID)
_QUESTION = "Do two named women talk to each other {}, about something other than a man?"


@dataclass(frozen=True)
class Item:
    """Something to judge. It holds no answer of ours, but a page must not show the work's genders.

    Attributes:
        work: Without edits.
        turn_ids: The first and last turn of the exchange, or None for the whole work.
        seed: The sample's.
    """

    work: Work = field(repr=False)
    turn_ids: tuple[int, int] | None
    seed: int

    @property
    def question(self) -> str:
        return _QUESTION.format("in these lines" if self.turn_ids else "anywhere in this work")

    @property
    def turns(self) -> Sequence[Turn]:
        if self.turn_ids is None:
            return self.work.turns
        first, last = self.turn_ids
        return [turn for turn in self.work.turns if first <= turn.id <= last]

    def answered(self, passes: bool | None) -> BlindAnswer:
        """Return the answer to save. None says that the person could not tell."""
        passage = AnchoredPassage.of(self.work, *self.turn_ids) if self.turn_ids else None
        text = Text(self.work.name, SpokenIndex.of(self.work).landmarks())
        return BlindAnswer(scope=Scope((text,)), passes=passes, passage=passage, seed=self.seed)

    def answer_among(self, answers: Iterable[BlindAnswer]) -> BlindAnswer | None:
        """Return the answer that it has been given, if any."""
        own = {ids: one for one, ids in _located(answers, self.work) if ids != _GONE}
        return own.get(self.turn_ids)


def draw(works: Iterable[Work], score: Score, unit: Unit | str, size: int, seed: int) -> list[Item]:
    """Return a random sample in random order, or everything if there is less than `size`.

    The order of the works does not matter, and a larger sample begins with the smaller one.
    Exchanges are drawn from ours, about a man or not, and from every other conversation of two
    speakers of whom neither is taken for a man.
    """
    items: list[Item] = []
    for work in (one.unedited or one for one in works):
        if Unit(unit) is Unit.WORKS:
            items.append(Item(work, None, seed))
        else:
            items += (Item(work, ids, seed) for ids in _candidates(work, score(work)))
    return heapq.nsmallest(size, items, key=_lot)


def compared(answers: Iterable[BlindAnswer], work: Work, score: Score) -> list[Checked]:
    """Return each answer that is about this work beside ours, as the pipeline gives it today."""
    work = work.unedited or work
    located = list(_located(answers, work))
    if not located:
        return []
    verdict = score(work)
    latest = {ids: answer for answer, ids in located if ids != _GONE}
    return [
        *(Checked(_unit(one), _ours(verdict, ids), one.passes) for ids, one in latest.items()),
        *(Checked(_unit(one), None, one.passes) for one, ids in located if ids == _GONE),
    ]


def _candidates(work: Work, verdict: Verdict) -> Iterator[tuple[int, int]]:
    ours = [exchange.turn_ids for exchange in verdict.exchanges]
    yield from ours
    taken = {number for first, last in ours for number in range(first, last + 1)}
    men = {character.name for character in work.characters if character.gender is Gender.MALE}
    for is_taken, turns in groupby(work.turns, key=lambda turn: turn.id in taken):
        for pair, speeches in () if is_taken else conversations(turns):
            if men.isdisjoint(pair):
                yield speeches[0].turns[0].id, speeches[-1].turns[-1].id


def _lot(item: Item) -> bytes:
    ticket = item.seed, item.work.name, len(item.work.turns), item.turn_ids
    return hashlib.sha256(ascii(ticket).encode()).digest()


def _located(
    answers: Iterable[BlindAnswer], work: Work
) -> Iterator[tuple[BlindAnswer, tuple[int, int] | None]]:
    """Yield the answers that name this work, each with its turns: None for all, or `_GONE`."""
    for answer in answers:
        text = next((text for text in answer.scope.texts if text.is_namesake(work)), None)
        if text is None:
            continue
        wording = SpokenIndex.of(work)
        if answer.passage:
            span = wording.find(answer.passage)
            yield answer, (work.turns[span[0]].id, work.turns[span[1]].id) if span else _GONE
        else:
            is_same = not text.landmarks or wording.share_of(text.landmarks) >= _OF_THE_SAME_TEXT
            yield answer, None if is_same else _GONE


def _unit(answer: BlindAnswer) -> Unit:
    return Unit.EXCHANGES if answer.passage else Unit.WORKS


def _ours(verdict: Verdict, turn_ids: tuple[int, int] | None) -> bool:
    """Some turns pass if both women of an exchange that passes speak in them."""
    if turn_ids is None:
        return verdict.passes
    first, last = turn_ids
    return any(
        len({s.speaker for s in exchange.speeches if first <= s.turns[0].id <= last}) > 1
        for exchange in verdict.exchanges
        if not exchange.about_men
    )
