"""Labelled novels to the accuracy of speakers."""

from speakingparts.files.store import save_frame
from speakingparts.report.papers import marked_as_run_here
from speakingparts.study.jobs import Job
from speakingparts.study.speakers.tables import speaker_tables
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.study.stages.train_speakers import speaker_study


def run(job: Job) -> None:
    """Cross-validate by novel."""
    marks, on_gold = speaker_study(job).cross_validate(job.params.gold)
    tables = marked_as_run_here(speaker_tables(marks, job.params.peers))
    keep_groups(job, writer_of(job).write("speakers", tables))
    save_frame(on_gold, job.output.gold)
