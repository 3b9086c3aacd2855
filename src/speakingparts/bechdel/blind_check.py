"""A seeded sample for a person to judge without seeing our answer.

    items = draw(works, pipeline.score, Unit.EXCHANGES, size=30, seed=1)
    answers = save_answer(file, items[0].answered(True))            # edits.answers
    checked = [one for work in works for one in compared(answers, work, pipeline.score)]
    agreement(checked, Unit.EXCHANGES)                               # bechdel.agreement

Everything here is of a work without its edits, since it is our own answer that is checked.
"""

import hashlib
import heapq
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, groupby

from speakingparts.bechdel.agreement import Agreement, Checked, Unit, agreement
from speakingparts.bechdel.exchange import conversations, listed
from speakingparts.bechdel.verdict import Verdict
from speakingparts.edits.answers import BlindAnswer, BlindCheck
from speakingparts.model import Gender, Turn, Work
from speakingparts.model.anchors import AnchoredPassage, Scope, SpokenIndex, Text, draft_of

Score = Callable[[Work], Verdict]
# An answer of release 0.2 has no checksum. With fewer of its landmarks, a text is another draft.
_OF_THE_SAME_TEXT = 0.75
_QUESTION = "Do two named women talk to each other {}, about something other than a man?"


@dataclass(frozen=True)
class Item:
    """Something to judge. It holds no answer of ours, but a page must not show the work's genders.

    Attributes:
        work: Without edits.
        turn_ids: The first and last turn of the exchange, or None for a whole work or episode.
        seed: The sample's.
        episode: The label of a whole episode, in a file of several.
    """

    work: Work = field(repr=False)
    turn_ids: tuple[int, int] | None
    seed: int | None
    episode: str = ""

    @classmethod
    def of(cls, answer: BlindAnswer, work: Work) -> "Item | None":
        """Return what an answer is about in a work, or None if the work does not have that."""
        text = next((text for text in answer.scope.texts if text.is_namesake(work)), None)
        if text is None:
            return None
        wording = SpokenIndex.of(work)
        if answer.passage:
            span = wording.find(answer.passage)
            return span and cls(work, (work.turns[span[0]].id, work.turns[span[1]].id), answer.seed)
        if text.draft:  # a cut of one scene can turn a verdict, so only the format may differ
            is_same = text.draft == draft_of(work) or text.landmarks == wording.landmarks()
        else:
            is_same = not text.landmarks or wording.share_of(text.landmarks) >= _OF_THE_SAME_TEXT
        item = cls(work, None, answer.seed, answer.episode)
        return item if is_same and item.turns else None

    @property
    def place(self) -> tuple[tuple[int, int] | None, str]:
        """What tells it from the other items of its work."""
        return self.turn_ids, self.episode

    @property
    def question(self) -> str:
        whole = f"anywhere in this {'episode' if self.episode else 'work'}"
        return _QUESTION.format("in these lines" if self.turn_ids else whole)

    @property
    def turns(self) -> Sequence[Turn]:
        if self.turn_ids is None:
            return [turn for turn in self.work.turns if self.episode in ("", turn.episode)]
        first, last = self.turn_ids
        return [turn for turn in self.work.turns if first <= turn.id <= last]

    def answered(self, passes: bool | None) -> BlindAnswer:
        """Return the answer to save. None says that the person could not tell."""
        work = self.work
        return BlindAnswer(
            scope=Scope((Text(work.name, SpokenIndex.of(work).landmarks(), draft_of(work)),)),
            passes=passes,
            passage=AnchoredPassage.of(work, *self.turn_ids) if self.turn_ids else None,
            episode=self.episode,
            seed=self.seed,
        )

    def answer_among(self, answers: Iterable[BlindAnswer]) -> BlindAnswer | None:
        """Return the answer that it has been given, if any."""
        own = {item.place: one for one in answers if (item := Item.of(one, self.work))}
        return own.get(self.place)


def draw(works: Iterable[Work], score: Score, unit: Unit | str, size: int, seed: int) -> list[Item]:
    """Return a random sample in random order, or everything if there is less than `size`.

    The order of the works does not matter, and a larger sample begins with the smaller one.
    A file of several episodes counts as those, and what several drafts share is drawn as one.
    Exchanges are drawn from ours, about a man or not, and from every other conversation of two
    speakers of whom neither is taken for a man.
    """
    by_name: dict[str, list[Item]] = defaultdict(list)
    for work in sorted((one.unedited or one for one in works), key=draft_of):
        if Unit(unit) is Unit.WORKS:
            labels = {turn.episode for turn in work.turns} - {""}
            own = [Item(work, None, seed, label) for label in (labels if len(labels) > 1 else [""])]
        else:
            own = [Item(work, ids, seed) for ids in _candidates(work, score(work))]
        of_drafts = by_name[unicodedata.normalize("NFC", work.name)]
        asked = [item.answered(None) for item in of_drafts]
        taken = {item.place for answer in asked if (item := Item.of(answer, work))}
        of_drafts += [item for item in own if item.place not in taken]
    return heapq.nsmallest(size, chain.from_iterable(by_name.values()), key=_lot)


def compared(answers: Iterable[BlindAnswer], work: Work, score: Score) -> list[Checked]:
    """Return each of all the answers that names this work, beside ours as it is today."""
    work = work.unedited or work
    checked: dict[object, Checked] = {}

    @cache
    def verdict_on(episode: str) -> Verdict:
        return score(work.with_only(Item(work, None, None, episode).turns) if episode else work)

    for number, answer in enumerate(answers):
        if texts := [text for text in answer.scope.texts if text.is_namesake(work)]:
            item, draft = Item.of(answer, work), draft_of(work)
            ours = _ours(verdict_on(item.episode), item.turn_ids) if item else None
            # A later answer to the same question takes the place of an earlier one.
            checked[item.place if item else number] = Checked(
                unit_of(answer), ours, answer.passes, number, draft, texts[0].draft == draft
            )
    return list(checked.values())


def agreements(
    check: BlindCheck, checked: Sequence[Checked], works: Iterable[str]
) -> list[Agreement]:
    """Return a row for each unit that has answers. Where it is only a part of them, it says so.

    Args:
        check: All that the person answered.
        checked: What `compared` gave for each work.
        works: The names of those works.
    """
    rows, names = [], {unicodedata.normalize("NFC", name) for name in works}
    for unit in Unit:
        given = [answer for answer in check.answers if unit_of(answer) is unit]
        absent = [a.work for a in given if unicodedata.normalize("NFC", a.work) not in names]
        remarks = []
        if absent:
            remarks.append(
                f"This is only a part: {len(absent)} of the {len(given)} answers are about works "
                f"that are not here ({listed(list(dict.fromkeys(absent)))})."
            )
        if check.waiting and unit_of(check.sample[0]) is unit:
            size, left = len(check.sample), len(check.waiting)
            remarks.append(f"Only {size - left} of the last sample's {size} were answered.")
        if given:
            row = agreement(checked, unit)
            rows.append(row._replace(remark=" ".join([*remarks, row.remark]).strip()))
    return rows


def unit_of(answer: BlindAnswer) -> Unit:
    """Tell what kind of sample an answer is from."""
    return Unit.EXCHANGES if answer.passage else Unit.WORKS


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
    ticket = item.seed, item.work.name, len(item.work.turns), item.episode or item.turn_ids
    return hashlib.sha256(ascii(ticket).encode()).digest()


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
