"""Works, verdicts and labels to the thesis's tables."""

from pathlib import Path

from speakingparts.evaluation.novel_accuracy import measure_characters, measure_speakers
from speakingparts.evaluation.novel_tables import novel_tables, read_expected
from speakingparts.evaluation.published import beside_published
from speakingparts.files.store import load_frame, load_readable
from speakingparts.novels.settings import NovelSettings
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    settings = NovelSettings(**params.settings)
    works = {work.name: work for work in load_readable(files.works, files.turns)}
    tables = novel_tables(
        load_frame(*files.scores),
        read_expected(*files.expected),
        measure_characters(works, params.character_files, settings),
        measure_speakers(params.speaker_files, settings),
    )
    write_tables(
        beside_published(tables, params.reproduces), Path(snakemake.output[0]).parent, params.sample
    )
