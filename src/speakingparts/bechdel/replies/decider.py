"""The decider that asks the trained model."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from speakingparts.bechdel.doubt.reading import decide_with_doubt, without_guesses
from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.replies.candidates import (
    Candidate,
    Judged,
    candidates_among,
    judge,
    with_doubt_about_exchanges,
)
from speakingparts.bechdel.replies.model import ReplyModel, load_reply_model
from speakingparts.bechdel.replies.scenes import Reply, SpokenScene, scenes_of
from speakingparts.bechdel.rulings import rulings_by_turn
from speakingparts.bechdel.verdict import (
    MOST_NEAR_MISSES,
    PASS,
    Rules,
    Verdict,
    with_caveat,
    with_nearest_miss,
)
from speakingparts.characters.mentions import Talk
from speakingparts.model import Gender, Work


@dataclass(frozen=True)
class ByReplyModel:
    """Judges every reply of one woman to another, within the config's `rules`.

    Attributes:
        rules: The rules that people dispute.
        model: A user's model or its file. By default, the one that ships with the package.
    """

    rules: Rules
    model: ReplyModel | Path | str | None = None
    skips_rulings: ClassVar[bool] = True

    def __call__(self, work: Work, talk: Talk) -> Verdict:
        women = self._those_who_count(work, Gender.FEMALE)
        scenes = list(self._scenes(work, talk, Gender.MALE, _all_of(work, Gender.FEMALE)))
        ruled = rulings_by_turn(work).keys()
        judged = [self._judged(scene.replies(women), ruled) for scene in scenes]
        candidates = self._candidates(judged, strict=False)
        if sum(candidate.passes for candidate in candidates) == 1:  # nothing bears it out
            candidates = self._candidates(judged, strict=True)
        exchanges = [candidate.exchange for candidate in candidates if candidate.counts]
        exchanges.sort(key=lambda exchange: exchange.turn_ids)
        verdict = decide_with_doubt(work, tuple(women), exchanges, self.rules)
        misses = [candidate.exchange for candidate in candidates if not candidate.counts]
        if not verdict.passes:
            misses += self._with_unnamed_women(work, scenes, women, ruled)
        misses = sorted([*verdict.near_misses, *misses], key=lambda miss: -(miss.p_valid or 0))
        verdict = replace(verdict, near_misses=tuple(misses[:MOST_NEAR_MISSES]))
        if not exchanges and misses:
            verdict = _citing_a_miss(verdict)
        elif not exchanges:
            verdict = with_nearest_miss(verdict, _without(ruled, work), talk.of(Gender.MALE))
        return with_doubt_about_exchanges(verdict, candidates, len(work.turns))

    def qualified(self, verdict: Verdict, unknown: Sequence[str]) -> Verdict:
        """Say in a doubtful verdict's reason whose gender is unknown."""
        return with_caveat(verdict, unknown)

    def mirrored_score(self, work: Work, talk: Talk) -> int:
        """The same test for men: whether two of them talk about something other than a woman."""
        men = self._those_who_count(work, Gender.MALE)
        exchanges = []
        for scene in _of_two_first(self._scenes(work, talk, Gender.FEMALE, frozenset(men))):
            for candidate in self._candidates([self._judged(scene.replies(men), ())], strict=True):
                if candidate.passes and candidate.exchange.confidence >= self.rules.sure_speaker:
                    return PASS
                if candidate.counts:
                    exchanges.append(candidate.exchange)
        return decide_with_doubt(work, tuple(men), exchanges, self.rules).score

    @property
    def loaded_model(self) -> ReplyModel:
        return self.model if isinstance(self.model, ReplyModel) else load_reply_model(self.model)

    def _those_who_count(self, work: Work, gender: Gender) -> dict[str, None]:
        """Return their names, in order and quick to look up."""
        return dict.fromkeys(
            character.name
            for character in work.appearing
            if character.gender is gender and (character.named or not self.rules.named_only)
        )

    def _scenes(
        self, work: Work, talk: Talk, about: Gender, women: frozenset[str]
    ) -> Iterator[SpokenScene]:
        for scene in scenes_of(without_guesses(work), women, talk.of(about), kept=talk.notes):
            if self.rules.men_may_be_present or not any(scene.by_men):
                yield scene

    def _judged(self, replies: Iterable[Reply], ruled: Collection[int]) -> list[Judged]:
        still_open = (reply for reply in replies if not (ruled and _is_ruled(reply, ruled)))
        return list(judge(still_open, self.loaded_model, self.rules))

    def _candidates(self, by_scene: Iterable[list[Judged]], strict: bool) -> list[Candidate]:
        return [one for judged in by_scene for one in candidates_among(judged, self.rules, strict)]

    def _with_unnamed_women(
        self,
        work: Work,
        scenes: Sequence[SpokenScene],
        women: Collection[str],
        ruled: Collection[int],
    ) -> Iterator[Exchange]:
        """Yield the candidates that cannot count, because one of the women has no name."""
        everyone = _all_of(work, Gender.FEMALE)
        for scene in scenes:
            replies = (
                reply
                for reply in scene.replies(everyone)
                if not all(name in women for name in reply.pair)
            )
            for candidate in self._candidates([self._judged(replies, ruled)], strict=False):
                role = next(name for name in candidate.exchange.speakers if name not in women)
                yield replace(candidate.exchange, why=f"It does not count: {role} has no name.")


def _all_of(work: Work, gender: Gender) -> frozenset[str]:
    return frozenset(character.name for character in work.characters if character.gender is gender)


def _of_two_first(scenes: Iterable[SpokenScene]) -> Iterator[SpokenScene]:
    """A search for any pass ends soonest among the scenes that have only two speakers."""
    crowded = []
    for scene in scenes:
        if scene.has_only_two:
            yield scene
        else:
            crowded.append(scene)
    yield from crowded


def _is_ruled(reply: Reply, ruled: Collection[int]) -> bool:
    speeches = reply.scene.speeches[reply.first : reply.second + 1]
    return any(turn.id in ruled for speech in speeches for turn in speech.turns)


def _without(ruled: Collection[int], work: Work) -> Work:
    if not ruled:
        return work
    return replace(work, turns=[turn for turn in work.turns if turn.id not in ruled])


def _citing_a_miss(verdict: Verdict) -> Verdict:
    miss = verdict.near_misses[0]
    places = " and ".join(f"{speech.speaker} at {speech.place}" for speech in miss.speeches[:2])
    cited = f"Nearest miss: {places}. {miss.why}"
    return replace(verdict, reason=f"{verdict.reason} {cited}", deciding=miss)
