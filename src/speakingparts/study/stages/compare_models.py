"""Each model's held-out results to one table and figure."""

from pathlib import Path

from speakingparts.files.store import load_frame
from speakingparts.report.held_out_figures import models_plot
from speakingparts.report.voices_groups import models_table
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the group `models`."""
    results = (load_frame(Path(tables, "held_out.parquet")) for tables in job.input)
    table = models_table(dict(zip(map(tuple, job.params.compared), results, strict=True)))
    group = writer_of(job).write("models", {"models": table}, {"models_plot": models_plot(table)})
    keep_groups(job, group)
