"""The vectors of the distinct lines to a vector for each line."""

from speakingparts.files.store import load_frame, load_vectors, save_vectors
from speakingparts.study.jobs import job
from speakingparts.voices.lines import distinct_texts

with job(snakemake.log[0], snakemake.threads):
    lines, vectors = load_frame(snakemake.input.lines), load_vectors(*snakemake.input.shards)
    texts = distinct_texts(lines)
    save_vectors(vectors, snakemake.output.vectors, texts.get_indexer(lines["text"]))
    save_vectors(vectors, snakemake.output.masked, texts.get_indexer(lines["masked"]))
