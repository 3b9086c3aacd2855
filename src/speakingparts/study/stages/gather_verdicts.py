"""Shards of results to tables."""

import logging
from dataclasses import replace

from speakingparts.report.blind_check import write_blind_check
from speakingparts.report.verdict_groups import write_verdicts
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the verdicts, and say aloud what was unreadable or left out of a series."""
    results, method = load_results(job.input.results), job.wildcards.method
    writer = writer_of(job)
    groups = [*write_blind_check(writer, results), write_verdicts(writer, results)]
    keep_groups(job, *(replace(group, variant=method) for group in groups))
    aloud = logging.getLogger("speakingparts")
    for file in results.unreadable:
        aloud.warning("Unreadable (%s): %s: %s", method, file.name, file.reason)
    for series in (result for result in results.scored if result.episodes):
        for note in series.notes:
            aloud.warning("%s: %s", series.name, note)
