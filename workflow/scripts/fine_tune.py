"""Lines to the held-out logits of a fine-tuned encoder."""

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.files.store import load_frame, save_vectors
from speakingparts.study.jobs import job
from speakingparts.voices.fine_tuning import fine_tuned_logits
from speakingparts.voices.settings import VoicesSettings

with job(snakemake.log[0], snakemake.threads):
    lines, params = load_frame(snakemake.input.lines), snakemake.params
    model, settings = EmbeddingModel(**params.model), VoicesSettings(**params.settings)
    save_vectors(fine_tuned_logits(lines, model, settings), snakemake.output.logits)
