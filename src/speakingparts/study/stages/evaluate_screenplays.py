"""Measures, scores and ratings to the tables that set every system beside the others."""

from pathlib import Path

from speakingparts.files.folders import read_or_report
from speakingparts.files.store import load_frame
from speakingparts.model import Kind, Method
from speakingparts.report.papers import beside_papers
from speakingparts.study.jobs import Job
from speakingparts.study.passages.evaluation import passage_accuracy
from speakingparts.study.screenplays import figures
from speakingparts.study.screenplays.causes import THESIS, causes_table
from speakingparts.study.screenplays.comparison import (
    PassModelInUse,
    comparison_tables,
    read_peer,
    with_scores,
)
from speakingparts.study.screenplays.p_pass_training import with_ratings
from speakingparts.study.screenplays.tables import screenplay_findings
from speakingparts.study.stages.inputs import load_films, load_scores, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Write the groups."""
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
