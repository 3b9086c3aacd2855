"""Scores and viewers' ratings to confusion matrices, and the thesis's tables of screenplays."""

from pathlib import Path

import pandas as pd

from speakingparts.files.store import load_frame, save_frame
from speakingparts.report.papers import beside_papers, marked_as_run_here
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays import figures
from speakingparts.study.screenplays.comparison import confusion_table, with_scores
from speakingparts.study.screenplays.figures import failures_by_decade, read_population
from speakingparts.study.screenplays.p_pass_training import with_ratings
from speakingparts.study.screenplays.tables import screenplay_tables
from speakingparts.study.stages.inputs import load_films, load_scores
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the groups `confusion` and `screenplay_tables`."""
    settings, films, writer = job.config.evaluation, load_films(job.input.films), writer_of(job)
    scores = {method: load_scores(job.input[method]) for method in ("best", "published")}
    both = confusion_table(with_scores(with_ratings(load_frame(*job.input.signals), films), scores))
    population = list(films.values())
    if job.input.population:
        population = list(read_population(Path(job.input.population[0]), settings))
    thesis = screenplay_tables(with_ratings(load_frame(*job.input.measures), films), settings)
    thesis["failures_by_decade"] = failures_by_decade(population, settings)
    chosen = thesis["t3_scores"]
    chosen = chosen[["features"]].reset_index() if isinstance(chosen, pd.DataFrame) else None
    save_frame(pd.DataFrame(chosen, columns=["key", "features"]), job.output.features)
    keep_groups(
        job,
        writer.write(
            "confusion",
            marked_as_run_here({"confusion": both}),
            {"confusion_plot": figures.confusion_plot(both)},
        ),
        writer.write(
            "screenplay_tables",
            beside_papers(thesis, job.params.reproduces),
            {"decades": figures.decades_plot(thesis["failures_by_decade"])},
        ),
    )
