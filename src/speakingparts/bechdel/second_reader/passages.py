"""Chooses the exchanges on which a verdict hangs, and all that a second reader is shown of them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.verdict import Rules, Verdict
from speakingparts.files.text import fold_space
from speakingparts.model import Gender, Turn, Work

# On either side. They show who is addressed, and whom a "he" stands for.
_TURNS_OF_CONTEXT = 2
# These keep a request within about 2,000 tokens, which even a small model can read.
_MOST_LETTERS = 4000
_MOST_LETTERS_OF_A_TURN = 600
_LETTERS_AROUND_A_TURN = 30

# Values of `p_valid`. A sure pass needs no stand-in, and a sure miss is not worth a request.
_SURE_PASS, _SURE_MISS = 0.9, 0.1


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Some turns of a work, by id.

    Attributes:
        place: Where a person finds it.
        text: What is sent, as JSON. It has no title and no line numbers, so an edit elsewhere in
            the work leaves it the same, and its stored answer still holds.
        women_are_known: A person gave its speakers' genders, which a model may not dispute.
    """

    work: str
    first_turn: int
    last_turn: int
    place: str
    text: str
    women_are_known: bool = False


class Passages:
    """Cuts passages out of one work."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._position = {turn.id: position for position, turn in enumerate(work.turns)}
        self._known_women = {
            c.name for c in work.characters if c.gender_is_given and c.gender is Gender.FEMALE
        }

    def between(self, first_turn: int, last_turn: int, women: Sequence[str] = ()) -> Passage:
        """Return these turns, or the start of them if they are many. `women` are asked about."""
        turns = self._work.turns
        start = self._position[first_turn]
        shown = _as_many_as_fit(turns[start : self._position[last_turn] + 1])
        stop = start + len(shown)
        earlier = turns[max(start - _TURNS_OF_CONTEXT, 0) : start]
        parts = {
            "heading": shown[0].heading[:_MOST_LETTERS_OF_A_TURN],
            "speakers_in_question": list(women),
            "known_to_be_women": [name for name in women if name in self._known_women],
            "before": _spoken(reversed(self._context(reversed(earlier), shown[0]))),
            "passage": _spoken(shown),
            "after": _spoken(self._context(turns[stop : stop + _TURNS_OF_CONTEXT], shown[-1])),
        }
        text = json.dumps({key: part for key, part in parts.items() if part}, ensure_ascii=False)
        return Passage(
            work=self._work.name,
            first_turn=shown[0].id,
            last_turn=shown[-1].id,
            place=str(shown[0].place),
            text=text.replace("<", "\\u003c"),  # so that no server takes it for a token of its own
            women_are_known=bool(women) and self._known_women.issuperset(women),
        )

    def _context(self, outwards: Iterable[Turn], edge: Turn) -> list[Turn]:
        def may_be_shown(turn: Turn) -> bool:
            is_ruled = any(ruling.overlaps(turn.id, turn.id) for ruling in self._work.rulings)
            return turn.scene == edge.scene and not is_ruled

        return list(takewhile(may_be_shown, outwards))


def _as_many_as_fit(turns: Sequence[Turn]) -> Sequence[Turn]:
    letters = 0
    for count, turn in enumerate(turns):
        letters += min(len(turn.direction + turn.text), _MOST_LETTERS_OF_A_TURN)
        letters += _LETTERS_AROUND_A_TURN
        if letters > _MOST_LETTERS:
            return turns[:count]
    return turns


def _spoken(turns: Iterable[Turn]) -> list[list[str]]:
    return [
        [turn.speaker or "(unknown)", _shortened(fold_space(f"{turn.direction} {turn.text}"))]
        for turn in turns
    ]


def _shortened(text: str) -> str:
    return f"{text[:_MOST_LETTERS_OF_A_TURN]} …" if len(text) > _MOST_LETTERS_OF_A_TURN else text


def open_passages(work: Work, ours: Verdict | Result, rules: Rules, most: int) -> list[Passage]:
    """Return at most `most` for the work, or for each of its episodes. No two overlap.

    They all come from our own verdict, and none from an answer, so their number is known before
    the first is sent.
    """
    if isinstance(ours, Verdict):
        verdicts = [ours]
    else:
        verdicts = [result.verdict for result in ours.episodes or [ours]]
    closed = _closed_turns(work, rules)
    passages, chosen = Passages(work), []
    for verdict in verdicts:
        for exchange in islice(_open_exchanges(verdict, rules, closed), most):
            chosen.append(passages.between(*exchange.turn_ids, women=exchange.speakers))
            closed.update(_turn_ids(exchange))
    return chosen


def _closed_turns(work: Work, rules: Rules) -> set[int]:
    """Return the ids of those that have a ruling, or are in a scene that cannot count."""
    closed = {n for ruling in work.rulings for n in range(ruling.first_turn, ruling.last_turn + 1)}
    if not rules.men_may_be_present:
        men = {character.id for character in work.characters if character.gender is Gender.MALE}
        scenes = {turn.scene for turn in work.turns if turn.speaker_id in men}
        closed.update(turn.id for turn in work.turns if turn.scene in scenes)
    return closed


def _open_exchanges(verdict: Verdict, rules: Rules, closed: set[int]) -> Iterator[Exchange]:
    for exchange in _most_decisive_first(verdict):
        if closed.isdisjoint(_turn_ids(exchange)) and _could_count(exchange, verdict, rules):
            yield exchange
            if verdict.passes and (exchange.p_valid or 0) >= _SURE_PASS:
                return


def _turn_ids(exchange: Exchange) -> range:
    first, last = exchange.turn_ids
    return range(first, last + 1)


def _most_decisive_first(verdict: Verdict) -> Iterator[Exchange]:
    if verdict.deciding:
        if verdict.passes and verdict.deciding.ruling:  # no other reading could change that
            return
        yield verdict.deciding
    yield from (question.exchange for question in verdict.questions if question.exchange)
    others = [*verdict.exchanges, *verdict.near_misses]
    if verdict.passes:  # the next in line, should the cited one fall
        others = [exchange for exchange in verdict.exchanges if not exchange.about_men]
    hopeful = (one for one in others if one.p_valid is None or one.p_valid >= _SURE_MISS)
    yield from sorted(
        hopeful, key=lambda one: (-(one.p_valid or 0), len(one.men) / (one.words + 1))
    )


def _could_count(exchange: Exchange, verdict: Verdict, rules: Rules) -> bool:
    """Whether the user's `rules` allow it, and all that is left to judge is what the words mean.

    A model sees our guess of a novel's speakers as a fact, so its word cannot settle a guess.
    """
    return (
        len(set(exchange.speakers).intersection(verdict.women)) >= 2
        and exchange.speeches[0].scene == exchange.speeches[-1].turns[-1].scene
        and len(exchange.speeches) >= rules.least_speeches
        and exchange.words >= rules.least_words
        and exchange.confidence >= rules.sure_speaker
    )
