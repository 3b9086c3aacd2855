"""Labelled novels to the accuracy of speakers."""

from pathlib import Path

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.study.speakers.jobs import SpeakerStudy
from speakingparts.study.speakers.tables import speaker_tables
from speakingparts.files.store import save_frame
from speakingparts.attribution.settings import NovelSettings
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    settings = NovelSettings(**params.reading), EvaluationSettings(**params.evaluation)
    study = SpeakerStudy(
        files.pdnc, files.litbank, *settings, Path(params.cache), snakemake.threads
    )
    marks, on_gold = study.cross_validate(params.gold)
    write_tables(
        speaker_tables(marks, params.peers), Path(snakemake.output[0]).parent, params.sample
    )
    save_frame(on_gold, snakemake.output.gold)
