"""The checked config, and the functions with which rules look things up in it."""

from pathlib import Path

from snakemake.exceptions import WorkflowError

from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Kind, Method
from speakingparts.report.catalogue import files_of
from speakingparts.study.fingerprint import fingerprint
from speakingparts.study.jobs import available_cores
from speakingparts.study.plan import Plan
from speakingparts.study.summary import sections

ROOT = Path(workflow.basedir)
ENVIRONMENT = str(ROOT / "envs/environment.yaml")
SHARD = "results/stages/{corpus}/{method}/{shard}"
BEST_SHARD = "results/stages/{corpus}/best/{shard}"
FILMS = "results/stages/{corpus}/films.csv"
PUBLISHED_SHARD = "results/stages/{corpus}/published/{shard}"
# Two series side by side use the cores better than one at a time does.
EMBEDDING_THREADS = min(max(available_cores() // 2, 1), 4)

try:
    plan = Plan(config, ROOT / "workflow/sample")
except SpeakingPartsError as error:
    raise WorkflowError(str(error)) from None


wildcard_constraints:
    corpus=r"[\w-]+",
    method="|".join(Method),
    model=r"[\w.-]+",
    shard=r"\d+",


onstart:
    for absence in plan.absences:
        logger.warning(absence)


def code(script):
    """Changes when the script, or library code that it reaches, is edited."""
    return fingerprint(ROOT / f"workflow/scripts/{script}.py")


def any_of(*kinds):
    """A wildcard constraint for the corpora of these kinds."""
    return "|".join(plan.of_kind(*kinds)) or "(?!)"


def corpus_key(key):
    return lambda wildcards: getattr(plan.corpora[wildcards.corpus].config, key)


def optional(key):
    return lambda wildcards: plan.corpora[wildcards.corpus].optional(key)


def by_work(key):
    return lambda wildcards: plan.corpora[wildcards.corpus].by_work(key)


def example(key):
    return lambda wildcards: str(plan.corpora[wildcards.corpus].example(key))


def shard_files(wildcards):
    return [str(file) for file in plan.corpora[wildcards.corpus].shards[wildcards.shard]]


def all_shards(pattern):
    return lambda wildcards: expand(pattern, **wildcards, shard=plan.corpora[wildcards.corpus].shards)


def shard_of_example(key, pattern):
    def find(wildcards):
        corpus = plan.corpora[wildcards.corpus]
        shard = next(name for name, files in corpus.shards.items() if corpus.example(key) in files)
        return pattern.format(**wildcards, shard=shard)

    return find


def name_tables(wildcards):
    """The sample does without them, so that its results are the same everywhere."""
    return [] if plan.corpora[wildcards.corpus].config.sample else plan.name_tables


def model_name(wildcards):
    return plan.models[wildcards.model]


def interpretations(wildcards):
    by_model = plan.corpora[wildcards.corpus].config.interpretations
    return sorted(map(list, by_model.get(model_name(wildcards), {}).items()))


def cast_table(wildcards):
    is_films = wildcards.corpus in plan.of_kind(Kind.SCREENPLAY)
    return [f"results/stages/{wildcards.corpus}/cast.csv"] if is_films else []


def film_databases(wildcards):
    sources = plan.config.film_sources
    return [path for path in (sources.imdb_datasets, sources.cinemagoer) if path]


def film_sources(wildcards):
    """The sample's films are invented, so there is nothing to look up."""
    return {} if plan.corpora[wildcards.corpus].config.sample else plan.settings("film_sources")


def work_names(wildcards):
    return [file.stem for file in plan.corpora[wildcards.corpus].files]


def trained_model(path):
    return lambda wildcards: [path] if path and wildcards.method == Method.BEST else []


def report_files(wildcards):
    groups = (group for section in sections(plan) for group in section["groups"])
    return [file for name, folder, _ in groups for file in files_of(name, folder)]
