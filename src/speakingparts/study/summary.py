"""The sections of a study's report."""

from collections.abc import Iterator
from typing import Any

from speakingparts.model import Kind, Method
from speakingparts.study.plan import Plan, PresentCorpus

_GROUPS = {
    Kind.SCREENPLAY: (
        "screenplay_examples",
        "sanity_checks",
        "screenplay_tables",
        "comparison",
        "line_labels",
    ),
    Kind.NOVEL: ("novel_tables", "speakers"),
}


def sections(plan: Plan) -> list[dict[str, Any]]:
    """Describe each section in plain values, real corpora first. See `report.page.Section`."""
    corpora = sorted(plan.corpora.values(), key=lambda corpus: corpus.config.sample)
    return [section for corpus in corpora for section in _sections_of(corpus, plan)]


def _sections_of(corpus: PresentCorpus, plan: Plan) -> Iterator[dict[str, Any]]:
    config = corpus.config
    title, missing = config.title or config.name, corpus.missing()
    if config.kind is not Kind.TRANSCRIPT and not config.sample:
        missing += plan.missing_name_tables
    shared = {
        "reproduces": config.reproduces,
        "demonstration": config.sample,
        "notes": [f"This ran without {', '.join(missing)}."] if missing else [],
    }
    if config.kind is Kind.TRANSCRIPT:
        for folder in plan.models:
            groups = [["voices", f"results/voices/{config.name}/{folder}", ""]]
            yield {"title": f"Voices: {title} ({folder})", "groups": groups, **shared}
    else:
        folder = f"results/bechdel/{config.name}"
        groups = [[group, folder, ""] for group in _GROUPS[config.kind]]
        groups += [["verdicts", f"{folder}/{method}", f", {method}"] for method in Method]
        yield {"title": f"Bechdel test: {title}", "groups": groups, **shared}
