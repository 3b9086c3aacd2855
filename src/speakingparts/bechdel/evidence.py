"""What a work's page shows beside its verdict, gathered while the work is still in memory."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from speakingparts.bechdel.exchange import Exchange, Speech, speeches_of
from speakingparts.bechdel.shares import SpeakerShare
from speakingparts.bechdel.ties import Tie, ties_of
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Gender, Place, Ruling, Work

_MOST_EXCERPTS = 8
_MOST_SPEECHES = 10
_MOST_LETTERS = 500
_MOST_OF_THE_WORK = 0.25
# Others' turns for each of the women's speeches. Those of a nearest miss can lie pages apart.
_MOST_BETWEEN = 3

MOST_LEADS = 16
_STRETCHES = 20


@dataclass(frozen=True)
class QuotedSpeech:
    """`parts` alternate between plain text and mentions of men. Context is outside the exchange."""

    speaker: str
    line: int
    parts: tuple[str, ...]
    is_context: bool = False


@dataclass(frozen=True)
class Excerpt:
    """An exchange with a speech on either side. The deciding one is whole.

    Of any other, `more` speeches are left out. The other fields are those of `Exchange`.
    """

    episode: str
    scene: int
    place: Place
    last_line: int
    about_men: bool
    confidence: float
    p_valid: float | None
    ruling: Ruling | None
    why: str
    is_deciding: bool
    speeches: tuple[QuotedSpeech, ...]
    more: int

    @property
    def words(self) -> int:
        return sum(len("".join(speech.parts).split()) for speech in self.speeches)


def excerpts_of(work: Work, verdict: Verdict, words_in_work: int) -> Iterator[Excerpt]:
    """Yield the deciding exchange, then by turns those without men and those with."""
    if verdict.deciding is None:
        return
    others = [exchange for exchange in verdict.exchanges if exchange != verdict.deciding]
    free = [exchange for exchange in others if not exchange.about_men]
    about_men = [exchange for exchange in others if exchange.about_men]
    by_turns = [exchange for two in zip_longest(free, about_men) for exchange in two if exchange]
    positions = {turn.id: position for position, turn in enumerate(work.turns)}
    words_left = _MOST_OF_THE_WORK * words_in_work
    for exchange in [verdict.deciding, *by_turns][:_MOST_EXCERPTS]:
        excerpt = _excerpt(work, exchange, positions, is_deciding=exchange == verdict.deciding)
        words_left -= excerpt.words
        if excerpt.is_deciding or words_left >= 0:
            yield excerpt


def _excerpt(
    work: Work, exchange: Exchange, positions: Mapping[int, int], is_deciding: bool
) -> Excerpt:
    start, end = (positions[turn] for turn in exchange.turn_ids)
    first, last = work.turns[start], work.turns[end]
    speeches = list(exchange.speeches)
    between = end + 1 - start - sum(len(speech.turns) for speech in speeches)
    if first.scene == last.scene and 0 < between <= _MOST_BETWEEN * len(speeches):
        speeches = speeches_of(work.turns[start : end + 1])
    shown = speeches if is_deciding else speeches[:_MOST_SPEECHES]
    more = len(speeches) - len(shown)
    women, men = exchange.speakers, tuple(set(exchange.men))
    quoted = [
        _quoted(speech, men, whole=is_deciding, is_context=speech.speaker not in women)
        for speech in shown
    ]
    before = _context(work, start - 1, first.scene)
    after = [] if more else _context(work, end + 1, last.scene)
    return Excerpt(
        episode=first.episode,
        scene=first.scene,
        place=first.place,
        last_line=last.line,
        about_men=exchange.about_men,
        confidence=exchange.confidence,
        p_valid=exchange.p_valid,
        ruling=exchange.ruling,
        why=exchange.why,
        is_deciding=is_deciding,
        speeches=(*before, *quoted, *after),
        more=more,
    )


def _context(work: Work, position: int, scene: int) -> list[QuotedSpeech]:
    """Return the turn at a position, if there is one and it is in the scene."""
    if not 0 <= position < len(work.turns) or work.turns[position].scene != scene:
        return []
    turn = work.turns[position]
    return [QuotedSpeech(turn.speaker, turn.line, (_shortened(turn.text),), is_context=True)]


def _quoted(speech: Speech, men: Sequence[str], whole: bool, is_context: bool) -> QuotedSpeech:
    text = speech.text if whole else _shortened(speech.text)
    mention = "|".join(map(re.escape, sorted(set(men))))
    parts = re.split(rf"\b({mention})\b", text) if men and not is_context else [text]
    return QuotedSpeech(speech.speaker, speech.line, tuple(parts), is_context)


def _shortened(text: str) -> str:
    return f"{text[:_MOST_LETTERS]} …" if len(text) > _MOST_LETTERS else text


@dataclass(frozen=True)
class Evidence:
    """Enough of a work to judge its verdict by. Characters are given by id.

    Attributes:
        excerpts: The deciding exchange and a few others.
        words: How many each speaker says.
        leads: Those who speak most.
        ties: Who talks to whom.
        course: Each gender's share of the words, in equal stretches of the turns.
    """

    excerpts: tuple[Excerpt, ...]
    words: dict[int, int]
    leads: tuple[int, ...]
    ties: tuple[Tie, ...]
    course: tuple[dict[Gender, float], ...]


def evidence_of(
    work: Work, verdict: Verdict, shares: Mapping[int | None, SpeakerShare]
) -> Evidence:
    """Gather the excerpts, the network and the course of a scored work."""
    words = {c.id: shares[c.id].words for c in work.characters if c.id in shares}
    leads = sorted(words, key=lambda who: -words[who])[:MOST_LEADS]
    return Evidence(
        excerpts=tuple(excerpts_of(work, verdict, sum(share.words for share in shares.values()))),
        words=words,
        leads=tuple(leads),
        ties=ties_of(work.turns),
        course=_course(work),
    )


def _course(work: Work) -> tuple[dict[Gender, float], ...]:
    genders: dict[int | None, Gender] = {c.id: c.gender for c in work.characters}
    stretches: list[Counter[Gender]] = [Counter() for _ in range(min(_STRETCHES, len(work.turns)))]
    for position, turn in enumerate(work.turns):
        stretch = stretches[position * len(stretches) // len(work.turns)]
        stretch[genders.get(turn.speaker_id, Gender.UNKNOWN)] += turn.text.count(" ") + 1
    return tuple(
        {gender: round(stretch[gender] / stretch.total(), 3) for gender in Gender}
        for stretch in stretches
    )
