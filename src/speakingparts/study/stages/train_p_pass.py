"""Signals and ratings to a model."""

from speakingparts.files.store import load_frame
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.p_pass_training import train_to_file, with_ratings
from speakingparts.study.stages.inputs import load_films


def run(job: Job) -> None:
    """Fit it to all rated films."""
    rated = with_ratings(load_frame(*job.input.signals), load_films(job.input.films))
    train_to_file(rated, job.config.evaluation, job.output.model)
