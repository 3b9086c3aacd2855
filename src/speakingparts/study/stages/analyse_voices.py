"""Vectors to the tables of the paper's comparison."""

from pathlib import Path

from speakingparts.files.store import load_frame, load_vectors, save_frames, save_vectors
from speakingparts.report.papers import paper_tables
from speakingparts.study.jobs import Job
from speakingparts.voices.analysis import analyse
from speakingparts.voices.lines import distinct_texts


def run(job: Job) -> None:
    """Give each line its vector, as it is and with names masked, and follow the paper."""
    lines, distinct = load_frame(job.input.lines), load_vectors(*job.input.shards)
    texts = distinct_texts(lines)
    save_vectors(distinct, job.output.vectors, texts.get_indexer(lines["text"]))
    save_vectors(distinct, job.output.masked, texts.get_indexer(lines["masked"]))
    del distinct
    voices = analyse(
        lines,
        load_vectors(job.output.vectors),
        job.config.voices,
        curve_pairs=job.params.curve_pairs,
        listed=_listed_by_the_paper(job.params.reproduces),
    )
    save_frames(vars(voices), Path(job.output.analysis))


def _listed_by_the_paper(section: str | None) -> list[int]:
    """Beside the leading components, its annexes have those whose occurrences it counts."""
    counts = paper_tables(section).get("component_counts")
    return [] if counts is None else counts["component"].astype(int).tolist()
