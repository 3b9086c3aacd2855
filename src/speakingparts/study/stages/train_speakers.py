"""Labelled novels to a speaker model."""

from speakingparts.study.jobs import Job
from speakingparts.study.speakers.tables import SpeakerStudy


def run(job: Job) -> None:
    """Fit it to all labelled texts."""
    speaker_study(job).train().save(job.output.model)


def speaker_study(job: Job) -> SpeakerStudy:
    """Return the job's labelled corpora, with how to read and split them."""
    return SpeakerStudy(
        pdnc=job.input.pdnc,
        litbank=job.input.litbank,
        reading=job.config.novels,
        evaluation=job.config.evaluation,
        cache=job.config.cache,
        workers=job.threads,
    )
