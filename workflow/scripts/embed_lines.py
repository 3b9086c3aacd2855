"""Lines to vectors."""

from speakingparts.files.store import load_frame, save_vectors
from speakingparts.study.jobs import job
from speakingparts.voices.embedding import embed

with job(snakemake.log[0], snakemake.threads):
    texts = load_frame(snakemake.input.lines)["text"].tolist()
    save_vectors(
        embed(texts, snakemake.params.model, snakemake.params.cache), snakemake.output.vectors
    )
