"""One script's indentation and another's network."""

from pathlib import Path

from speakingparts.files.folders import work_name
from speakingparts.files.store import load_works
from speakingparts.characters.casts.facts import read_films
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.sources import load_sources
from speakingparts.report.bechdel_figures import indentation_plot, network_plot
from speakingparts.report.writing import write_figures
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    sources = load_sources(
        GenderSettings(**params.gender), files.name_tables, files.cast, files.characters
    )
    films = read_films(files.films)
    works = {work.name: work for work in load_works(files.works, files.turns)}
    figures = {
        "indentation": indentation_plot(
            Path(files.text), ScreenplaySettings(**params.settings), films
        ),
        "network": network_plot(works[work_name(Path(params.network_of))], sources, films),
    }
    write_figures(figures, Path(snakemake.output[0]).parent, params.sample)
