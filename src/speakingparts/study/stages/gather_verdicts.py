"""Shards of results to tables."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from speakingparts.bechdel.results import Results
from speakingparts.characters.corrections import read_corrections
from speakingparts.edits.file import read_edits
from speakingparts.edits.strays import stray_notes
from speakingparts.report.verdict_groups import write_blind_check, write_verdicts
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
    edits = next(iter(job.input.edits), None)
    groups = [*write_blind_check(writer, results, edits), write_verdicts(writer, results)]
    keep_groups(job, *(replace(group, variant=method) for group in groups))
    aloud = logging.getLogger("speakingparts")
    for file in results.unreadable:
        aloud.warning("Unreadable (%s): %s: %s", method, file.name, file.reason)
    for note in _stray_notes(job, results):
        aloud.warning("%s: %s", job.wildcards.corpus, note)
    notes = [(one.name, note) for one in results.scored if one.episodes for note in one.notes]
    for name, note in notes[:_NOTES_SAID]:
        aloud.warning("%s: %s", name, note)
    if unsaid := notes[_NOTES_SAID:]:
        aloud.warning("%d more notes are in %s.", len(unsaid), job.output[0])


def _stray_notes(job: Job, results: Results) -> Iterable[str]:
    corrections, edits = read_corrections(*job.input.characters), read_edits(*job.input.edits)
    applied = {edit for result in results.scored for edit in result.verdict.edits}
    return stray_notes([result.name for result in results], corrections, edits, applied)
