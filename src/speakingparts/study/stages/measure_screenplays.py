"""A shard of scripts to the measures behind the tables of screenplays."""

from pathlib import Path

from speakingparts.files.store import load_works, save_frame
from speakingparts.model import Method
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.layouts import check_layouts
from speakingparts.study.screenplays.measures import measure_screenplays
from speakingparts.study.screenplays.p_pass_training import measure_signals
from speakingparts.study.stages.inputs import pipeline_of, pooled


def run(job: Job) -> None:
    """Measure what each preset read."""
    checks = check_layouts(map(Path, job.input.texts), job.config.screenplays)
    save_frame(checks, job.output.checks)
    published = pooled(load_works(*job.input.published), job.input.published_series)
    measures = measure_screenplays(published, pipeline_of(job, Method.PUBLISHED))
    save_frame(measures, job.output.measures)
    best = pooled(load_works(*job.input.best), job.input.best_series)
    save_frame(measure_signals(best, pipeline_of(job, Method.BEST)), job.output.signals)
