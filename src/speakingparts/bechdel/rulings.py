"""Applies what a person or a second reader ruled about exchanges, and says when edits decided."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from speakingparts.bechdel.exchange import Exchange, listed, speeches_of
from speakingparts.bechdel.verdict import Question, QuestionKind, Verdict, decide
from speakingparts.characters.mentions import Talk
from speakingparts.files.text import fold_space
from speakingparts.model import Finding, Gender, Ruling, Turn, Work
from speakingparts.model.outcomes import Outcome
from speakingparts.model.turns import PARTING

_RULINGS_TOLD = 3
_FOUND = {
    Finding.PASSES: "passes",
    Finding.ABOUT_A_MAN: "is about a man",
    Finding.TALK: "is a conversation",
    Finding.NO_EXCHANGE: "does not count",
}

_EDITS_TOLD = 3
_IN_VAIN = "An exchange that a person accepted does not count without two named women in it."


@dataclass(frozen=True)
class WithRulings:
    """Any decider, made to honour a work's `rulings`. It judges only the turns that they leave."""

    decider: Callable[[Work, Talk], Verdict]

    def __call__(self, work: Work, talk: Talk) -> Verdict:
        ruling_of = rulings_by_turn(work)
        if not ruling_of:
            return self.decider(replace(work, rulings=()) if work.rulings else work, talk)
        is_aware = getattr(self.decider, "skips_rulings", False)
        rest = self.decider(work if is_aware else _without_ruled_turns(work, ruling_of), talk)
        passages = [
            (ruling, list(turns))
            for ruling, turns in groupby(work.turns, key=lambda turn: ruling_of.get(turn.id))
            if ruling
        ]
        verdict = _joined(rest, list(_ruled_exchanges(passages, rest.women, talk)), ruling_of)
        return replace(verdict, reason=" ".join([verdict.reason, *_who_decided(verdict, passages)]))

    def __getattr__(self, name: str) -> Any:
        """Offer whatever else the decider has, such as its `rules`."""
        return getattr(object.__getattribute__(self, "decider"), name)


def rulings_by_turn(work: Work) -> dict[int, Ruling]:
    """Return the ruling in force for each turn that has one, by id.

    Of two that overlap, a person's sets aside a model's, and else the later sets aside the earlier.
    An episode or a single scene lacks the turns of most of its work's rulings.
    """
    if not (work.rulings and work.turns):
        return {}
    present = {turn.id for turn in work.turns}
    first, last = min(present), max(present)
    in_force: dict[int, Ruling] = {}
    latest_first = work.rulings[::-1]
    for ruling in sorted(latest_first, key=lambda ruling: bool(ruling.model)):
        ids = present.intersection(
            range(max(ruling.first_turn, first), min(ruling.last_turn, last) + 1)
        )
        if in_force.keys().isdisjoint(ids):
            in_force |= dict.fromkeys(ids, ruling)
    return in_force


def _without_ruled_turns(work: Work, ruling_of: Mapping[int, Ruling]) -> Work:
    """Put a break in the place of the women's turns. The men stay, as they are still present."""
    men = {character.id for character in work.characters if character.gender is Gender.MALE}
    turns: list[Turn] = []
    for _, scene in groupby(work.turns, key=lambda turn: turn.scene):
        breaks = 0
        for turn in scene:
            if turn.id in ruling_of and turn.speaker_id not in men:
                breaks += PARTING
            else:
                turns.append(replace(turn, sub_scene=turn.sub_scene + breaks) if breaks else turn)
    return replace(work, turns=turns)


def _ruled_exchanges(
    passages: Iterable[tuple[Ruling, list[Turn]]], women: Sequence[str], talk: Talk
) -> Iterator[Exchange]:
    """A ruling makes an exchange only of the speeches of women who count."""
    who_count = set(women)
    for ruling, turns in passages:
        speeches = tuple(
            speech
            for speech in speeches_of(replace(turn, confidence=None) for turn in turns)
            if speech.speaker in who_count
        )
        if ruling.finding is Finding.NO_EXCHANGE or len({s.speaker for s in speeches}) < 2:
            continue
        passes = ruling.finding is Finding.PASSES
        yield Exchange(
            speeches,
            tuple(word for speech in speeches for word in talk.of(Gender.MALE).within(speech.text)),
            about_men=not passes,
            p_valid=None if ruling.model else float(passes),
            ruling=ruling,
            why=_in_words(ruling, "it"),
        )


def _joined(rest: Verdict, ruled: Sequence[Exchange], ruling_of: Mapping[int, Ruling]) -> Verdict:
    """Add the ruled exchanges to the verdict on the other turns, and keep the doubts that stand."""
    untouched = [
        exchange
        for exchange in rest.exchanges
        if ruling_of.keys().isdisjoint(range(exchange.turn_ids[0], exchange.turn_ids[1] + 1))
    ]
    exchanges = sorted([*untouched, *ruled], key=lambda exchange: exchange.turn_ids)
    verdict = decide(rest.work, rest.women, exchanges)
    if verdict.score == rest.score and verdict.deciding in (rest.deciding, None):
        verdict = replace(rest, exchanges=verdict.exchanges)
    questions = rest.questions
    if any(not exchange.about_men for exchange in ruled):
        questions = ()
    elif ruled:  # the score is at least 2, whatever the rest holds
        questions = tuple(question for question in questions if question.could_turn)
        questions += tuple(_about_the_subject(one) for one in ruled if one.is_subject_open)
    return replace(verdict, near_misses=rest.near_misses).asking(*questions)


def _about_the_subject(exchange: Exchange) -> Question:
    who = listed(exchange.speakers)
    text = f"Do {who} talk about something other than a man at {exchange.place}?"
    return Question(
        text, QuestionKind.EXCHANGE, names=exchange.speakers, exchange=exchange, could_turn=True
    )


def _who_decided(verdict: Verdict, passages: Sequence[tuple[Ruling, list[Turn]]]) -> list[str]:
    """Tell of the ruling on which a pass rests, or of those that stand in the way of one."""
    if verdict.passes:
        ruling = verdict.deciding.ruling if verdict.deciding else None
        return [_in_words(ruling, "it")] if ruling else []
    against = [(r, turns) for r, turns in passages if r.finding is not Finding.PASSES]
    told = [_in_words(r, f"the talk at {turns[0].place}") for r, turns in against[:_RULINGS_TOLD]]
    if more := len(against) - len(told):
        told.append(f"{more} more {'was' if more == 1 else 'were'} ruled out.")
    return told


def _in_words(ruling: Ruling, passage: str) -> str:
    who = f"The language model {ruling.model}" if ruling.model else "A person"
    decided = f"{who} decided that {passage} {_FOUND[ruling.finding]}"
    if not ruling.reason.strip():
        return f"{decided}."
    return f'{decided}. {"Its" if ruling.model else "Their"} reason: "{fold_space(ruling.reason)}"'


def without_edits(work: Work) -> Work | None:
    """Return the work before its edits, if it has any. What a second reader ruled since stays."""
    if work.unedited is None:
        return None
    by_models = [r for r in work.rulings if r.model and r not in work.unedited.rulings]
    return replace(work.unedited, rulings=[*work.unedited.rulings, *by_models])


def with_edits_told(verdict: Verdict, work: Work, unedited: Verdict) -> Verdict:
    """List the edits that bear on a work or an episode, and say in the reason if they decided it.

    They did if the `unedited` work has another score, or the cited exchange rests on one.
    """
    turns, names = {turn.id for turn in work.turns}, {one.name for one in work.characters}
    edits = [edit for edit in work.edits if edit.applied]
    present = [edit for edit in edits if edit.touches(turns, names)]
    cited = _under(verdict.deciding, present) if verdict.exchanges else []
    told = [verdict.reason]
    if verdict.score != unedited.score:
        # Someone who is only spoken of can decide an episode too.
        deciding = cited or _under(unedited.deciding, present) or present or edits
        told.append(
            f"A person's edits decided this, as the score is {unedited.score} without them:"
        )
        told.append(_listed(deciding))
    elif cited:
        told.append(f"This rests on a person's edits: {_listed(cited)}")
    if not verdict.passes and any(
        ruling.finding is Finding.PASSES and not ruling.model and ruling.first_turn in turns
        for ruling in work.rulings
    ):
        told.append(_IN_VAIN)
    return replace(
        verdict,
        reason=" ".join(told),
        edits=tuple(edit.description for edit in present),
        decided_by_edit=verdict.score != unedited.score or bool(cited),
        unedited_score=unedited.score,
    )


def _under(exchange: Exchange | None, edits: Sequence[Outcome]) -> list[Outcome]:
    """Return the edits about an exchange's speakers or its turns."""
    if exchange is None:
        return []
    first, last = exchange.turn_ids
    turns, speakers = set(range(first, last + 1)), set(exchange.speakers)
    return [edit for edit in edits if edit.touches(turns, speakers)]


def _listed(edits: Sequence[Outcome]) -> str:
    told = [edit.description for edit in edits[-_EDITS_TOLD:]]
    if more := len(edits) - len(told):
        told.append(f"And {more} more.")
    return " ".join(told)
