"""What a script shows to a decider that was not trained on it."""

from collections.abc import Sequence
from typing import Any

from speakingparts.bechdel.p_pass import no_estimate, signals_of_verdict
from speakingparts.bechdel.scoring import score
from speakingparts.characters.mentions import Talk
from speakingparts.model import Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.passages.evaluation import decide_passages
from speakingparts.study.passages.held_out import held_out
from speakingparts.study.passages.labels import MarkedPassage
from speakingparts.study.screenplays.measures import empty_if_unreadable


def measure_signals(
    work: Work | Unreadable, pipeline: Pipeline, passages: Sequence[MarkedPassage] = ()
) -> dict[str, Any]:
    """Return its score and signals, with its cast list and as if it had none, and its passages."""
    parsed, cast = empty_if_unreadable(work), pipeline.casts.of(work.name)
    decider = held_out(pipeline.steps.decider, work.name)
    script = pipeline.correct(pipeline.steps.gender(parsed, cast))
    talk = Talk(script.characters)
    verdict = alone = score(script, decider, no_estimate, talk)
    if cast:
        alone = score(pipeline.correct(pipeline.steps.gender(parsed, ())), decider, no_estimate)
    return {
        "work": work.name,
        "readable": isinstance(work, Work),
        "score": verdict.score,
        "doubtful": verdict.doubtful,
        "signals": signals_of_verdict(verdict),
        "score_alone": alone.score,
        "signals_alone": signals_of_verdict(alone),
        "passages": decide_passages(script, talk, passages, pipeline.steps.decider),
    }
