"""The suppositions that might lower a score, the most likely first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, islice

from speakingparts.bechdel.doubt.answers import Answer, IsAliasOf, IsNoWoman, Supposition
from speakingparts.bechdel.doubt.chances import might_be_man, might_be_one
from speakingparts.bechdel.doubt.trials import Trials
from speakingparts.bechdel.exchange import Exchange
from speakingparts.model import Character

# Merging two cues ends an exchange only if it has hardly any other speaker.
_MOST_PAIRS = 3
_CHANCE_OF_ALIAS = 0.5
_MOST_PRESENT = 30
# It is not plausible that more different guesses than this are all wrong.
_A_FEW = 6


class Lowering:
    """Finds the answers that threaten everything on which a score rests."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._threats: Counter[Answer] = Counter()
        self._supports = 0
        self._likeliest: set[Answer] = set()
        for threats in self._threats_to_each_support():
            if not threats:  # as with most verdicts, which then cost no trial
                self._threats.clear()
                break
            self._threats.update(threats)
            self._likeliest.add(max(threats, key=lambda answer: answer.chance))
            self._supports += 1

    def alone(self) -> Iterator[Supposition]:
        """Yield each answer that threatens every support."""
        common = (answer for answer, count in self._threats.items() if count == self._supports)
        for answer in sorted(common, key=lambda answer: -answer.chance):
            yield Supposition([answer])

    def together(self) -> Iterator[Supposition]:
        """Suppose that all the unknown people spoken of are men, as most are. Then add a woman."""
        ranked = [answer for answer, _ in self._threats.most_common()]
        men = [answer for answer in ranked if not isinstance(answer, IsNoWoman | IsAliasOf)]
        if men and len(self._likeliest) <= _A_FEW:
            yield Supposition(men)
            for answer in ranked:
                if isinstance(answer, IsNoWoman | IsAliasOf):
                    yield Supposition([answer, *men])

    def _threats_to_each_support(self) -> Iterator[list[Answer]]:
        verdict = self._trials.verdict
        if verdict.score == 1 and len(verdict.women) == 2:
            yield list(self._threats_to(verdict.women, converse=False))
        elif verdict.score > 1:
            for exchange in verdict.exchanges:
                if not (verdict.passes and exchange.about_men):
                    yield list(dict.fromkeys(self._threats_to_exchange(exchange)))

    def _threats_to_exchange(self, exchange: Exchange) -> Iterator[Answer]:
        """A person's ruling settles the exchange. A model's leaves open who the speakers are."""
        if exchange.ruling and not exchange.ruling.model:
            return
        yield from self._threats_to(exchange.speakers, converse=True)
        if exchange.ruling:
            return
        if self._trials.verdict.passes:
            spoken_of = self._trials.bearers.named_in(speech.text for speech in exchange.speeches)
            yield from filter(None, map(might_be_man, spoken_of.values()))
        if not self._trials.rules.men_may_be_present:
            yield from self._present_in(exchange.speeches[0].scene)

    def _present_in(self, scene: int) -> Iterator[Answer]:
        speakers = dict.fromkeys(t.speaker for t in self._trials.scenes[scene] if t.speaker)
        present = (self._trials.characters[name] for name in islice(speakers, _MOST_PRESENT))
        yield from filter(None, map(might_be_man, present))

    def _threats_to(self, names: Iterable[str], converse: bool) -> Iterator[Answer]:
        known = self._trials.characters
        women: list[Character] = [known[name] for name in names if name in known]
        yield from filter(None, map(might_be_man, women))
        for pair in islice(combinations(women, 2), _MOST_PAIRS):
            main, other = sorted(pair, key=lambda woman: (len(woman.name), woman.name))
            if might_be_one(main, other, converse):
                yield IsAliasOf(other.name, main.name, chance=_CHANCE_OF_ALIAS)
