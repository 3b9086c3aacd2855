"""The comparison to figures and headline tables for people."""

from dataclasses import fields

import pandas as pd

from speakingparts.files.store import load_frame, load_readable, load_vectors, save_frame
from speakingparts.model import Works
from speakingparts.report.voices_groups import write_references, write_voices
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.analysis import describe
from speakingparts.voices.meanings import mark_references
from speakingparts.voices.pairs import Regressions


def run(job: Job) -> None:
    """Write the groups `voices` and `references`."""
    lines, scores = load_frame(job.input.lines), load_vectors(job.input.scores)
    settings, writer = job.config.voices, writer_of(job)
    regressions = Regressions(*(load_frame(job.input[one.name]) for one in fields(Regressions)))
    voices = describe(lines, scores, regressions, settings)
    voices = voices.with_best(load_frame(job.input.held_out), load_frame(job.input.confusion))
    marks = _marks(job, lines)
    save_frame(marks, job.output.marks)
    keep_groups(
        job,
        write_voices(writer, voices, dict(job.params.interpretations), job.params.reproduces),
        write_references(writer, marks, scores, voices.component_counts, settings),
    )


def _marks(job: Job, lines: pd.DataFrame) -> pd.DataFrame:
    pipeline = pipeline_of(job, job.params.method)
    stored = load_readable(job.input.works, job.input.turns, only=set(lines["work"]))
    works = Works.among(pooled(stored, job.input.series))
    return mark_references(lines, map(pipeline.identify, works))
