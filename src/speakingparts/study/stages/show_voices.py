"""The comparison to tables and figures for people."""

from pathlib import Path

from speakingparts.files.store import load_frame, load_frames, load_readable, load_vectors
from speakingparts.model import Works
from speakingparts.report.groups import Group, GroupWriter
from speakingparts.report.voices_groups import write_references, write_voices
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import pipeline_of, pooled
from speakingparts.study.stages.outputs import keep_groups, writer_of
from speakingparts.voices.analysis import Voices
from speakingparts.voices.coefficients import frequent_components
from speakingparts.voices.references import mark_references, relate_components


def run(job: Job) -> None:
    """Write the groups `voices` and `references`."""
    held_out, writer = load_frames(Path(job.input.held_out)), writer_of(job)
    voices = Voices(**load_frames(Path(job.input.analysis)))
    voices = voices.with_best(held_out["held_out"], held_out["confusion"])
    keep_groups(
        job,
        write_voices(writer, voices, dict(job.params.interpretations), job.params.reproduces),
        _write_references(job, writer, voices),
    )


def _write_references(job: Job, writer: GroupWriter, voices: Voices) -> Group:
    lines, settings = load_frame(job.input.lines), job.config.voices
    pipeline, names = pipeline_of(job, job.params.method), set(lines["work"])
    stored = load_readable(job.input.works, job.input.turns, only=names)
    marks = mark_references(
        lines, map(pipeline.identify, Works.among(pooled(stored, job.input.series)))
    )
    counts = voices.component_counts
    table = relate_components(marks, load_vectors(job.input.vectors), counts, settings)
    frequent = frequent_components(counts, settings.frequent_components)
    return write_references(writer, table, frequent)
