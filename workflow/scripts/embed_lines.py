"""A share of the distinct lines to vectors."""

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.backends.embedding.vectors import embed
from speakingparts.files.store import load_frame, save_vectors
from speakingparts.study.jobs import job
from speakingparts.study.shards import share_of
from speakingparts.voices.lines import distinct_texts

with job(snakemake.log[0], snakemake.threads):
    texts = distinct_texts(load_frame(snakemake.input.lines))
    share = share_of(len(texts), int(snakemake.wildcards.shard), int(snakemake.wildcards.shards))
    model = EmbeddingModel(**snakemake.params.model)
    vectors = embed(texts[share].tolist(), model, snakemake.params.cache)
    save_vectors(vectors, snakemake.output.vectors)
