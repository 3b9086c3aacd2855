"""Each model's held-out results and components to tables that set them side by side."""

from collections import defaultdict

import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import load_frame, load_vectors
from speakingparts.model.tables import Table
from speakingparts.report.held_out_figures import models_plot
from speakingparts.report.voices_groups import models_table
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.meanings import ModelComponents, annex_components, match_components


def run(job: Job) -> None:
    """Write the group `models`. Its inputs have a file for each trial."""
    keys = [(trial["corpus"], trial["model"]) for trial in job.params.trials]
    table = models_table(dict(zip(keys, map(load_frame, job.input.held_out), strict=True)))
    tables = {"models": table, "component_matches": _matches(job)}
    keep_groups(job, writer_of(job).write("models", tables, {"models_plot": models_plot(table)}))


def _matches(job: Job) -> Table:
    """Look for the components of each annex, and for those that have an interpretation."""
    series: dict[str, dict[str, ModelComponents]] = defaultdict(dict)
    files = zip(job.params.trials, job.input.scores, job.input.component_counts, strict=True)
    for trial, scores_file, counts_file in files:
        scores, counts = load_vectors(scores_file), load_frame(counts_file)
        meanings = dict(trial["interpretations"])
        series[trial["corpus"]][trial["model"]] = ModelComponents(
            scores,
            sought=annex_components(scores.shape[1], counts, job.config.voices, list(meanings)),
            separates=counts.set_index("component")["occurrences"].to_dict(),
            meanings=meanings,
        )
    rows = [
        {"corpus": corpus, **row}
        for (corpus, models), lines in zip(series.items(), job.input.lines, strict=True)
        for row in match_components(load_frame(lines)["text"], models)
    ]
    return pd.DataFrame(rows) if rows else NotEnoughDataError("Needs two embedding models.")
