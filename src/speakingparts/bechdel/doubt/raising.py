"""The suppositions that might raise the score of a fail, the most likely first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from math import prod

from speakingparts.bechdel.doubt.answers import Answer, IsWoman, Speaks, Supposition
from speakingparts.bechdel.doubt.chances import WOMEN
from speakingparts.bechdel.doubt.trials import Trials

# Two answers together are tried down to this chance. Two unknown genders have 0.09.
_PLAUSIBLE_TOGETHER = 0.05
# A turn's speaker who is less sure than this may well be the woman who has just spoken or will.
_UNSURE_SPEAKER = 0.7
_NEARBY = 3  # turns
# A cue of unknown gender with less of the turns than this is more often a stray line of capitals,
# or a role, than a named woman. It is asked about only where it answers a woman.
_SHARE_OF_A_PART = 0.01

_Names = tuple[str, ...]


class Raising:
    """Finds who would have to be a woman for an exchange to appear, and in which scenes."""

    def __init__(self, trials: Trials, answers: Mapping[str, Answer]) -> None:
        self._trials, self._answers = trials, answers
        self._women = set(trials.verdict.women)
        self._contacts: dict[_Names, Counter[int]] = defaultdict(Counter)
        for names, scene in (*self._replies(), *self._mentions()):
            self._contacts[names][scene] += 1

    def alone(self) -> Iterator[Supposition]:
        """Yield single answers."""
        yield from self._of_size(1)
        yield from self._speakers()
        if len(self._women) == 1:
            yield from self._likeliest(1)

    def together(self) -> Iterator[Supposition]:
        """Yield two answers at a time."""
        yield from self._of_size(2)
        if not self._women:
            yield from self._likeliest(2)

    def all_at_once(self) -> Supposition | None:
        """Suppose that everyone in contact is a woman, for a work too large to try each."""
        names = dict.fromkeys(name for group in self._ranked() for name in group)
        return Supposition([self._answers[name] for name in names]) if names else None

    def _replies(self) -> Iterator[tuple[_Names, int]]:
        """Yield those who do not count yet, wherever two possible women speak in a row."""
        possible = self._women.union(self._answers)
        for scene, turns in self._trials.scenes.items():
            speakers = [speaker for speaker, _ in groupby(turn.speaker for turn in turns)]
            for index in range(1, len(speakers)):
                pair = speakers[index - 1 : index + 1]
                if possible.issuperset(pair) and (names := set(pair) - self._women):
                    yield tuple(sorted(names)), scene

    def _mentions(self) -> Iterator[tuple[_Names, int]]:
        """Yield the uncertain men whom women talk of."""
        for exchange in self._trials.verdict.exchanges:
            for name in self._trials.bearers.named_in(exchange.men):
                if isinstance(self._answers.get(name), IsWoman):
                    yield (name,), exchange.speeches[0].scene

    def _chance(self, names: _Names) -> float:
        return prod(self._answers[name].chance for name in names)

    def _ranked(self) -> list[_Names]:
        plausible = (n for n in self._contacts if self._chance(n) >= _PLAUSIBLE_TOGETHER)
        return sorted(plausible, key=lambda n: (-self._chance(n), -self._contacts[n].total()))

    def _of_size(self, size: int) -> Iterator[Supposition]:
        rank = {name: index for index, name in enumerate(self._answers)}
        for names in self._ranked():
            if len(names) == size:
                answers = [self._answers[name] for name in sorted(names, key=rank.__getitem__)]
                yield Supposition(answers, [s for s, _ in self._contacts[names].most_common()])

    def _likeliest(self, count: int) -> Iterator[Supposition]:
        """Two named women need not meet to raise a score of 0."""
        turns = Counter(turn.speaker for turn in self._trials.work.turns)
        parts = (
            answer
            for name, answer in self._answers.items()
            if turns[name] >= _SHARE_OF_A_PART * len(self._trials.work.turns)
            or answer.chance > WOMEN
        )
        answers = sorted(parts, key=lambda answer: -answer.chance)[:count]
        if len(answers) == count and prod(a.chance for a in answers) >= _PLAUSIBLE_TOGETHER:
            yield Supposition(answers, scenes=[])

    def _speakers(self) -> Iterator[Supposition]:
        """Give an unsure turn beside one woman's to another woman who speaks nearby."""
        found = []
        for scene, turns in self._trials.scenes.items():
            for index, turn in enumerate(turns):
                if turn.confidence is None or turn.confidence >= _UNSURE_SPEAKER:
                    continue
                beside, nearby = (
                    self._women.intersection(
                        other.speaker
                        for other in turns[max(index - reach, 0) : index + reach + 1]
                        if (other.confidence or 1) >= _UNSURE_SPEAKER
                    )
                    for reach in (1, _NEARBY)
                )
                found += [
                    Supposition([Speaks(name, turn, chance=1 - turn.confidence)], [scene])
                    for name in sorted(nearby)
                    if beside - {name}
                ]
        yield from sorted(found, key=lambda supposition: -supposition.answers[0].chance)
