"""A shard of scripts to the measures behind the tables of screenplays."""

from pathlib import Path

from speakingparts.files.store import load_works, save_frame
from speakingparts.model import Method
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.layouts import check_layouts
from speakingparts.study.screenplays.measures import measure_screenplays
from speakingparts.study.screenplays.p_pass_training import measure_signals
from speakingparts.study.stages.inputs import pipeline_of


def run(job: Job) -> None:
    """Measure what each preset read."""
    checks = check_layouts(map(Path, job.input.texts), job.config.screenplays)
    save_frame(checks, job.output.checks)
    published = pipeline_of(job, Method.PUBLISHED)
    save_frame(
        measure_screenplays(load_works(*job.input.published), published), job.output.measures
    )
    best = pipeline_of(job, Method.BEST)
    save_frame(measure_signals(load_works(*job.input.best), best), job.output.signals)
