"""Transcripts to works."""

import logging
from pathlib import Path

from speakingparts.files.store import save_works
from speakingparts.model import Method
from speakingparts.study.jobs import job
from speakingparts.readers.transcript.reader import read_transcript

with job(snakemake.log[0], snakemake.threads):
    method = Method(snakemake.wildcards.method)
    works = [read_transcript(Path(path), method) for path in snakemake.input.texts]
    save_works(works, snakemake.output.works, snakemake.output.turns)
    for work in works if method is Method.BEST else ():
        for note in work.notes:
            logging.getLogger("speakingparts").warning("%s: %s", work.name, note)
