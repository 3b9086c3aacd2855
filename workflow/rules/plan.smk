"""The checked config, and the few functions with which rules look things up in it."""

from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.utils import update_config

from speakingparts.config.fetching import CORPORA, IMDB
from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Kind, Method
from speakingparts.study.fingerprint import fingerprint
from speakingparts.study.launch import clear_dead_locks, share_source, study_config
from speakingparts.study.paths import DOWNLOADED, FILMS, SERIES, SHARD, shown
from speakingparts.study.plan import Plan
from speakingparts.study.safeguards import protect_users_files
from speakingparts.study.summary import description, sections

ROOT = Path(workflow.basedir)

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
    try:
        for message in [*plan.absences, *protect_users_files(plan.config)]:
            logger.warning(message)
    except SpeakingPartsError as error:
        raise WorkflowError(str(error)) from None


def stage(name, *sections):
    """The parameters that say what a job runs, and that rerun it when that changes.

    A job is given only these sections of the config. `code` is a hash of the code that it reaches.
    """

    def settings(wildcards):
        return plan.settings(sections, wildcards)

    def code(wildcards):
        return fingerprint(name, settings(wildcards))

    return {"stage": name, "config": settings, "code": code}


def needs(megabytes=1000, minutes=10, megabytes_per_input_mb=0, minutes_per_input_mb=0):
    """What a job asks a cluster for. It grows with the input, and doubles with each retry."""

    def growing(base, rate):
        def amount(wildcards, input, attempt):
            extra = rate * input.size_mb if rate else 0
            return round((base + extra) * 2 ** (attempt - 1))

        return amount

    return {
        "mem_mb": growing(megabytes, megabytes_per_input_mb),
        "runtime": growing(minutes, minutes_per_input_mb),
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


def all_shards(table, method=None):
    """Give a table of each of the corpus's shards, by the job's method unless one is given."""
    return lambda wildcards: plan.corpora[wildcards.corpus].stage_files(table, method or wildcards.method)


def about_characters(wildcards):
    """Give the inputs that tell who a corpus's characters are."""
    return plan.about_characters(plan.corpus_of(wildcards.corpus))


is_sample = corpus(lambda one: one.config.sample)
