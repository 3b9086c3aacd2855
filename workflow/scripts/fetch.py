"""Addresses to corpora."""

from pathlib import Path

from speakingparts.study.fetching.corpora import fetch
from speakingparts.config.fetching import FetchSettings
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads, downloads=True):
    params = snakemake.params
    fetch(params.corpora, Path(params.data_dir).expanduser(), FetchSettings(**params.settings))
