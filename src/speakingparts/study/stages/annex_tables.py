"""Scores on the components to the lines and the words at their ends."""

from speakingparts.files.store import load_frame, load_vectors
from speakingparts.report.papers import listed_components
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.meanings import annex_tables


def run(job: Job) -> None:
    """Write the group `annex`."""
    annex = annex_tables(
        load_frame(job.input.lines),
        load_vectors(job.input.scores),
        load_frame(job.input.component_counts),
        job.config.voices,
        listed_components(job.params.reproduces),
    )
    keep_groups(job, writer_of(job).write("annex", vars(annex)))
