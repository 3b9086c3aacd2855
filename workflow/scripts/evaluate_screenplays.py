"""Measures and ratings to the thesis's tables."""

from pathlib import Path

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.study.screenplays.decades import failures_by_decade, read_population
from speakingparts.report.papers import beside_published
from speakingparts.study.screenplays.tables import screenplay_tables
from speakingparts.files.store import load_frame
from speakingparts.characters.casts.facts import read_films
from speakingparts.report.bechdel_figures import decades_plot
from speakingparts.report.writing import write_figures, write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    settings, films = EvaluationSettings(**params.settings), read_films(files.films)
    population = (
        read_population(Path(files.population[0]), settings) if files.population else films.values()
    )
    failures = failures_by_decade(population, settings)
    tables = screenplay_tables(load_frame(*files.measures), films, settings)
    tables = beside_published({**tables, "failures_by_decade": failures}, params.reproduces)
    folder = Path(snakemake.output[0]).parent
    write_tables(tables, folder, params.sample)
    write_figures({"decades": decades_plot(failures)}, folder, params.sample)
