"""Scripts to the label of every line, and to the checks of those labels (thesis, 3.3)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import pandas as pd

from speakingparts.batch import map_apart
from speakingparts.files.folders import work_name
from speakingparts.files.store import save_frame
from speakingparts.files.tables import write_guarded_table
from speakingparts.model import Method
from speakingparts.pipeline import Pipeline
from speakingparts.readers.screenplay.parsers import ByIndentation
from speakingparts.report.groups import DEMONSTRATION, Group
from speakingparts.report.papers import marked_as_run_here
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays import figures
from speakingparts.study.screenplays.kept_lines import KeptParser
from speakingparts.study.screenplays.layouts import (
    LINE_COLUMNS,
    Parsers,
    ScriptLines,
    checks_of,
    layout_of,
    line_label_accuracy,
    role_excerpt,
    scene_excerpt,
    summarise_checks,
)
from speakingparts.study.stages.inputs import load_films
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the table of every line, and the groups about labels."""
    writer, pipelines = writer_of(job), {m: Pipeline(m, config=job.config) for m in Method}
    layouts = _write_lines(job, _layouts(job, pipelines))
    checks = checks_of(layouts.values()).sort_values("work")
    save_frame(checks, job.output.checks)
    parsers = {str(method): pipeline.steps.parser for method, pipeline in pipelines.items()}
    accuracy = line_label_accuracy(job.input.line_labels, job.params.tuned, parsers)
    sanity = {"sanity_checks": summarise_checks(checks), "sanity_checks_by_script": checks}
    keep_groups(
        job,
        _write_examples(job, layouts),
        writer.write("sanity_checks", sanity),
        writer.write("line_labels", marked_as_run_here({"line_labels": accuracy})),
    )


def _layouts(job: Job, pipelines: dict[Method, Pipeline]) -> Iterator[ScriptLines]:
    """Go a shard at a time. No parser runs again, as `read_works` has kept its lines."""
    texts, published = map(Path, job.input.texts), pipelines[Method.PUBLISHED]
    for number, size in enumerate(job.params.shard_sizes):
        kept = {
            method: KeptParser(pipeline.steps.parser, [job.input[f"{method}_parses"][number]])
            for method, pipeline in pipelines.items()
        }
        is_swapped = "parser" in published.swaps
        thesis = ByIndentation(job.config.screenplays) if is_swapped else kept[Method.PUBLISHED]
        parsers = Parsers(kept[Method.BEST], kept[Method.PUBLISHED], thesis)
        label = partial(layout_of, parsers=parsers, settings=job.config.screenplays)
        yield from map_apart(label, list(islice(texts, size)), "Labelling", _no_lines, workers=1)


def _no_lines(file: Path, _reason: str) -> ScriptLines:
    return ScriptLines(work_name(file))


def _write_lines(job: Job, found: Iterator[ScriptLines]) -> dict[str, ScriptLines]:
    """Write them a script at a time. Only the layouts of the examples keep their lines."""
    examples, layouts = set(job.params.examples.values()), {}
    mark = {"demonstration": DEMONSTRATION} if job.params.sample else {}

    def rows() -> Iterator[tuple]:
        for layout in found:
            bare = replace(layout, numbers=[], indents=[], texts=[], best="", published="")
            layouts[layout.work] = layout if layout.work in examples else bare
            own = layout.for_a_spreadsheet().rows()
            yield from ((*row, *mark.values()) for row in own) if mark else own

    write_guarded_table(Path(job.output.lines), [*LINE_COLUMNS, *mark], rows())
    return layouts


def _write_examples(job: Job, layouts: dict[str, ScriptLines]) -> Group:
    films = load_films(job.input.films)
    of = {key: layouts[work] for key, work in job.params.examples.items()}
    scene = scene_excerpt(of["excerpt_of"], job.params.excerpt_line)
    role = role_excerpt(of["role_excerpt_of"], job.params.role_excerpt_line)
    drawn = {
        "excerpt": figures.excerpt_plot(scene, of["excerpt_of"].work, films),
        "indentation": figures.indentation_plot(of["indentation_of"], films),
        "role_excerpt": figures.excerpt_plot(role, of["role_excerpt_of"].work, films),
    }
    excerpts = pd.concat([scene.assign(figure="Figure 3.1"), role.assign(figure="Figure 3.4")])
    return writer_of(job).write("screenplay_examples", {"excerpts": excerpts}, drawn)
