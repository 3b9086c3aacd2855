"""The results of scripts that are episodes to seasons and shares of speech."""

from speakingparts.report.verdict_groups import write_episodes, write_series
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Their other tables come from `summarise_works`."""
    results, writer = load_results(job.input.results), writer_of(job)
    keep_groups(job, write_episodes(writer, results), write_series(writer, results))
