"""Labelled novels to a speaker model."""

from pathlib import Path

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.study.speakers.jobs import SpeakerStudy
from speakingparts.attribution.settings import NovelSettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    settings = NovelSettings(**params.reading), EvaluationSettings(**params.evaluation)
    study = SpeakerStudy(
        files.pdnc, files.litbank, *settings, Path(params.cache), snakemake.threads
    )
    study.train().save(snakemake.output.model)
