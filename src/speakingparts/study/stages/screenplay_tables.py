"""The thesis's tables and figures of screenplays, and every system beside the others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import pandas as pd

from speakingparts.batch import map_apart
from speakingparts.files.folders import read_or_report, work_name
from speakingparts.files.store import load_frame, save_frame
from speakingparts.files.tables import write_guarded_table
from speakingparts.model import Kind, Method
from speakingparts.pipeline import Pipeline
from speakingparts.readers.screenplay.parsers import ByIndentation
from speakingparts.report.groups import DEMONSTRATION, Group
from speakingparts.report.papers import beside_papers, marked_as_run_here
from speakingparts.study.jobs import Job
from speakingparts.study.passages.evaluation import passage_accuracy
from speakingparts.study.screenplays import figures
from speakingparts.study.screenplays.causes import THESIS, causes_table
from speakingparts.study.screenplays.comparison import (
    PassModelInUse,
    comparison_tables,
    confusion_table,
    read_peer,
    with_scores,
)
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
from speakingparts.study.screenplays.p_pass_training import with_ratings
from speakingparts.study.screenplays.tables import (
    failures_by_decade,
    read_population,
    screenplay_findings,
    screenplay_tables,
)
from speakingparts.study.stages.inputs import load_films, load_scores, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def screenplay_labels(job: Job) -> None:
    """List the label of every line, and check those labels (thesis, 3.3)."""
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


def confusion_matrices(job: Job) -> None:
    """Set scores against viewers' ratings, in confusion matrices and the thesis's tables."""
    settings, films, writer = job.config.evaluation, load_films(job.input.films), writer_of(job)
    scores = {method: load_scores(job.input[method]) for method in ("best", "published")}
    both = confusion_table(with_scores(with_ratings(load_frame(*job.input.signals), films), scores))
    population = list(films.values())
    if job.input.population:
        population = list(read_population(Path(job.input.population[0]), settings))
    thesis = screenplay_tables(with_ratings(load_frame(*job.input.measures), films), settings)
    thesis["failures_by_decade"] = failures_by_decade(population, settings)
    chosen = thesis["t3_scores"]
    chosen = chosen[["features"]].reset_index() if isinstance(chosen, pd.DataFrame) else None
    save_frame(pd.DataFrame(chosen, columns=["key", "features"]), job.output.features)
    keep_groups(
        job,
        writer.write(
            "confusion",
            marked_as_run_here({"confusion": both}),
            {"confusion_plot": figures.confusion_plot(both)},
        ),
        writer.write(
            "screenplay_tables",
            beside_papers(thesis, job.params.reproduces),
            {"decades": figures.decades_plot(thesis["failures_by_decade"])},
        ),
    )


def evaluate_screenplays(job: Job) -> None:
    """Set every system beside the others, and look for the causes of the gap to the thesis."""
    writer, reproduces, settings = writer_of(job), job.params.reproduces, job.config.evaluation
    films, signals = load_films(*job.input.films), load_frame(*job.input.signals)
    scores = {method: load_scores(job.input[method]) for method in ("best", "published")}
    comparison = comparison_tables(
        rated=with_scores(with_ratings(signals, films), scores),
        scores=scores,
        peers={name: read_peer(path) for name, path in job.params.peers.items()},
        settings=settings,
        p_pass_in_use=_p_pass_in_use(job),
    )
    measures = load_frame(*job.input.measures).merge(load_frame(job.input.checks), on="work")
    causes = causes_table(
        with_ratings(measures, films),
        load_frame(*job.input.variants),
        load_frame(job.input.features).set_index("key")["features"].get("rbf_svm"),
        settings,
    )
    findings = screenplay_findings(comparison["comparison"], causes, reproduces)
    beside = beside_papers({"causes": causes}, reproduces)
    pipeline = pipeline_of(job, Method.PUBLISHED)
    work = read_or_report(Path(job.input.network_of), lambda f: pipeline.read(f, Kind.SCREENPLAY))
    keep_groups(
        job,
        writer.write("comparison", comparison, findings=findings),
        writer.write("causes", beside, {"causes_plot": figures.causes_plot(beside["causes"])}),
        writer.write("screenplay_network", figures={"network": figures.network_plot(work, films)}),
        writer.write("passages", passage_accuracy(signals)),
    )


def _p_pass_in_use(job: Job) -> PassModelInUse:
    if job.config.p_pass_model or "p_pass" in job.config.pipelines.swaps(Method.BEST):
        return PassModelInUse.OWN
    is_ours = job.params.reproduces == THESIS
    return PassModelInUse.SHIPPED_ON_ITS_OWN_FILMS if is_ours else PassModelInUse.SHIPPED
