"""Novels to works."""

from pathlib import Path

from speakingparts.files.folders import read_each
from speakingparts.files.store import save_works
from speakingparts.characters.corrections import read_corrections
from speakingparts.model import Method
from speakingparts.readers.novel.reader import read_novel
from speakingparts.attribution.settings import NovelSettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    method = Method(snakemake.wildcards.method)
    settings = NovelSettings(**snakemake.params.settings)
    known = read_corrections(*snakemake.input.characters)
    works = read_each(
        map(Path, snakemake.input.texts),
        lambda path: read_novel(path, method, settings, known, Path(snakemake.params.cache)),
    )
    save_works(list(works), snakemake.output.works, snakemake.output.turns)
