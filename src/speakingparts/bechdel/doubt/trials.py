"""Deciding a work again, as if some answers were true."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from speakingparts.bechdel.doubt.answers import Answer, Supposition
from speakingparts.bechdel.doubt.bearers import Bearers
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import PASS, Verdict
from speakingparts.characters.mentions import Talk
from speakingparts.model import Character, Turn, Work

Decider = Callable[[Work, Talk], Verdict]

# Trials may go through a work's turns this often, which keeps their time in step with its size.
_MOST_READINGS = 10
_TURNS_ALWAYS_ALLOWED = 2000


class Trials:
    """Runs a pipeline's own decider on the scenes and the characters that an answer concerns."""

    def __init__(self, work: Work, verdict: Verdict, decider: Decider, bearers: Bearers) -> None:
        self.work, self.verdict, self.bearers = work, verdict, bearers
        self.characters = {character.name: character for character in work.characters}
        rules = getattr(decider, "rules", None)
        self.rules = rules if isinstance(rules, Rules) else Rules()
        self._decider = decider
        self._allowance = _MOST_READINGS * len(work.turns) + _TURNS_ALWAYS_ALLOWED
        self._casts: dict[int | None, dict[str, Character]] = {}

    @cached_property
    def scenes(self) -> dict[int, list[Turn]]:
        scenes = defaultdict(list)
        for turn in self.work.turns:
            scenes[turn.scene].append(turn)
        return scenes

    @property
    def are_spent(self) -> bool:
        return self._allowance <= 0

    def score_if(self, supposition: Supposition) -> int:
        """Return the score. Given some scenes, it can only show that the score would rise."""
        if supposition.scenes is None:
            return self._decide(supposition.answers, self.work.turns, self._whole_cast)
        best = self.verdict.score
        for turns, cast in self._parts(supposition.scenes):
            best = max(best, self._decide(supposition.answers, turns, cast))
            if best == PASS or self.are_spent:
                break
        return best

    @cached_property
    def _whole_cast(self) -> dict[str, Character]:
        spoken_of = self.bearers.named_in(turn.text for turn in self.work.turns)
        return spoken_of | self.characters

    def _parts(self, scenes: Sequence[int]) -> Iterator[tuple[list[Turn], dict[str, Character]]]:
        """Two named women join every scene's cast, since the work has them wherever they are."""
        women = {n: self.characters[n] for n in self.verdict.women[:2] if n in self.characters}
        if not scenes:
            yield [], women
        for scene in scenes:
            turns = self.scenes[scene]
            if scene not in self._casts:
                speakers = {t.speaker: self.characters[t.speaker] for t in turns if t.speaker}
                self._casts[scene] = self.bearers.named_in(t.text for t in turns) | speakers | women
            yield turns, self._casts[scene]

    def _decide(
        self, answers: Sequence[Answer], turns: Sequence[Turn], cast: dict[str, Character]
    ) -> int:
        self._allowance -= len(turns) + 1
        supposed: dict[str, Character | None] = dict(cast)
        for answer in answers:
            if character := self.characters.get(answer.name) or cast.get(answer.name):
                supposed[answer.name] = answer.of_character(character)
            if answer.changes_turns:
                turns = [answer.of_turn(turn) for turn in turns]
        everyone = [character for character in supposed.values() if character]
        # Someone of another episode can be talked of, but is not one of this episode's women.
        own = [character for character in everyone if character.name in self.characters]
        return self._decider(replace(self.work, turns=turns, characters=own), Talk(everyone)).score
