"""The first paper's steps from vectors to its annexes, and our own held-out models."""

from speakingparts.files.store import load_frame, load_vectors, save_frame, save_vectors
from speakingparts.report.papers import listed_components
from speakingparts.study.jobs import Job
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.components import principal_components
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.lines import distinct_texts
from speakingparts.voices.meanings import annex_tables
from speakingparts.voices.pairs import pairwise_regressions
from speakingparts.voices.wording_model import Guesser


def pca(job: Job) -> None:
    """Give each line its vector, as it is and with names masked, and then its scores."""
    lines, distinct = load_frame(job.input.lines), load_vectors(*job.input.embeddings)
    texts = distinct_texts(lines)
    save_vectors(distinct, job.output.vectors, texts.get_indexer(lines["text"]))
    save_vectors(distinct, job.output.masked, texts.get_indexer(lines["masked"]))
    del distinct
    found = principal_components(load_vectors(job.output.vectors), job.config.voices.components)
    save_vectors(found.scores, job.output.scores)
    keep_groups(job, writer_of(job).write("pca", {"components": found.to_frame()}))


def regressions(job: Job) -> None:
    """Fit a regression for each pair of speakers, and keep its tables unrounded for later rules."""
    regressions = pairwise_regressions(
        load_frame(job.input.lines),
        load_vectors(job.input.scores),
        job.config.voices,
        curve_pairs=job.params.curve_pairs,
        listed=listed_components(job.params.reproduces),
    )
    for name, table in vars(regressions).items():
        save_frame(table, job.output[name])
    keep_groups(job, writer_of(job).write("regressions", regressions.for_people()))


def annexes(job: Job) -> None:
    """List the lines and the words at the ends of the components."""
    annex = annex_tables(
        load_frame(job.input.lines),
        load_vectors(job.input.scores),
        load_frame(job.input.component_counts),
        job.config.voices,
        listed_components(job.params.reproduces),
    )
    keep_groups(job, writer_of(job).write("annex", vars(annex)))


def hold_out_voices(job: Job) -> None:
    """Cross-validate by episode, then fit to all lines."""
    (encoder,) = job.config.embedding_models
    lines = load_frame(job.input.lines)
    vectors, masked = load_vectors(job.input.vectors), load_vectors(job.input.masked)
    fine_tuned = load_vectors(*job.input.fine_tuned) if job.input.fine_tuned else None
    tables, model = hold_out(lines, vectors, masked, job.config.voices, fine_tuned)
    for name, table in vars(tables).items():
        save_frame(table, job.output[name])
    Guesser(lines["speaker"].cat.categories, encoder, model).save(job.output.model)
