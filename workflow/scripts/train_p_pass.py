"""Signals and ratings to a model."""

from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.study.screenplays.p_pass_training import train_to_file, with_ratings
from speakingparts.files.store import load_frame
from speakingparts.characters.casts.facts import read_films
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    rated = with_ratings(load_frame(*files.measures), read_films(files.films))
    train_to_file(rated, EvaluationSettings(**params.settings), snakemake.output.model)
