"""The sections of a study's report, and what the report says about the study."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from speakingparts.model import Kind, Method
from speakingparts.settings import Settings
from speakingparts.study.corpora import PresentCorpus, Subject
from speakingparts.study.plan import Plan
from speakingparts.study.results_folder import shown

# What the rules that evaluate a kind of text write, rule by rule.
_EVALUATIONS: dict[str, list[tuple[str, ...]]] = {
    Kind.SCREENPLAY: [
        ("confusion", "screenplay_tables"),
        ("comparison", "causes", "screenplay_network", "passages"),
        ("screenplay_examples", "sanity_checks", "line_labels"),
    ],
    Kind.NOVEL: [("novel_tables", "novel_examples"), ("speakers",)],
}


class PlannedSection(Settings):
    """A section of the report before its results exist. `report.site.Section` has the rest.

    Attributes:
        topic: What its heading starts with.
        work: The one work that it is about, whose title goes in the heading.
        outputs: What `results_folder.shown` gives for each job that feeds it.
        results: The files of its works' results.
        tables: The user's tables that give the titles of works.
    """

    name: str
    topic: str
    title: str
    outputs: list[dict[str, Any]]
    work: str = ""
    results: list[str] = Field(default_factory=list)
    tables: list[str] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    reproduces: str | None = None
    demonstration: bool = False

    @property
    def files(self) -> list[str]:
        written = [file for job in self.outputs for file in (*job["files"], job["groups"])]
        return [*written, *self.results]

    def with_prefix(self, prefix: str) -> "PlannedSection":
        """Return it as it is where an importing Snakefile has moved `results`."""
        outputs = [
            {"files": [prefix + file for file in job["files"]], "groups": prefix + job["groups"]}
            for job in self.outputs
        ]
        results = [prefix + file for file in self.results]
        return self.model_copy(update={"outputs": outputs, "results": results})


def sections(plan: Plan) -> list[PlannedSection]:
    """Describe each section. The papers' corpora come first, and the sample last."""
    found = [_bechdel(corpus, plan) for corpus in plan.corpora.values()]
    found += [section for subject in plan.subjects.values() for section in _voices(subject, plan)]
    found += [section for corpus in plan.corpora.values() for section in _groups(corpus, plan)]
    if len(plan.main_corpora) > 1:
        corpora = PlannedSection(
            name="corpora",
            topic="",
            title="The corpora compared",
            outputs=[shown("results/bechdel", "measures")],
            demonstration=plan.main_corpora[0].config.sample,
        )
        found.insert(0, corpora)
    if plan.subjects and plan.models:
        series = [plan.subjects[name] for name in plan.main_series]
        claims = PlannedSection(
            name="claims",
            topic="Voices: ",
            title="do the paper's claims hold?",
            outputs=[shown("results/voices", "claims")],
            demonstration=all(subject.sample for subject in series),
        )
        found.append(claims)
    of_the_papers = {one.name for one in found if one.reproduces}
    of_the_papers |= {"claims"} if any(one.reproduces for one in plan.subjects.values()) else set()
    found.sort(key=lambda section: (section.demonstration, section.name not in of_the_papers))
    if plan.subjects and len(plan.models) > 1:
        outputs = [shown("results/voices", "models")]
        found.append(
            PlannedSection(
                name="models", topic="", title="Embedding models compared", outputs=outputs
            )
        )
    return found


def description(plan: Plan) -> dict[str, Any]:
    """Return the config, and the corpora that were used, for the run's provenance."""
    corpora = [
        {"title": corpus.title, "files": len(corpus.files), "without": _missing(corpus, plan)}
        for corpus in plan.corpora.values()
    ]
    return {"corpora": corpora, "config": plan.config.model_dump(mode="json")}


def _voices(subject: Subject, plan: Plan) -> Iterator[PlannedSection]:
    corpus = plan.corpora[subject.corpus]
    notes = plan.config.pipelines.notes(subject.method)
    if corpus.config.kind == Kind.NOVEL:
        notes.append("A novel's speakers are estimated, and some are wrong.")
    for model in plan.models:
        folder = f"results/voices/{subject.name}/{model}"
        yield PlannedSection(
            name=f"voices-{subject.name}-{model}".lower(),
            topic="Voices: ",
            title=f"{corpus.title}, with {model}",
            work=subject.work,
            outputs=[
                shown(folder, "voices", "references"),
                *(shown(folder, group) for group in ("pca", "regressions", "annex", "judges")),
            ],
            tables=corpus.table,
            notes=notes,
            reproduces=subject.reproduces,
            demonstration=subject.sample,
        )


def _groups(corpus: PresentCorpus, plan: Plan) -> Iterator[PlannedSection]:
    config = corpus.config
    for model in plan.models if config.has_voices_of_groups else ():
        yield PlannedSection(
            name=f"groups-{config.name}-{model}".lower(),
            topic="Voices of groups: ",
            title=f"{corpus.title}, with {model}",
            outputs=[shown(f"results/voices/{config.name}/{model}", "group_voices")],
            notes=plan.config.pipelines.notes(Method.BEST),
            demonstration=config.sample,
        )


def _bechdel(corpus: PresentCorpus, plan: Plan) -> PlannedSection:
    config, folder = corpus.config, f"results/bechdel/{corpus.config.name}"
    is_series = config.kind == Kind.TRANSCRIPT
    methods = [Method.BEST] if is_series else [Method.BEST, Method.PUBLISHED]
    notes = plan.config.pipelines.notes(*methods)
    if missing := _missing(corpus, plan):
        notes.append(f"This ran without {', '.join(missing)}.")
    return PlannedSection(
        name=f"bechdel-{config.name}",
        topic="Bechdel test: ",
        title=corpus.title,
        outputs=[
            shown(f"{folder}/best", "measures", "pass_rates", "speech", "scenes"),
            *([shown(f"{folder}/best", "episodes", "series")] if corpus.is_a_series else ()),
            *(shown(folder, *groups) for groups in _EVALUATIONS.get(config.kind, ())),
            *([shown(folder, "second_reader")] if _scores_second_reader(corpus, plan) else []),
            *(shown(f"{folder}/{method}", "verdicts", "blind_check") for method in methods),
            *(shown(f"{folder}/{method}", "gender_table") for method in methods),
        ],
        results=corpus.stage_files("results", Method.BEST),
        tables=corpus.table,
        notes=notes,
        reproduces=None if is_series else getattr(config, "reproduces", None),
        demonstration=config.sample,
    )


def _scores_second_reader(corpus: PresentCorpus, plan: Plan) -> bool:
    reader = plan.config.second_reader
    if reader is None or reader.scored_passages == 0:
        return False
    return corpus.config.name in plan.read_twice and bool(corpus.optional("passages"))


def _missing(corpus: PresentCorpus, plan: Plan) -> list[str]:
    return corpus.missing() + ([] if corpus.config.sample else plan.missing_name_tables)
