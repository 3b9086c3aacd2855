"""Finds the question on which a verdict hangs, by trying plausible answers with the decider."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, combinations, groupby, islice
from math import prod
from typing import NamedTuple

from speakingparts.bechdel.doubt.answers import (
    WOMEN,
    Answer,
    IsAliasOf,
    IsNoWoman,
    IsUnnamed,
    IsWoman,
    Speaks,
    Supposition,
    might_be_man,
    might_be_one,
    might_be_unnamed,
    might_count,
)
from speakingparts.bechdel.doubt.reading import UNSURE_SPEAKER
from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.verdict import PASS, Question, Rules, Verdict
from speakingparts.characters.mentions import Bearers, Talk
from speakingparts.model import Character, Gender, Turn, Work

Decider = Callable[[Work, Talk], Verdict]

# Trials may go through a work's turns this often, which keeps their time in step with its size.
_MOST_READINGS = 10
_TURNS_ALWAYS_ALLOWED = 2000

# Two answers together are tried down to this chance. Two unknown genders have 0.09.
_PLAUSIBLE_TOGETHER = 0.05
# An unsure turn may well be that of a woman who speaks within so many turns of it.
_NEARBY = 3
# A cue of unknown gender with less of the turns than this is more often a stray line of capitals,
# or a role, than a named woman. It is asked about only where it answers a woman.
_SHARE_OF_A_PART = 0.01

_Names = tuple[str, ...]

# Merging two cues ends an exchange only if it has hardly any other speaker.
_MOST_PAIRS = 3
_CHANCE_OF_ALIAS = 0.5
_MOST_PRESENT = 30
_OF_THE_SPEAKERS = IsNoWoman | IsUnnamed | IsAliasOf
# It is not plausible that more different guesses than this are all wrong.
_A_FEW = 6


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
                if turn.confidence is None or turn.confidence >= UNSURE_SPEAKER:
                    continue
                beside, nearby = (
                    self._women.intersection(
                        other.speaker
                        for other in turns[max(index - reach, 0) : index + reach + 1]
                        if (other.confidence or 1) >= UNSURE_SPEAKER
                    )
                    for reach in (1, _NEARBY)
                )
                found += [
                    Supposition([Speaks(name, turn, chance=1 - turn.confidence)], [scene])
                    for name in sorted(nearby)
                    if beside - {name}
                ]
        yield from sorted(found, key=lambda supposition: -supposition.answers[0].chance)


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
        men = [answer for answer in ranked if not isinstance(answer, _OF_THE_SPEAKERS)]
        if men and len(self._likeliest) <= _A_FEW:
            yield Supposition(men)
            for answer in ranked:
                if isinstance(answer, _OF_THE_SPEAKERS):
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
        if self._trials.rules.named_only:
            yield from filter(None, map(might_be_unnamed, women))
        for pair in islice(combinations(women, 2), _MOST_PAIRS):
            main, other = sorted(pair, key=lambda woman: (len(woman.name), woman.name))
            if might_be_one(main, other, converse):
                yield IsAliasOf(other.name, main.name, chance=_CHANCE_OF_ALIAS)


class _Change(NamedTuple):
    """Answers that change the score, and whether they turn a pass or a fail."""

    answers: tuple[Answer, ...]
    turns: bool

    @property
    def question(self) -> Question:
        return replace(self.answers[0].question, could_turn=self.turns)


def with_question(verdict: Verdict, work: Work, decider: Decider, bearers: Bearers) -> Verdict:
    """Doubt the verdict if a plausible answer about a character or a speaker changes its score."""
    trials = Trials(work, verdict, decider, bearers)
    possible_women = {} if verdict.passes else might_count(work, trials.rules.named_only)
    change = _most_decisive(trials, possible_women)
    if change is None:
        return verdict
    if qualified := getattr(decider, "qualified", None):
        in_play = dict.fromkeys([*(answer.name for answer in change.answers), *possible_women])
        cast = bearers.named_in(in_play) | trials.characters
        unknown = [name for name in in_play if name in cast and cast[name].gender is Gender.UNKNOWN]
        verdict = qualified(verdict, unknown)
    # The decider's own doubt about a fail cites the very exchange that would turn it.
    if verdict.could_turn and not (change.turns and verdict.passes):
        return verdict.asking(*verdict.questions, change.question)
    return verdict.asking(change.question, *verdict.questions)


def further_questions(
    verdict: Verdict, work: Work, decider: Decider, bearers: Bearers
) -> Iterator[Question]:
    """Yield every question about a character or a speaker whose answer changes the score."""
    trials = Trials(work, verdict, decider, bearers)
    lowering = Lowering(trials)
    suppositions = chain(lowering.alone(), lowering.together())
    if not verdict.passes:
        raising = Raising(trials, might_count(work, trials.rules.named_only))
        suppositions = chain(raising.alone(), raising.together(), lowering.alone())
    for supposition in suppositions:
        if change := _tried(trials, supposition):
            yield from (replace(a.question, could_turn=change.turns) for a in change.answers)
        if trials.are_spent:
            return


def _most_decisive(trials: Trials, answers: dict[str, Answer]) -> _Change | None:
    """Prefer what turns a pass or a fail, and one answer that changes the score to several."""
    lowering = Lowering(trials)
    if trials.verdict.passes:
        return _first(trials, lowering.alone()) or _first(trials, lowering.together())
    raising = Raising(trials, answers)
    alone = _first(trials, raising.alone())
    if alone and alone.turns:
        return alone
    together = _first(trials, raising.together())
    if trials.are_spent and not (together and together.turns):
        everyone = raising.all_at_once()
        together = (everyone and _tried(trials, everyone)) or together
    alone = alone or _first(trials, lowering.alone())
    if not (alone and together and together.turns):
        return alone or together
    # It takes both to turn the verdict, so ask about one of them if that changes the score too.
    each = (Supposition([answer], scenes=[]) for answer in together.answers)
    return (_first(trials, each) or alone)._replace(turns=True)


def _first(trials: Trials, suppositions: Iterable[Supposition]) -> _Change | None:
    """Return the first that turns the verdict, or else the first that changes the score."""
    found = None
    for supposition in suppositions:
        change = _tried(trials, supposition)
        if change and change.turns:
            return change
        found = found or change
        if trials.are_spent:
            break
    return found


def _tried(trials: Trials, supposition: Supposition) -> _Change | None:
    score = trials.score_if(supposition)
    if score == trials.verdict.score:
        return None
    return _Change(tuple(supposition.answers), turns=PASS in (score, trials.verdict.score))
