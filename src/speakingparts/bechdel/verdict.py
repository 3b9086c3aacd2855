"""The rules of the test and its outcome, with its evidence and its open questions."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, NonNegativeInt

from speakingparts.bechdel.exchange import Exchange, Speech, listed, quoted, speeches_of
from speakingparts.bechdel.rows import ExchangeRow, frame_of
from speakingparts.characters.mentions import TalkOf
from speakingparts.model import Gender, Work
from speakingparts.settings import Settings, Share

if TYPE_CHECKING:
    import pandas as pd

PASS = 3
# So many candidates that did not count are kept, for a person or a second reader to look at.
MOST_NEAR_MISSES = 5


class Rules(Settings):
    """The rules that people dispute, for our decider. `config.yaml` explains each."""

    named_only: bool = True
    men_may_be_present: bool = True
    least_speeches: Annotated[int, Field(ge=2)] = 2
    least_words: NonNegativeInt = 5
    sure_speaker: Share = 0.9
    change_of_subject: Annotated[int, Field(ge=2)] = 5


class QuestionKind(StrEnum):
    """What a question asks, and so which of its fields say what it is about."""

    GENDER = "gender"  # of `names[0]`
    NAMED = "named"  # whether `names[0]` is a woman with a name
    SAME_PERSON = "same person"  # whether `names[1]` is an alias of `names[0]`
    SPEAKER = "speaker"  # of `turn_id`. `names` has the one supposed, if anyone is
    EXCHANGE = "exchange"  # whether `exchange` passes, or is an exchange at all
    READING = "reading"  # about the text as a whole, which no single answer settles


@dataclass(frozen=True)
class Question:
    """A doubt, in plain words and as data.

    Attributes:
        text: As a person would ask it.
        kind: What it asks.
        names: The characters that it is about.
        turn_id: The turn whose speaker is in doubt.
        exchange: The exchange that is in doubt.
        could_turn: Whether the answer could turn a pass or a fail, and not only change the score.
        supposes: The gender that "yes" gives, in a question about one.
    """

    text: str
    kind: QuestionKind
    _: KW_ONLY
    names: tuple[str, ...] = ()
    turn_id: int | None = None
    exchange: Exchange | None = None
    could_turn: bool = False
    supposes: Gender = Gender.FEMALE


@dataclass(frozen=True)
class Verdict:
    """What a text shows.

    Attributes:
        work: The work's name.
        score: How many of the tests T1, T2 and T3 it passes, in that order.
        reason: The same in words.
        women: The named women.
        exchanges: Every exchange between them, in the order of the text.
        deciding: For a pass, the exchange that shows it; otherwise the nearest miss, if any.
        p_pass: The probability that viewers rate the finished film a pass, where one is estimated.
        doubtful: Whether a plausible answer to some question would change the score.
        hangs_on: The question to settle first, in plain words. Empty unless doubtful.
        could_turn: Whether the doubt is about passing or failing, and not only about the score.
        questions: Those that scoring came across, the most decisive first. `hangs_on` is the
            text of the first, and `scoring.open_questions` looks for all.
        near_misses: The likeliest few candidates that are not among `exchanges`, likeliest first.
        edits: Those of a person's edits that were applied to it, in words.
        decided_by_edit: Without them the score is another, or the cited exchange rests on one.
        unedited_score: The score without them. None if no edit is about this work.
    """

    work: str
    score: int
    reason: str
    women: tuple[str, ...]
    exchanges: tuple[Exchange, ...]
    deciding: Exchange | None
    p_pass: float | None = None
    doubtful: bool = False
    hangs_on: str = ""
    could_turn: bool = False
    questions: tuple[Question, ...] = ()
    near_misses: tuple[Exchange, ...] = ()
    edits: tuple[str, ...] = ()
    decided_by_edit: bool = False
    unedited_score: int | None = None

    @property
    def passes(self) -> bool:
        return self.score == PASS

    @property
    def outcome(self) -> str:
        return f"{'passes' if self.passes else 'fails'}, {self.score} of {PASS}"

    def asking(self, *questions: Question) -> "Verdict":
        """Return the verdict with these questions in place of its own. Those that turn it lead."""
        distinct: dict[str, Question] = {}
        for question in sorted(questions, key=lambda question: not question.could_turn):
            distinct.setdefault(question.text, question)
        return replace(
            self,
            questions=tuple(distinct.values()),
            doubtful=bool(distinct),
            hangs_on=next(iter(distinct), ""),
            could_turn=any(question.could_turn for question in questions),
        )

    def exchange_rows(self) -> list[ExchangeRow]:
        """Return a row for each exchange or, where there is none, for the nearest miss."""
        nearest_miss = [self.deciding] if self.deciding else []
        return [
            ExchangeRow(
                work=self.work,
                scene=exchange.speeches[0].scene,
                line=exchange.line,
                speakers=";".join(exchange.speakers),
                about_men=exchange.about_men,
                men=";".join(dict.fromkeys(exchange.men)),
                counts=bool(self.exchanges),
                deciding=exchange == self.deciding,
                confidence=exchange.confidence,
                text="\n".join(f"{speech.speaker}: {speech.text}" for speech in exchange.speeches),
                page=exchange.place.page,
                heading=exchange.place.heading,
                time=exchange.place.time,
                last_line=exchange.last_line,
                p_valid=exchange.p_valid,
                why=exchange.why,
            )
            for exchange in self.exchanges or nearest_miss
        ]

    def to_frame(self) -> "pd.DataFrame":
        """Return the exchanges, with the columns of `exchanges.csv`."""
        return frame_of(self.exchange_rows(), ExchangeRow._fields)

    def __repr__(self) -> str:
        return f"<Verdict on {self.work!r}: {self.outcome}{', doubtful' if self.doubtful else ''}>"


def named_women(work: Work) -> tuple[str, ...]:
    """Return the characters who count for T1."""
    return tuple(c.name for c in work.characters if c.named and c.gender is Gender.FEMALE)


def decide(
    work: str, women: tuple[str, ...], exchanges: Sequence[Exchange], caveat: str = ""
) -> Verdict:
    """Apply T1, T2 and T3 in turn (thesis, 3.7 and 4.7). A `caveat` ends the first sentence."""
    deciding = min(exchanges, key=_clearest_first, default=None)
    if len(women) < 2:
        score = 0
        found = f"{women[0]} is the only named woman" if women else "No named woman was found"
        reason = f"{found}{caveat}."
    elif deciding is None:
        score, reason = 1, f"The named women ({listed(women)}) never talk to each other{caveat}."
    elif deciding.about_men:
        score, reason = 2, f"Women talk only about men{caveat}. {_as_nearest_miss(deciding)}"
    else:
        score, reason = PASS, _as_pass(deciding, caveat)
    return Verdict(work, score, reason, women, tuple(exchanges), deciding)


def _clearest_first(exchange: Exchange) -> tuple[float, ...]:
    """A pass that a reader confirmed comes first, and a miss that one confirmed comes last."""
    confirmed = 0
    if exchange.ruling:
        confirmed = 1 if exchange.ruling.model else 2
    return (
        exchange.about_men,
        confirmed if exchange.about_men else -confirmed,
        -(exchange.p_valid or 0),
        len(exchange.men),
        -round(exchange.confidence, 2),
        -exchange.words,
    )


def _as_pass(exchange: Exchange, caveat: str) -> str:
    pair, place = listed(exchange.speakers), exchange.place
    if not exchange.men:
        return f"{pair} talk without mention of a man at {place}{caveat}."
    passing = "" if exchange.ruling else f" He is mentioned in passing ({quoted(exchange.men)})."
    return f"{pair} talk about something other than a man at {place}{caveat}.{passing}"


def _as_nearest_miss(exchange: Exchange) -> str:
    miss = f"Nearest miss: {listed(exchange.speakers)} at {exchange.place}"
    if exchange.men:
        return f"{miss} ({quoted(exchange.men)})."
    return f"{miss}." if exchange.ruling else f"{miss}. {exchange.why}".rstrip()


def with_caveat(verdict: Verdict, unknown: Sequence[str]) -> Verdict:
    """Reword a reason that `decide` began, so that it claims no more than is known."""
    caveat = ", as far as is known"
    if unknown:
        caveat += f": the gender of {listed(unknown)} is unknown"
    plain, wary = (
        decide(verdict.work, verdict.women, verdict.exchanges, ending) for ending in ("", caveat)
    )
    return replace(verdict, reason=verdict.reason.replace(plain.reason, wary.reason, 1))


def with_nearest_miss(verdict: Verdict, work: Work, talk: TalkOf) -> Verdict:
    """Cite the two closest speeches by different women, and say why they do not count."""
    women = {c.id for c in work.characters if c.gender is Gender.FEMALE}
    named = set(verdict.women)
    hers = [(i, s) for i, s in enumerate(speeches_of(work.turns)) if s.speaker_id in women]

    def distance(first: tuple[int, Speech], second: tuple[int, Speech]) -> tuple[bool, int, int]:
        unnamed = sum(speech.speaker not in named for _, speech in (first, second))
        return first[1].turns[-1].scene != second[1].scene, unnamed, second[0] - first[0]

    pairs = [(a, b) for a, b in pairwise(hers) if a[1].speaker != b[1].speaker]
    if not pairs:
        if not hers or work.rulings:  # the turns of rulings may have been left out
            return verdict
        _, speech = hers[0]
        return replace(
            verdict,
            reason=f"{verdict.reason} Only {speech.speaker} speaks, from {speech.place}.",
        )

    (i, first), (j, second) = min(pairs, key=lambda pair: distance(*pair))
    unnamed = [s.speaker for s in (first, second) if s.speaker not in named]
    if first.turns[-1].scene != second.scene:
        why = "they are in different scenes"
    elif unnamed:
        why = f"{unnamed[0]} has no name"
    elif j - i > 1:
        why = "others speak between them"
    else:
        why = "that is too short, or in company, to count as talking to each other"
    places = " and ".join(f"{speech.speaker} at {speech.place}" for speech in (first, second))
    miss = f"Nearest miss: {places}, but {why}."
    exchange = Exchange.by_mention(
        (first, second), (*talk.within(first.text), *talk.within(second.text))
    )
    exchange = replace(exchange, why=f"It does not count: {why}.")
    return replace(
        verdict,
        reason=f"{verdict.reason} {miss}",
        deciding=exchange,
        near_misses=verdict.near_misses or (exchange,),
    )
