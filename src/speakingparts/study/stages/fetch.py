"""Addresses to corpora."""

from pathlib import Path

from speakingparts.study.fetching.corpora import fetch
from speakingparts.study.jobs import Job


def run(job: Job) -> None:
    """Download the rule's corpora."""
    fetch(job.params.corpora, Path(job.config.data_dir).expanduser(), job.config.fetch)
