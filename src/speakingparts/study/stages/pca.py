"""Vectors to principal components."""

from speakingparts.files.store import load_frame, load_vectors, save_vectors
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.components import principal_components
from speakingparts.voices.lines import distinct_texts


def run(job: Job) -> None:
    """Give each line its vector, as it is and with names masked, and then its scores."""
    lines, distinct = load_frame(job.input.lines), load_vectors(*job.input.embeddings)
    texts = distinct_texts(lines)
    save_vectors(distinct, job.output.vectors, texts.get_indexer(lines["text"]))
    save_vectors(distinct, job.output.masked, texts.get_indexer(lines["masked"]))
    del distinct
    found = principal_components(load_vectors(job.output.vectors), job.config.voices.components)
    save_vectors(found.scores, job.output.scores)
    keep_groups(job, writer_of(job).write("pca", {"components": found.to_frame()}))
