"""The profiles of a corpus's works to what the episodes of each series show about one another."""

from speakingparts.characters.series import Profile, SharedClues
from speakingparts.files.store import load_objects, save_objects
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of


def run(job: Job) -> None:
    """Look across all shards, since a series may have its episodes in several."""
    profiles = list(load_objects(Profile, *job.input.profiles))
    shared = pipeline_of(job, job.wildcards.method).steps.series(profiles)
    save_objects(shared.items(), tuple[str, SharedClues], job.output[0])
