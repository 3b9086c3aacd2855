"""A job of the workflow, and the setting in which it runs."""

import logging
import os
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from speakingparts.config.schema import Config
from speakingparts.errors import SpeakingPartsError
from speakingparts.files.text import printable
from speakingparts.machine import available_cores
from speakingparts.study.safeguards import forget_outputs, record_outputs

_THREAD_VARIABLES = [f"{pool}_NUM_THREADS" for pool in ("OMP", "OPENBLAS", "MKL", "RAYON")]


@dataclass
class Job:
    """What a rule gives its stage. The first four are Snakemake's lists, with their names.

    A stage adds to `also_wrote` the files that are no output of its rule.
    """

    input: Any
    output: Any
    params: Any
    wildcards: Any
    threads: int
    log: str
    also_wrote: list[Path] = field(default_factory=list)

    @cached_property
    def config(self) -> Config:
        """The sections that the rule passes. All others are at their defaults."""
        return Config.model_validate(self.params.config)


def run_stage(job: Job) -> None:
    """Call `run` of the job's stage, and record what it wrote."""
    name = Path(job.log).relative_to("results/logs").with_suffix("").as_posix()
    with _setting(job.log, job.threads, job.params.get("downloads", False)):
        forget_outputs(name)
        import_module(f"speakingparts.study.stages.{job.params.stage}").run(job)
        record_outputs(name, [*map(Path, job.output), *job.also_wrote])


@contextmanager
def _setting(log: str, threads: int, downloads: bool) -> Iterator[None]:
    """Log to a file, keep to the cores that are really there, and end quietly on bad input.

    Our own warnings also go to the terminal. The log ends with the time and memory used.
    """
    from threadpoolctl import threadpool_limits

    logging.basicConfig(
        filename=log, filemode="w", format="%(asctime)s %(message)s", encoding="utf-8"
    )
    logging.captureWarnings(capture=True)
    logging.raiseExceptions = False  # on a full disk, the job's own error says so
    aloud = logging.StreamHandler()
    aloud.format = lambda record: printable(record.getMessage())  # type: ignore[method-assign]
    logging.getLogger("speakingparts").addHandler(aloud)
    threads, started = min(threads, available_cores()), time.monotonic()
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, str(threads)))  # for what is not yet loaded
    if "SLURM_JOB_ID" in os.environ and not downloads:
        _keep_off_the_hub()
    try:
        with threadpool_limits(threads):
            yield
    except SpeakingPartsError as error:
        logging.error("%s", error)
        sys.exit(printable(f"Error: {error}"))
    except Exception:
        logging.exception("The job failed.")
        raise
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    figures = time.monotonic() - started, usage.ru_utime + usage.ru_stime, megabytes
    logging.warning("Done in %.1f s, with %.1f s of processor time and %.0f MB.", *figures)


def _keep_off_the_hub() -> None:
    os.environ["HF_HUB_OFFLINE"] = "1"
    if constants := sys.modules.get("huggingface_hub.constants"):
        constants.HF_HUB_OFFLINE = True  # type: ignore[attr-defined]
