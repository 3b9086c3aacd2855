"""The thesis's tables of novels, and the training and the accuracy of the model of speakers."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from speakingparts.files.folders import read_or_report
from speakingparts.files.store import load_frame, load_readable, save_frame
from speakingparts.model import Kind, Method
from speakingparts.model.tables import Table
from speakingparts.report.groups import Group
from speakingparts.report.papers import beside_papers, marked_as_run_here
from speakingparts.study.jobs import Job
from speakingparts.study.novels.accuracy import GoldTexts, measure_characters, measure_speakers
from speakingparts.study.novels.tables import (
    by_method,
    corpus_table,
    novel_findings,
    novel_tables,
    read_expected,
)
from speakingparts.study.novels.traces import (
    Trace,
    TracedPatterns,
    alias_edges,
    alias_plot,
    quotation_tables,
    quotations_of,
)
from speakingparts.study.speakers.tables import SpeakerStudy, speaker_tables
from speakingparts.study.stages.inputs import load_results, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def evaluate_novels(job: Job) -> None:
    """Write the thesis's tables of novels. Our speakers come from `evaluate_speakers`."""
    expected, reproduces = read_expected(*job.input.expected), job.params.reproduces
    published = pipeline_of(job, Method.PUBLISHED)
    patterns = TracedPatterns(job.config.novels, job.config.cache)
    traced = GoldTexts(published.with_steps(attribution=patterns))
    read = {
        "best": GoldTexts(pipeline_of(job, Method.BEST)),
        "published": GoldTexts(published) if "attribution" in published.swaps else traced,
    }
    speakers = {
        "best": load_frame(job.input.best_speakers).set_index("work").to_dict("index"),
        "published": measure_speakers(job.params.gold_speakers, read["published"]),
    }
    tables: dict[str, dict[str, Table]] = {}
    for method, accuracy in speakers.items():
        stored = load_readable(job.input[f"{method}_works"], job.input[f"{method}_turns"])
        works = {work.name: work for work in stored}
        characters = measure_characters(works, job.params.gold_characters, read[method])
        scores = load_results(job.input[method]).to_frame()
        tables[method] = novel_tables(scores, expected, characters, accuracy)
        tables[method]["corpus"] = corpus_table(scores, works, expected)
    joined, findings = by_method(tables), novel_findings(tables, reproduces)
    titles = {label.work: label.title for label in expected}
    keep_groups(
        job,
        writer_of(job).write("novel_tables", beside_papers(joined, reproduces), findings=findings),
        _write_examples(job, traced, patterns.traces, titles),
    )


def _write_examples(
    job: Job, read: GoldTexts, traces: Mapping[str, Trace], titles: Mapping[str, str]
) -> Group:
    """Show the workings on the texts whose speakers are labelled, or else on the first work."""
    quotations, shown = {}, {}
    for name, file in job.params.gold_speakers.items():
        gold, work = read(file)
        if work and gold.text:
            title = titles.get(name, name)
            shown[title] = traces[gold.text]
            quotations[title] = quotations_of(shown[title], work.turns, gold.quotations)
    if not shown:
        before = len(traces)
        example = read_or_report(
            Path(job.input.example), partial(read.pipeline.parse, kind=Kind.NOVEL)
        )
        title = titles.get(example.name, example.name)
        for trace in list(traces.values())[before:]:  # none, if it is unreadable
            shown[title], quotations[title] = trace, quotations_of(trace)
    first = next(iter(shown), title)
    edges = alias_edges(first, shown.get(first))
    tables = beside_papers(quotation_tables(quotations), job.params.reproduces)
    return writer_of(job).write(
        "novel_examples", {**tables, "alias_edges": edges}, {"alias_graph": alias_plot(edges)}
    )


def train_speakers(job: Job) -> None:
    """Fit the model of speakers to all labelled texts."""
    speaker_study(job).train().save(job.output.model)


def speaker_study(job: Job) -> SpeakerStudy:
    """Return the job's labelled corpora, with how to read and split them."""
    return SpeakerStudy(
        pdnc=job.input.pdnc,
        litbank=job.input.litbank,
        wild=job.input.wild,
        reading=job.config.novels,
        evaluation=job.config.evaluation,
        cache=job.config.cache,
        workers=job.threads,
    )


def evaluate_speakers(job: Job) -> None:
    """Measure how often the speaker is right, by models that have not seen the novel."""
    marks, on_gold = speaker_study(job).cross_validate(job.params.gold)
    tables = marked_as_run_here(speaker_tables(marks, job.params.peers))
    keep_groups(job, writer_of(job).write("speakers", tables))
    save_frame(on_gold, job.output.gold)
