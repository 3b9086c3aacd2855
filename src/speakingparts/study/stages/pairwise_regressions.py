"""Scores on the components to a regression for each pair of speakers."""

from speakingparts.files.store import load_frame, load_vectors, save_frame
from speakingparts.report.papers import listed_components
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.pairs import pairwise_regressions


def run(job: Job) -> None:
    """Write the group `regressions`, and keep its tables unrounded for later rules."""
    regressions = pairwise_regressions(
        load_frame(job.input.lines),
        load_vectors(job.input.scores),
        job.config.voices,
        curve_pairs=job.params.curve_pairs,
        listed=listed_components(job.params.reproduces),
    )
    for name, table in vars(regressions).items():
        save_frame(table, job.output[name])
    keep_groups(job, writer_of(job).write("regressions", regressions.for_people()))
