"""Signals, scores and ratings to the comparison of systems."""

from pathlib import Path

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.study.screenplays.comparison import comparison_tables, read_peer
from speakingparts.study.screenplays.p_pass_training import with_ratings
from speakingparts.files.store import load_frame
from speakingparts.characters.casts.facts import read_films
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    tables = comparison_tables(
        with_ratings(load_frame(*files.measures), read_films(files.films)),
        {method: load_frame(*files[method]) for method in ("best", "published")},
        {name: read_peer(path) for name, path in params.peers.items()},
        EvaluationSettings(**params.settings),
    )
    write_tables(tables, Path(snakemake.output[0]).parent, params.sample)
