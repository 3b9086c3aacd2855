"""The sections of a study's report, and what the report says about the study."""

from collections.abc import Iterator
from typing import Any

from speakingparts.model import Kind, Method
from speakingparts.study.plan import Plan, PresentCorpus
from speakingparts.study.subjects import Subject

_GROUPS = {
    Kind.SCREENPLAY: (
        "comparison",
        "screenplay_examples",
        "sanity_checks",
        "screenplay_tables",
        "line_labels",
    ),
    Kind.NOVEL: ("novel_tables", "speakers"),
    Kind.TRANSCRIPT: (),
}


def sections(plan: Plan) -> list[dict[str, Any]]:
    """Describe each section in plain values, real corpora first. See `read_section`."""
    found = [section for subject in plan.subjects.values() for section in _voices(subject, plan)]
    found += [_bechdel(corpus, plan) for corpus in plan.corpora.values()]
    found.sort(key=lambda section: (section["demonstration"], not section["reproduces"]))
    if plan.subjects and len(plan.models) > 1:
        groups = [["models", "results/voices", ""]]
        found.append({"name": "models", "title": "Embedding models compared", "groups": groups})
    return found


def description(plan: Plan) -> dict[str, Any]:
    """Return the config, and the corpora that were used, for the run's provenance."""
    corpora = [
        {"title": c.config.title or name, "files": len(c.files), "without": _missing(c, plan)}
        for name, c in plan.corpora.items()
    ]
    return {"corpora": corpora, "config": plan.config.model_dump(mode="json")}


def _voices(subject: Subject, plan: Plan) -> Iterator[dict[str, Any]]:
    corpus = plan.corpora[subject.corpus]
    is_novel = corpus.config.kind is Kind.NOVEL
    for model in plan.models:
        folder = f"results/voices/{subject.name}/{model}"
        yield {
            "name": f"voices-{subject.name}-{model}".lower(),
            "title": f"Voices: {subject.title}, with {model}",
            "groups": [[group, folder, ""] for group in ("voices", "judges", "references")],
            "notes": ["A novel's speakers are estimated, and some are wrong."] * is_novel,
            "reproduces": subject.reproduces,
            "demonstration": subject.sample,
            "work": subject.work,
            "titles": corpus.table,
        }


def _bechdel(corpus: PresentCorpus, plan: Plan) -> dict[str, Any]:
    config, missing = corpus.config, _missing(corpus, plan)
    is_series = config.kind is Kind.TRANSCRIPT
    folder, stages = f"results/bechdel/{config.name}", f"results/stages/{config.name}"
    methods = [Method.BEST] if is_series else [Method.BEST, Method.PUBLISHED]
    summaries = ("episodes" if is_series else "pass_rates", "speech")
    return {
        "name": f"bechdel-{config.name}",
        "title": f"Bechdel test: {config.title or config.name}",
        "groups": [
            *([group, f"{folder}/best", ""] for group in summaries),
            *([group, folder, ""] for group in _GROUPS[config.kind]),
            *(["verdicts", f"{folder}/{method}", f", {method}"] for method in methods),
        ],
        "notes": [f"This ran without {', '.join(missing)}."] if missing else [],
        "reproduces": None if is_series else config.reproduces,
        "demonstration": config.sample,
        "evidence": [f"{stages}/best/{shard}.evidence.parquet" for shard in corpus.shards],
        "titles": corpus.table,
    }


def _missing(corpus: PresentCorpus, plan: Plan) -> list[str]:
    return corpus.missing() + ([] if corpus.config.sample else plan.missing_name_tables)
