"""Lines and vectors to held-out results, and to a model for new lines."""

from pathlib import Path

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.files.store import load_frame, load_vectors, save_frames
from speakingparts.study.jobs import job
from speakingparts.voices.wording_model import Guesser
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.settings import VoicesSettings

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    lines, settings = load_frame(files.lines), VoicesSettings(**params.settings)
    vectors, masked = load_vectors(files.vectors), load_vectors(files.masked)
    tables, model = hold_out(lines, vectors, masked, settings, *map(load_vectors, files.fine_tuned))
    save_frames(vars(tables), Path(snakemake.output.tables))
    guesser = Guesser(lines["speaker"].cat.categories, EmbeddingModel(**params.model), model)
    guesser.save(snakemake.output.model)
