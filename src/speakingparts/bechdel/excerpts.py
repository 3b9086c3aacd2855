"""The exchanges that a page quotes. It quotes excerpts, never the work."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from speakingparts.bechdel.conversations import Speech
from speakingparts.bechdel.verdict import Exchange, Verdict
from speakingparts.model import Place, Work

_MOST_EXCERPTS = 8
_MOST_SPEECHES = 10
_MOST_LETTERS = 500
_MOST_OF_THE_WORK = 0.25


@dataclass(frozen=True)
class QuotedSpeech:
    """`parts` alternate between plain text and mentions of men. Context is outside the exchange."""

    speaker: str
    line: int
    parts: tuple[str, ...]
    is_context: bool = False


@dataclass(frozen=True)
class Excerpt:
    """The start of an exchange, with a speech on either side. `more` speeches are left out."""

    episode: str
    scene: int
    place: Place
    about_men: bool
    confidence: float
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
    shown = exchange.speeches[:_MOST_SPEECHES]
    more = len(exchange.speeches) - len(shown)
    first, last = shown[0].turns[0], shown[-1].turns[-1]
    before = _context(work, positions[first.id] - 1, first.scene)
    after = [] if more else _context(work, positions[last.id] + 1, last.scene)
    return Excerpt(
        episode=first.episode,
        scene=first.scene,
        place=first.place,
        about_men=exchange.about_men,
        confidence=exchange.confidence,
        is_deciding=is_deciding,
        speeches=(*before, *(_quoted(speech, exchange.men) for speech in shown), *after),
        more=more,
    )


def _context(work: Work, position: int, scene: int) -> list[QuotedSpeech]:
    """Return the turn at a position, if there is one and it is in the scene."""
    if not 0 <= position < len(work.turns) or work.turns[position].scene != scene:
        return []
    turn = work.turns[position]
    return [QuotedSpeech(turn.speaker, turn.line, (_shortened(turn.text),), is_context=True)]


def _quoted(speech: Speech, men: Sequence[str]) -> QuotedSpeech:
    text = _shortened(speech.text)
    mention = "|".join(map(re.escape, sorted(set(men))))
    parts = re.split(rf"\b({mention})\b", text) if men else [text]
    return QuotedSpeech(speech.speaker, speech.line, tuple(parts))


def _shortened(text: str) -> str:
    return f"{text[:_MOST_LETTERS]} …" if len(text) > _MOST_LETTERS else text
