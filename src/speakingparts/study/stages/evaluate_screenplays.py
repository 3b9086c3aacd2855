"""Measures, results and ratings to the tables and figures of screenplays."""

from collections.abc import Mapping
from pathlib import Path

from speakingparts.characters.casts.facts import Film
from speakingparts.files.folders import read_or_report
from speakingparts.files.store import load_frame
from speakingparts.model import Kind, Method
from speakingparts.model.tables import Table
from speakingparts.pipeline import Pipeline
from speakingparts.report.groups import Group, GroupWriter
from speakingparts.report.papers import beside_papers
from speakingparts.study.jobs import Job
from speakingparts.study.screenplays.comparison import comparison_tables, read_peer
from speakingparts.study.screenplays.decades import failures_by_decade, read_population
from speakingparts.study.screenplays.figures import decades_plot, indentation_plot, network_plot
from speakingparts.study.screenplays.layouts import summarise_checks
from speakingparts.study.screenplays.line_labels import line_label_accuracy
from speakingparts.study.screenplays.p_pass_training import with_ratings
from speakingparts.study.screenplays.tables import screenplay_findings, screenplay_tables
from speakingparts.study.stages.inputs import load_records, load_results, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the five groups."""
    writer, reproduces = writer_of(job), job.params.reproduces
    films = {work: record.film for work, record in load_records(*job.input.films).items()}
    pipelines = {method: pipeline_of(job, method) for method in Method}
    comparison, thesis = _comparison(job, films), _thesis_tables(job, films)
    checks = load_frame(*job.input.checks).sort_values("work")
    parsers = {str(method): pipeline.steps.parser for method, pipeline in pipelines.items()}
    line_labels = line_label_accuracy(job.input.line_labels, job.params.tuned, parsers)
    keep_groups(
        job,
        writer.write(
            "comparison", comparison, findings=screenplay_findings(comparison | thesis, reproduces)
        ),
        _write_examples(job, writer, pipelines[Method.PUBLISHED], films),
        writer.write(
            "sanity_checks",
            {"sanity_checks": summarise_checks(checks), "sanity_checks_by_script": checks},
        ),
        writer.write(
            "screenplay_tables",
            beside_papers(thesis, reproduces),
            {"decades": decades_plot(thesis["failures_by_decade"])},
        ),
        writer.write("line_labels", {"line_labels": line_labels}),
    )


def _comparison(job: Job, films: Mapping[str, Film]) -> dict[str, Table]:
    return comparison_tables(
        rated=with_ratings(load_frame(*job.input.signals), films),
        verdicts={
            method: load_results(job.input[method]).to_frame() for method in ("best", "published")
        },
        peers={name: read_peer(path) for name, path in job.params.peers.items()},
        settings=job.config.evaluation,
    )


def _thesis_tables(job: Job, films: Mapping[str, Film]) -> dict[str, Table]:
    settings, population = job.config.evaluation, list(films.values())
    if job.input.population:
        population = list(read_population(Path(job.input.population[0]), settings))
    return {
        **screenplay_tables(load_frame(*job.input.measures), films, settings),
        "failures_by_decade": failures_by_decade(population, settings),
    }


def _write_examples(
    job: Job, writer: GroupWriter, pipeline: Pipeline, films: Mapping[str, Film]
) -> Group:
    script = Path(job.input.indentation_of)
    work = read_or_report(
        Path(job.input.network_of), lambda path: pipeline.read(path, Kind.SCREENPLAY)
    )
    figures = {
        "indentation": indentation_plot(script, job.config.screenplays, films),
        "network": network_plot(work, films),
    }
    return writer.write("screenplay_examples", figures=figures)
