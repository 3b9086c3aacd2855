"""What is shown of voices: of each series, of groups, and across series and models."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields

import numpy as np
import pandas as pd

from speakingparts.backends.embedding.vectors import embed
from speakingparts.characters.traits import Grouping
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import load_frame, load_vectors, save_frame
from speakingparts.model import Method
from speakingparts.model.tables import Table
from speakingparts.report.claims import write_claims
from speakingparts.report.group_voices import write_group_voices
from speakingparts.report.held_out_figures import models_plot
from speakingparts.report.papers import paper_tables
from speakingparts.report.voices_groups import models_table, write_references, write_voices
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import identified_works, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.analysis import describe
from speakingparts.voices.claims import Trial, claims_table
from speakingparts.voices.folds import make_folds
from speakingparts.voices.group_lines import select_group_lines
from speakingparts.voices.groups import GroupVoices, compare_groups
from speakingparts.voices.meanings import (
    ModelComponents,
    annex_components,
    mark_references,
    match_components,
)
from speakingparts.voices.pairs import Regressions, frequent_components


def show_voices(job: Job) -> None:
    """Draw the paper's figures, and relate the components to references to women."""
    lines, scores = load_frame(job.input.lines), load_vectors(job.input.scores)
    settings, writer = job.config.voices, writer_of(job)
    regressions = Regressions(*(load_frame(job.input[one.name]) for one in fields(Regressions)))
    voices = describe(lines, scores, regressions, settings)
    voices = voices.with_best(load_frame(job.input.held_out), load_frame(job.input.confusion))
    marks = _marks(job, lines)
    save_frame(marks, job.output.marks)
    keep_groups(
        job,
        write_voices(writer, voices, dict(job.params.interpretations), job.params.reproduces),
        write_references(writer, marks, scores, voices.component_counts, settings),
    )


def _marks(job: Job, lines: pd.DataFrame) -> pd.DataFrame:
    pipeline = pipeline_of(job, job.params.method)
    return mark_references(lines, identified_works(job, pipeline, only=set(lines["work"])))


def voices_of_groups(job: Job) -> None:
    """Compare the voices of groups. Too few speakers stop nothing: the report says so."""
    pipeline, (model,) = pipeline_of(job, Method.BEST), job.config.embedding_models
    works = sorted(identified_works(job, pipeline), key=lambda work: work.name)
    table, settings = job.optional("characters"), job.config.voices
    compared: dict[str, GroupVoices | NotEnoughDataError] = {}
    for by in job.params.by:
        try:
            chosen = select_group_lines(works, Grouping.read(by, table), settings.seed)
            vectors = embed(chosen.texts, model, job.config.cache)
            compared[by] = compare_groups(chosen, vectors, settings)
        except NotEnoughDataError as shortfall:
            compared[by] = shortfall
    keep_groups(job, write_group_voices(writer_of(job), compared))


def claims(job: Job) -> None:
    """Test the paper's claims on every series under every model."""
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


def compare_models(job: Job) -> None:
    """Set the embedding models side by side. The inputs have a file for each trial."""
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
