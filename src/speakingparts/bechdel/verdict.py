"""The outcome of the test, with its evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING

from speakingparts.bechdel.conversations import Speech
from speakingparts.bechdel.rows import ExchangeRow, frame_of
from speakingparts.model import Gender, Place, Ruling, Turn, Work

if TYPE_CHECKING:
    import pandas as pd

PASS = 3
_WOMEN_LISTED = 4
# The most that an estimated speaker counts for.
NEVER_CERTAIN = 0.99


@dataclass(frozen=True)
class Exchange:
    """Speeches in which women talk to each other.

    Attributes:
        speeches: In the order of the text.
        men: The words in them that mention men.
        about_men: Whether a man is the subject.
        p_valid: The probability that it passes, if the decider estimates one.
        ruling: Set if it was a person or a second reader who decided it.
    """

    speeches: tuple[Speech, ...]
    men: tuple[str, ...]
    _: KW_ONLY
    about_men: bool
    p_valid: float | None = None
    ruling: Ruling | None = None

    @classmethod
    def by_mention(cls, speeches: Iterable[Speech], men: Iterable[str]) -> "Exchange":
        """Return an exchange that is about men if it mentions any."""
        words = tuple(men)
        return cls(tuple(speeches), words, about_men=bool(words))

    @property
    def turn_ids(self) -> tuple[int, int]:
        """The ids of its first and its last turn."""
        return self.speeches[0].turns[0].id, self.speeches[-1].turns[-1].id

    @property
    def speakers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(speech.speaker for speech in self.speeches))

    @property
    def words(self) -> int:
        return sum(speech.words for speech in self.speeches)

    @property
    def confidence(self) -> float:
        """How sure it is that two different women speak: the second surest speaker's best turn."""
        return _certainty(self.weakest_link)

    @property
    def weakest_link(self) -> Turn:
        """The turn that `confidence` is of."""
        turns = (turn for speech in self.speeches for turn in speech.turns)
        surest: dict[str, Turn] = {}
        for turn in sorted(turns, key=_certainty, reverse=True):
            surest.setdefault(turn.speaker, turn)
        return list(surest.values())[:2][-1]

    @property
    def line(self) -> int:
        return self.speeches[0].line

    @property
    def place(self) -> Place:
        return self.speeches[0].place

    def __repr__(self) -> str:
        return f"<Exchange at line {self.line}: {_listed(self.speakers)}>"


def _certainty(turn: Turn) -> float:
    return 1 if turn.confidence is None else min(turn.confidence, NEVER_CERTAIN)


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
        doubtful: Whether a plausible answer about a character or a speaker would change the score.
        hangs_on: The question to settle first, in plain words. Empty unless doubtful.
        could_turn: Whether the doubt is about passing or failing, and not only about the score.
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

    @property
    def passes(self) -> bool:
        return self.score == PASS

    @property
    def outcome(self) -> str:
        return f"{'passes' if self.passes else 'fails'}, {self.score} of {PASS}"

    def in_doubt(self, question: str, could_turn: bool) -> "Verdict":
        return replace(self, doubtful=True, hangs_on=question, could_turn=could_turn)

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
    deciding = min(
        exchanges,
        key=lambda e: (e.about_men, len(e.men), -round(e.confidence, 2), -e.words),
        default=None,
    )
    if len(women) < 2:
        score = 0
        found = f"{women[0]} is the only named woman" if women else "No named woman was found"
        reason = f"{found}{caveat}."
    elif deciding is None:
        score, reason = 1, f"The named women ({_listed(women)}) never talk to each other{caveat}."
    else:
        pair, place = _listed(deciding.speakers), f"at {deciding.place}"
        if deciding.about_men:
            men = ", ".join(dict.fromkeys(deciding.men))
            score = 2
            reason = f"Women talk only about men{caveat}. Nearest miss: {pair} {place} ({men})."
        else:
            score, reason = PASS, f"{pair} talk without mention of a man {place}{caveat}."
    return Verdict(work, score, reason, women, tuple(exchanges), deciding)


def with_caveat(verdict: Verdict, unknown: Sequence[str]) -> Verdict:
    """Reword a reason that `decide` began, so that it claims no more than is known."""
    caveat = ", as far as is known"
    if unknown:
        caveat += f": the gender of {_listed(unknown)} is unknown"
    plain, wary = (
        decide(verdict.work, verdict.women, verdict.exchanges, ending) for ending in ("", caveat)
    )
    return replace(verdict, reason=verdict.reason.replace(plain.reason, wary.reason, 1))


def _listed(names: Sequence[str]) -> str:
    if len(names) > _WOMEN_LISTED:
        names = [*names[:_WOMEN_LISTED], f"{len(names) - _WOMEN_LISTED} more"]
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
