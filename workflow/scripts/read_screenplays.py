"""Screenplays to works."""

from pathlib import Path

from speakingparts.files.folders import read_each
from speakingparts.files.store import save_works
from speakingparts.model import Method
from speakingparts.readers.screenplay.reader import read_screenplay
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    method = Method(snakemake.wildcards.method)
    settings = ScreenplaySettings(**snakemake.params.settings)
    works = read_each(
        map(Path, snakemake.input.texts), lambda path: read_screenplay(path, method, settings)
    )
    save_works(list(works), snakemake.output.works, snakemake.output.turns)
