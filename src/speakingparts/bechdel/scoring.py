"""A work to its verdict and its result, by whichever steps a pipeline has."""

from dataclasses import replace
from typing import Protocol

from speakingparts.bechdel.doubt.reading import with_doubt_about_reading
from speakingparts.bechdel.doubt.search import further_questions, with_question
from speakingparts.bechdel.episodes import episodes_of, season_of
from speakingparts.bechdel.evidence import evidence_of
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.rulings import WithRulings, with_edits_told, without_edits
from speakingparts.bechdel.scenes import scenes_of
from speakingparts.bechdel.shares import shares_by_speaker
from speakingparts.bechdel.verdict import Question, Verdict
from speakingparts.characters.mentions import Bearers, Talk
from speakingparts.characters.series import cast_of
from speakingparts.model import Kind, Work


class DeciderStep(Protocol):
    """The step `decider`. To find doubts it is called again, on the whole work or on one scene.

    It may also have `mirrored_score(work, talk)`, for the mirrored test; its `rules`, which say
    what is worth asking; and `qualified(verdict, unknown)`, to reword a doubtful verdict's
    reason given the names of those whose gender is unknown. With `skips_rulings = True` it is
    shown the turns of a work's `rulings`, and must itself find no exchange among them.
    """

    def __call__(self, work: Work, talk: Talk, /) -> Verdict:
        """Run T1, T2 and T3. `talk` finds mentions of men and of women in a speech."""


class PassStep(Protocol):
    """The step `p_pass`."""

    def __call__(self, work: Work, verdict: Verdict, /) -> float | None:
        """Return the probability that viewers rate the work a pass, if there is an estimate."""


def score(work: Work, decider: DeciderStep, p_pass: PassStep, talk: Talk | None = None) -> Verdict:
    """Score a work whose characters have their genders."""
    verdict = _verdict(work, decider, talk or Talk(work.characters), Bearers(work.characters))
    if before := without_edits(work):
        unedited = WithRulings(decider)(before, Talk(before.characters))
        verdict = with_edits_told(verdict, work, unedited)
    return replace(verdict, p_pass=p_pass(work, verdict))


def open_questions(work: Work, decider: DeciderStep) -> tuple[Question, ...]:
    """Return all the questions whose answers could change the score, the most decisive first.

    They begin with the verdict's own. It takes about twice as long as scoring.
    """
    bearers = Bearers(work.characters)
    verdict = _verdict(work, decider, Talk(work.characters), bearers)
    if not verdict.doubtful:
        return ()
    further = further_questions(verdict, work, WithRulings(decider), bearers)
    return verdict.asking(*verdict.questions, *further).questions


def assess(work: Work, decider: DeciderStep, p_pass: PassStep, in_detail: bool) -> Result:
    """Score a work and its episodes. `in_detail` adds the shares of speech and the excerpts."""
    # A man who is absent from an episode can still be talked of, so episodes share the series'.
    talk, bearers = Talk(work.characters), Bearers(work.characters)
    whole = _result(work, score(work, decider, p_pass, talk), decider, talk, in_detail)
    scenes = scenes_of(work) if in_detail else ()
    if work.kind != Kind.TRANSCRIPT:
        return replace(whole, scenes=scenes, cast=cast_of(work))
    episodes, before_edits = [], _episodes_before_edits(work, decider)
    for label, episode in episodes_of(work).items():
        result = whole  # without a label, the file is the one episode
        if label:
            verdict = _verdict(episode, decider, talk, bearers)
            if before_edits:
                verdict = with_edits_told(verdict, episode, before_edits[label])
            result = _result(episode, verdict, decider, talk, in_detail)
        season = season_of(label, work.name)
        episodes.append(replace(result, name=work.name, episode=label, season=season))
    return replace(whole, episodes=tuple(episodes), scenes=scenes, cast=cast_of(work))


def _verdict(work: Work, decider: DeciderStep, talk: Talk, bearers: Bearers) -> Verdict:
    ruled = WithRulings(decider)
    verdict = with_question(ruled(work, talk), work, ruled, bearers)
    return with_doubt_about_reading(verdict, work)


def _episodes_before_edits(work: Work, decider: DeciderStep) -> dict[str, Verdict]:
    before = without_edits(work)
    if before is None:
        return {}
    ruled, talk = WithRulings(decider), Talk(before.characters)
    return {label: ruled(one, talk) for label, one in episodes_of(before).items() if label}


def _result(
    work: Work, verdict: Verdict, decider: DeciderStep, talk: Talk, in_detail: bool
) -> Result:
    mirrored_score = getattr(decider, "mirrored_score", None)
    shares = shares_by_speaker(work, talk) if in_detail else {}
    return Result(
        name=work.name,
        kind=str(work.kind),
        verdict=verdict,
        mirrored_score=mirrored_score(work, talk) if mirrored_score else None,
        notes=tuple(work.notes),
        characters=tuple(work.characters),
        shares=tuple(shares.values()),
        evidence=evidence_of(work, verdict, shares) if in_detail else None,
    )
