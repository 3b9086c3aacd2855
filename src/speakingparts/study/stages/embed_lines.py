"""A share of the distinct lines to vectors."""

from speakingparts.backends.embedding.vectors import embed
from speakingparts.files.store import load_frame, save_vectors
from speakingparts.study.jobs import Job
from speakingparts.study.shards import share_of
from speakingparts.voices.lines import distinct_texts


def run(job: Job) -> None:
    """Embed, through the cache."""
    (model,) = job.config.embedding_models
    texts = distinct_texts(load_frame(job.input.lines))
    share = share_of(len(texts), int(job.wildcards.shard), int(job.wildcards.shards))
    save_vectors(embed(texts[share].tolist(), model, job.config.cache), job.output.vectors)
