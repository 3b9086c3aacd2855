"""Scripts to the measures behind the thesis's tables, and to the models that we train on them."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from speakingparts.batch import map_apart
from speakingparts.files.folders import work_name
from speakingparts.files.store import load_frame, save_frame
from speakingparts.model import Method, Unreadable, Work
from speakingparts.pipeline import Pipeline
from speakingparts.study.jobs import Job
from speakingparts.study.passages.labels import read_passages
from speakingparts.study.screenplays.kept_lines import KeptParser
from speakingparts.study.screenplays.measures import ScriptSurvey, measure_signals, variants_of
from speakingparts.study.stages.inputs import (
    PooledWorks,
    identified_works,
    load_films,
    load_records,
    pipeline_of,
)


def measure_screenplays(job: Job) -> None:
    """Measure what each preset read. No parser runs again: `read_works` has kept its lines."""
    best = pipeline_of(job, Method.BEST)
    _measure_published(job, pipeline_of(job, Method.PUBLISHED), best)
    index, turns = job.input.best
    works = PooledWorks(index, turns, job.input.best_series)
    measure = partial(measure_signals, pipeline=best, passages=read_passages(*job.input.passages))
    signals = map_apart(measure, works, "Measuring", partial(_lost, best), workers=1)
    save_frame(pd.DataFrame(signals), job.output.signals)


def _lost(pipeline: Pipeline, work: Work | Unreadable, reason: str) -> dict[str, Any]:
    return measure_signals(Unreadable("", reason), pipeline, {}) | {"work": work.name}


def _measure_published(job: Job, published: Pipeline, best: Pipeline) -> None:
    kept = KeptParser(published.steps.parser, [job.input.published_parses])
    kept_of_best = KeptParser(best.steps.parser, [job.input.best_parses])
    records = load_records(*job.input.films)
    survey = ScriptSurvey(
        published=published,
        variants=variants_of(
            published.with_steps(parser=kept), best.with_steps(parser=kept_of_best)
        ),
        paths={work_name(path): path for path in map(Path, job.input.texts)},
        rated={work for work, record in records.items() if record.film.rating is not None},
    )
    index, turns = job.input.published
    works = PooledWorks(index, turns, job.input.published_series)
    found = map_apart(survey, works, "Measuring", survey.lost, workers=1)
    save_frame(pd.DataFrame(one.measures for one in found), job.output.measures)
    save_frame(pd.DataFrame(row for one in found for row in one.variants), job.output.variants)


def train_p_pass(job: Job) -> None:
    """Fit the chance that viewers rate a film a pass, to all rated films."""
    from speakingparts.study.screenplays.p_pass_training import train_to_file, with_ratings

    rated = with_ratings(load_frame(*job.input.signals), load_films(job.input.films))
    train_to_file(rated, job.config.evaluation, job.output.model)


def train_replies(job: Job) -> None:
    """Fit the decider's model to all labelled passages, and once more without each fold."""
    from speakingparts.study.passages import training

    passages, pipeline = read_passages(*job.input.passages), pipeline_of(job, Method.BEST)
    works = identified_works(job, pipeline, only=passages)
    bags = (bag for work in works for bag in training.bags_of(work, passages[work.name]))
    training.train_to_file(bags, job.output.model)
