"""A decider's verdict, after what a person or a second reader ruled about its exchanges."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from speakingparts.bechdel.conversations import speeches_of
from speakingparts.bechdel.verdict import Exchange, Verdict, decide
from speakingparts.characters.mentions import Talk
from speakingparts.model import Finding, Gender, Work


@dataclass(frozen=True)
class WithRulings:
    """Any decider, made to honour a work's `rulings`."""

    decider: Callable[[Work, Talk], Verdict]

    def __call__(self, work: Work, talk: Talk) -> Verdict:
        verdict = self.decider(work, talk)
        if not work.rulings:
            return verdict
        untouched = [
            exchange
            for exchange in verdict.exchanges
            if not any(ruling.overlaps(*exchange.turn_ids) for ruling in work.rulings)
        ]
        exchanges = [*untouched, *_ruled_exchanges(work, verdict.women, talk)]
        return decide(work.name, verdict.women, sorted(exchanges, key=lambda e: e.turn_ids))

    def __getattr__(self, name: str) -> Any:
        """Offer whatever else the decider has, such as its `rules`."""
        return getattr(self.decider, name)


def _ruled_exchanges(work: Work, women: tuple[str, ...], talk: Talk) -> Iterator[Exchange]:
    of_men = talk.of(Gender.MALE)
    for ruling in work.rulings:
        if ruling.finding is Finding.NO_EXCHANGE:
            continue
        hers = (t for t in work.turns if ruling.overlaps(t.id, t.id) and t.speaker in women)
        speeches = tuple(speeches_of(replace(turn, confidence=None) for turn in hers))
        if len(speeches) >= 2:
            men = tuple(word for speech in speeches for word in of_men.within(speech.text))
            about_men = ruling.finding is Finding.ABOUT_A_MAN
            yield Exchange(speeches, men, about_men=about_men, ruling=ruling)
