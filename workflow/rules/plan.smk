"""The checked config, and the few functions with which rules look things up in it."""

import warnings
from pathlib import Path

from snakemake.exceptions import WorkflowError

from speakingparts.config.schema import CORPORA, IMDB
from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Kind, Method
from speakingparts.report.catalogue import NETWORKS
from speakingparts.study.corpora import megabytes_of
from speakingparts.study.given import GivenFiles
from speakingparts.study.launch import cancel_timers_at_exit, full_config, lock_folder, share_source
from speakingparts.study.plan import Plan
from speakingparts.study.results_folder import DOWNLOADED, FILMS, OPINIONS, SERIES, SHARD
from speakingparts.study.results_folder import figures, for_report, protect_users_files, shown, tables
from speakingparts.study.staleness import fingerprint
from speakingparts.study.summary import description, sections

# The dates of the user's files count for nothing, since `stage` goes by their contents.
# `local` keeps an importing Snakefile's prefix off them.
given = GivenFiles(flag=lambda path: ancient(local(path)))
named = given.names

try:
    config = full_config(ROOT / "config.yaml", overrides=config)
    plan = Plan(config, ROOT / "workflow/sample", given)
except SpeakingPartsError as error:
    raise WorkflowError(str(error)) from None

share_source()
cancel_timers_at_exit()
# For `contents` below, Snakemake tries a cluster's default resources too early, and warns of it.
warnings.filterwarnings("ignore", "coroutine .* was never awaited", module="snakemake")


# profiles/default says how many this machine has.
resource_scopes:
    processors="local",


wildcard_constraints:
    corpus=r"[\w-]+",
    method="|".join(Method),
    model=r"[\w.-]+",
    shard=r"\d+",
    shards=r"\d+",


def start(prefix=""):
    """Stop if the run could lose a user's edit. An importing Snakefile calls this in `onstart`."""
    try:
        lock_folder()
        kept = protect_users_files(Path(prefix, "results"), Path(plan.config.judges.answers_dir))
    except SpeakingPartsError as error:
        raise WorkflowError(str(error)) from None
    for message in [*plan.absences, *kept]:
        logger.warning(message)


onstart:
    start()


def stage(name, *sections):
    """The parameters that say what a job runs, and that rerun it when that changes.

    A job is given only these sections of the config. `code` is a hash of the code that it reaches,
    and `contents` of those of its inputs that are the user's.
    """

    def settings(wildcards):
        return plan.settings(sections, wildcards)

    def code(wildcards):
        return fingerprint(name, settings(wildcards))

    def contents(wildcards, **job):  # Snakemake would not compare it if `input` were an argument
        return given.digest(job["input"])

    return {"stage": name, "config": settings, "code": code, "contents": contents}


def needs(megabytes=1000, minutes=10, megabytes_per_input_mb=0, minutes_per_input_mb=0):
    """What a job asks a cluster for. It grows with the input, and doubles with each retry."""

    def growing(base, rate):
        def amount(wildcards, input, attempt):
            extra = rate * megabytes_of(input) if rate else 0
            return round((base + extra) * 2 ** (attempt - 1))

        return amount

    return {
        "mem_mb": growing(megabytes, megabytes_per_input_mb),
        "runtime": growing(minutes, minutes_per_input_mb),
        "processors": lambda wildcards, threads: threads,
    }


def one_of(names):
    """A wildcard constraint."""
    return "|".join(names) or "(?!)"


def corpus(look_up):
    """Apply a function to the job's corpus."""
    return lambda wildcards: look_up(plan.corpus_of(wildcards.corpus))


def subject(key):
    """Give an attribute of the job's subject: a series, or one work of `voices_of`."""
    return lambda wildcards: getattr(plan.subjects[wildcards.corpus], key)


def optional(key):
    """Give those files of a corpus's optional key that exist."""
    return corpus(lambda one: one.optional(key))


def series_of(method=None):
    """Give what a corpus's works show of one another, unless the method takes each alone."""
    return lambda wildcards: plan.series(wildcards.corpus, method or wildcards.method)


def all_shards(table, method=None):
    """Give a table of each of the corpus's shards, by the job's method unless one is given."""
    return lambda wildcards: plan.corpora[wildcards.corpus].stage_files(table, method or wildcards.method)


def of_each_model(file, subjects):
    """Give a file of each of these subjects under each model."""
    return expand(file, corpus=subjects, model=plan.models)


def scores_by(method):
    """Give a method's `scores.csv`, as the typed cells that `bechdel_scores` keeps of it."""
    return for_report(f"results/bechdel/{{corpus}}/{method}", "verdicts")


def about_characters(wildcards):
    """Give the inputs that tell who a corpus's characters are."""
    return plan.about_characters(plan.corpus_of(wildcards.corpus))


def planned_sections(wildcards, **job):
    """Describe the report's sections, with the prefix that the job's output has."""
    prefix = job["output"][0].rpartition("results/")[0]
    return [section.with_prefix(prefix).model_dump(mode="json") for section in sections(plan)]


is_sample = corpus(lambda one: one.config.sample)
