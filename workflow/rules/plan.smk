"""The checked config, and the functions with which rules look things up in it."""

from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.utils import update_config

from speakingparts.errors import SpeakingPartsError
from speakingparts.config.fetching import CORPORA, IMDB
from speakingparts.files.folders import work_name
from speakingparts.model import Kind, Method
from speakingparts.report.catalogue import files_of
from speakingparts.study.fingerprint import fingerprint
from speakingparts.study.launch import clear_dead_locks, share_source, study_config
from speakingparts.study.plan import Plan
from speakingparts.study.summary import description, sections

ROOT = Path(workflow.basedir)
ENVIRONMENT = str(ROOT / "envs/environment.yaml")
SHARD = "results/stages/{corpus}/{method}/{shard}"
BEST_SHARD = "results/stages/{corpus}/best/{shard}"
FILMS = "results/stages/{corpus}/films.csv"
PUBLISHED_SHARD = "results/stages/{corpus}/published/{shard}"

try:
    update_config(config, study_config())
    update_config(config, workflow.config_settings.overwrite_config)
    plan = Plan(config, ROOT / "workflow/sample")
except SpeakingPartsError as error:
    raise WorkflowError(str(error)) from None

share_source()
if workflow.is_main_process:
    clear_dead_locks(Path(".snakemake"))


wildcard_constraints:
    corpus=r"[\w-]+",
    method="|".join(Method),
    model=r"[\w.-]+",
    shard=r"\d+",
    shards=r"\d+",


onstart:
    # Snakemake's limit on jobs a second adds a timer with each job, and every timer schedules
    # again each second. On one machine that costs a sixth of the time and protects nothing.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
    for absence in plan.absences:
        logger.warning(absence)
    for sheet in Path("results/voices").glob("*/quiz.*"):
        from speakingparts.study.judges.sheets import rescue_answers

        if copy := rescue_answers(sheet, Path(plan.config.judges.answers_dir, sheet.parent.name)):
            logger.warning(f"{sheet} has answers in it, so it is kept as {copy}.")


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
    return [work_name(file) for file in plan.corpora[wildcards.corpus].files]


def trained_model(path):
    return lambda wildcards: [path] if path and wildcards.method == Method.BEST else []


def table_of_works(wildcards):
    return plan.corpora[wildcards.corpus].table


def annotator_model(wildcards):
    return [DOWNLOADED.format(model="annotator")] if "annotator" in plan.downloads else []


def download_of(wildcards):
    return list(plan.downloads[wildcards.model])


def report_files(wildcards):
    groups = (group for section in sections(plan) for group in section["groups"])
    evidence = [file for section in sections(plan) for file in section.get("evidence", ())]
    return [file for name, folder, _ in groups for file in files_of(name, folder)] + evidence
