"""A shard of scripts to the measures behind the tables of screenplays."""

from pathlib import Path

import pandas as pd

from speakingparts.files.folders import work_name
from speakingparts.files.store import load_works, save_frame, save_objects
from speakingparts.model import Method
from speakingparts.pipeline import Pipeline
from speakingparts.readers.screenplay.parsers import ByIndentation
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.kept_lines import KeptParser
from speakingparts.study.screenplays.layouts import Layout, Parsers, layout_of
from speakingparts.study.screenplays.measures import (
    empty_if_unreadable,
    measure_alternatives,
    measure_chain,
)
from speakingparts.study.screenplays.p_pass_training import measure_signals
from speakingparts.study.screenplays.variants import measure_variants, variants_of
from speakingparts.study.stages.inputs import load_records, pipeline_of, pooled


def run(job: Job) -> None:
    """Measure what each preset read. No parser runs again: `read_works` has kept its lines."""
    best = pipeline_of(job, Method.BEST)
    _measure_published(job, pipeline_of(job, Method.PUBLISHED), best)
    works = pooled(load_works(*job.input.best), job.input.best_series)
    save_frame(measure_signals(works, best), job.output.signals)


def _measure_published(job: Job, published: Pipeline, best: Pipeline) -> None:
    kept = KeptParser(published.steps.parser, [job.input.published_parses])
    parsers = Parsers(
        best=KeptParser(best.steps.parser, [job.input.best_parses]),
        published=kept,
        thesis=ByIndentation(job.config.screenplays) if "parser" in published.swaps else kept,
    )
    variants = variants_of(published.with_steps(parser=kept), best.with_steps(parser=parsers.best))
    records = load_records(*job.input.films)
    paths = {work_name(path): path for path in map(Path, job.input.texts)}
    layouts, measures, by_variant = [], [], []
    for work in pooled(load_works(*job.input.published), job.input.published_series):
        path, parsed = paths[work.name], empty_if_unreadable(work)
        layouts.append(layout_of(path, parsers, job.config.screenplays))
        identified = published.identify(parsed)
        alternatives = measure_alternatives(parsed, identified, published)
        measures.append(measure_chain(identified, published) | alternatives)
        if work.name in records and records[work.name].film.rating is not None:
            by_variant += measure_variants(path, parsed, variants)
    save_objects(layouts, Layout, job.output.layouts)
    save_frame(pd.DataFrame(measures), job.output.measures)
    save_frame(pd.DataFrame(by_variant), job.output.variants)
