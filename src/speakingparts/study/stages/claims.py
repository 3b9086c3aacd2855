"""The results of every series under every model to the paper's claims."""

from collections.abc import Iterator

import numpy as np

from speakingparts.files.store import load_frame, load_vectors
from speakingparts.report.claims import write_claims
from speakingparts.report.papers import paper_tables
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.claims import Trial, claims_table
from speakingparts.voices.coefficients import frequent_components
from speakingparts.voices.folds import make_folds


def run(job: Job) -> None:
    """Write the group `claims`."""
    table = claims_table(list(_trials(job)), job.config.voices)
    titles = {trial["corpus"]: trial["title"] for trial in job.params.trials}
    keep_groups(job, write_claims(writer_of(job), table, titles))


def _trials(job: Job) -> Iterator[Trial]:
    """Each input has a file for each trial, but `lines` has one for all of a series."""
    settings, models = job.config.voices, len(job.params.trials) // len(job.input.lines)
    for number, trial in enumerate(job.params.trials):
        lines = load_frame(job.input.lines[number // models])
        counts = load_frame(job.input.component_counts[number])
        frequent = np.array(frequent_components(counts, settings.frequent_components), dtype=int)
        yield Trial(
            corpus=trial["corpus"],
            model=trial["model"],
            reproduces=trial["reproduces"],
            episode=make_folds(lines, settings.folds, settings.seed).group,
            sums=load_frame(job.input.held_out[number]),
            marks=load_frame(job.input.marks[number]),
            separating=load_vectors(job.input.scores[number])[:, frequent - 1],
            judged=load_frame(job.input.judged[number]),
            published_judges=paper_tables(trial["reproduces"]).get("judges"),
        )
