"""Shards of results to tables."""

import logging
from dataclasses import replace

from speakingparts.report.blind_check import write_blind_check
from speakingparts.report.verdict_groups import write_verdicts
from speakingparts.study.jobs import Job
from speakingparts.study.shards import fail_if_crashed
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of

# A folder of episodes can have the same note for each.
_NOTES_SAID = 6


def run(job: Job) -> None:
    """Write the verdicts, and say aloud what was unreadable or left out of a series."""
    results, method = load_results(job.input.results), job.wildcards.method
    if not results.scored:
        fail_if_crashed(results.unreadable, job.input.results)
    writer = writer_of(job)
    groups = [*write_blind_check(writer, results), write_verdicts(writer, results)]
    keep_groups(job, *(replace(group, variant=method) for group in groups))
    aloud = logging.getLogger("speakingparts")
    for file in results.unreadable:
        aloud.warning("Unreadable (%s): %s: %s", method, file.name, file.reason)
    notes = [(one.name, note) for one in results.scored if one.episodes for note in one.notes]
    for name, note in notes[:_NOTES_SAID]:
        aloud.warning("%s: %s", name, note)
    if unsaid := notes[_NOTES_SAID:]:
        aloud.warning("%d more notes are in %s.", len(unsaid), job.output[0])
