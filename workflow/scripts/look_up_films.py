"""Works to their films and casts."""

from pathlib import Path

from speakingparts.characters.casts.lookup import look_up_films
from speakingparts.characters.casts.settings import FilmSources
from speakingparts.characters.casts.sources import open_sources
from speakingparts.characters.casts.tables import write_records
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    sources = open_sources(
        files.films, files.cast, FilmSources(**params.sources), Path(params.cache)
    )
    records = look_up_films(params.works, sources)
    write_records(records, Path(snakemake.output.films), Path(snakemake.output.cast))
