"""Results to episodes, seasons and shares of speech."""

from speakingparts.report.verdict_groups import write_episodes, write_speech
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Summarise a series."""
    results, writer = load_results(job.input.results), writer_of(job)
    keep_groups(job, write_episodes(writer, results), write_speech(writer, results))
