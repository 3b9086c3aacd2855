"""Measures, results and ratings to the tables and figures of screenplays."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from speakingparts.characters.casts.facts import Film
from speakingparts.files.folders import read_or_report
from speakingparts.files.store import load_frame, load_objects
from speakingparts.files.tables import write_guarded_table
from speakingparts.model import Kind, Method
from speakingparts.model.tables import Table
from speakingparts.pipeline import Pipeline
from speakingparts.report.groups import DEMONSTRATION, Group
from speakingparts.report.papers import beside_papers, marked_as_run_here
from speakingparts.study.jobs import Job
from speakingparts.study.passages.evaluation import passage_accuracy
from speakingparts.study.screenplays import figures
from speakingparts.study.screenplays.causes import causes_table
from speakingparts.study.screenplays.comparison import comparison_tables, read_peer
from speakingparts.study.screenplays.decades import failures_by_decade, read_population
from speakingparts.study.screenplays.excerpts import role_excerpt, scene_excerpt
from speakingparts.study.screenplays.layouts import (
    LINE_COLUMNS,
    ScriptLines,
    checks_of,
    summarise_checks,
)
from speakingparts.study.screenplays.line_labels import line_label_accuracy
from speakingparts.study.screenplays.p_pass_training import with_ratings
from speakingparts.study.screenplays.tables import screenplay_findings, screenplay_tables
from speakingparts.study.stages.inputs import load_records, load_results, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the groups, and the table of every line."""
    writer, reproduces = writer_of(job), job.params.reproduces
    films = {work: record.film for work, record in load_records(*job.input.films).items()}
    pipelines = {method: pipeline_of(job, method) for method in Method}
    layouts = _write_lines(job)
    checks = checks_of(layouts.values()).sort_values("work")
    comparison, thesis = _comparison(job, films), _thesis_tables(job, films, checks)
    findings = screenplay_findings(comparison | thesis, reproduces)
    beside = beside_papers(thesis, reproduces)
    causes = beside.pop("causes")
    parsers = {str(method): pipeline.steps.parser for method, pipeline in pipelines.items()}
    line_labels = line_label_accuracy(job.input.line_labels, job.params.tuned, parsers)
    keep_groups(
        job,
        writer.write("comparison", marked_as_run_here(comparison), findings=findings),
        writer.write("causes", {"causes": causes}, {"causes_plot": figures.causes_plot(causes)}),
        _write_examples(job, layouts, pipelines[Method.PUBLISHED], films),
        writer.write(
            "sanity_checks",
            {"sanity_checks": summarise_checks(checks), "sanity_checks_by_script": checks},
        ),
        writer.write(
            "screenplay_tables",
            beside,
            {"decades": figures.decades_plot(thesis["failures_by_decade"])},
        ),
        writer.write("line_labels", marked_as_run_here({"line_labels": line_labels})),
        writer.write("passages", passage_accuracy(load_frame(*job.input.signals))),
    )


def _write_lines(job: Job) -> dict[str, ScriptLines]:
    """Write them a script at a time. Only the layouts of the examples keep their lines."""
    examples, layouts = set(job.params.examples.values()), {}
    mark = {"demonstration": DEMONSTRATION} if job.params.sample else {}

    def rows() -> Iterator[tuple]:
        for layout in load_objects(ScriptLines, *job.input.layouts):
            bare = replace(layout, numbers=[], indents=[], texts=[], best="", published="")
            layouts[layout.work] = layout if layout.work in examples else bare
            own = layout.for_a_spreadsheet().rows()
            yield from ((*row, *mark.values()) for row in own) if mark else own

    write_guarded_table(Path(job.output.lines), [*LINE_COLUMNS, *mark], rows())
    return layouts


def _comparison(job: Job, films: Mapping[str, Film]) -> dict[str, Table]:
    return comparison_tables(
        rated=with_ratings(load_frame(*job.input.signals), films),
        verdicts={
            method: load_results(job.input[method]).to_frame() for method in ("best", "published")
        },
        peers={name: read_peer(path) for name, path in job.params.peers.items()},
        settings=job.config.evaluation,
    )


def _thesis_tables(job: Job, films: Mapping[str, Film], checks: pd.DataFrame) -> dict[str, Table]:
    settings, population = job.config.evaluation, list(films.values())
    if job.input.population:
        population = list(read_population(Path(job.input.population[0]), settings))
    rated = with_ratings(load_frame(*job.input.measures).merge(checks, on="work"), films)
    tables = screenplay_tables(rated, settings)
    variants = load_frame(*job.input.variants)
    return tables | {
        "causes": causes_table(rated, variants, tables["t3_scores"], settings),
        "failures_by_decade": failures_by_decade(population, settings),
    }


def _write_examples(
    job: Job, layouts: Mapping[str, ScriptLines], pipeline: Pipeline, films: Mapping[str, Film]
) -> Group:
    of = {key: layouts[work] for key, work in job.params.examples.items()}
    scene = scene_excerpt(of["excerpt_of"], job.params.excerpt_line)
    role = role_excerpt(of["role_excerpt_of"], job.params.role_excerpt_line)
    work = read_or_report(
        Path(job.input.network_of), lambda path: pipeline.read(path, Kind.SCREENPLAY)
    )
    drawn = {
        "excerpt": figures.excerpt_plot(scene, of["excerpt_of"].work, films),
        "indentation": figures.indentation_plot(of["indentation_of"], films),
        "role_excerpt": figures.excerpt_plot(role, of["role_excerpt_of"].work, films),
        "network": figures.network_plot(work, films),
    }
    excerpts = pd.concat([scene.assign(figure="Figure 3.1"), role.assign(figure="Figure 3.4")])
    return writer_of(job).write("screenplay_examples", {"excerpts": excerpts}, drawn)
