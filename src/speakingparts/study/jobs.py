"""A job of the workflow, and the setting in which it runs. Every job pays for what this imports."""

import logging
import os
import resource
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from speakingparts.batch import is_from_a_crash
from speakingparts.errors import SpeakingPartsError
from speakingparts.files.text import printable
from speakingparts.machine import available_cores, collect_garbage_seldom
from speakingparts.model import Unreadable
from speakingparts.study.given import real_path
from speakingparts.study.results_folder import forget_outputs, record_outputs
from speakingparts.workers import end_with_parent

if TYPE_CHECKING:
    from speakingparts.config.schema import Config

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
    def config(self) -> "Config":
        """The sections that the rule passes. All others are at their defaults."""
        from speakingparts.config.schema import Config

        return Config.model_validate(self.params.config)

    def optional(self, name: str) -> str | None:
        """Return the file of an input that may have none."""
        return next(iter(self.input.get(name) or ()), None)

    @property
    def results(self) -> Path:
        """The folder `results`, to which an importing Snakefile may have given a prefix."""
        return Path(self.log.rpartition("results/logs/")[0], "results")


def run_stage(job: Job) -> None:
    """Call the job's stage, and record what it wrote. The process is the job's alone."""
    end_with_parent(os.getppid())  # or it would write on beside the run that follows a killed one
    collect_garbage_seldom()
    _restore_paths(job.input)
    name = Path(job.log).relative_to(job.results / "logs").with_suffix("").as_posix()
    with _setting(job.log, job.threads, job.params.get("downloads", False)):
        forget_outputs(job.results, name)
        module, function = job.params.stage.split(".")
        getattr(import_module(f"speakingparts.study.stages.{module}"), function)(job)
        record_outputs(job.results, name, [*map(Path, job.output), *job.also_wrote])


def _restore_paths(inputs: Any) -> None:
    for name, paths in list(inputs.items()):
        restored = real_path(paths) if isinstance(paths, str) else list(map(real_path, paths))
        setattr(inputs, name, restored)
    inputs[:] = map(real_path, inputs)


@contextmanager
def _setting(log: str, threads: int, downloads: bool) -> Iterator[None]:
    """Log to a file, keep to the cores that are really there, and end quietly on bad input.

    Our own warnings also go to the terminal. The log ends with the time and memory used.
    """
    logging.basicConfig(
        filename=log, filemode="w", format="%(asctime)s %(message)s", encoding="utf-8"
    )
    logging.captureWarnings(capture=True)
    logging.raiseExceptions = False  # on a full disk, the job's own error says so
    aloud = logging.StreamHandler()
    aloud.format = lambda record: printable(record.getMessage())  # type: ignore[method-assign]
    logging.getLogger("speakingparts").addHandler(aloud)
    started = time.monotonic()
    _limit_threads(threads)
    if "SLURM_JOB_ID" in os.environ and not downloads:
        os.environ["HF_HUB_OFFLINE"] = "1"
    try:
        yield
    except SpeakingPartsError as error:
        logging.error("%s", error)
        sys.exit(printable(f"Error: {error}"))
    except Exception:
        logging.exception("The job failed.")
        raise
    usages = list(map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    peak = max(usage.ru_maxrss for usage in usages)
    figures = (
        time.monotonic() - started,
        seconds,
        peak / (2**20 if sys.platform == "darwin" else 2**10),
    )
    logging.warning("Done in %.1f s, with %.1f s of processor time and %.0f MB.", *figures)


def _limit_threads(threads: int) -> None:
    if threads > 1:
        from threadpoolctl import threadpool_limits

        threads = min(threads, available_cores())
        threadpool_limits(threads)  # counting the cores has loaded NumPy
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, str(threads)))


def fail_if_crashed(unreadable: Iterable[Unreadable], shards: Iterable[str]) -> None:
    """For a job that is left with no work: fail if a crash is to blame.

    All tables of the shards are discarded, as the next run would otherwise take them as done.
    """
    if lost := [file for file in unreadable if is_from_a_crash(file.reason)]:
        for one in map(Path, shards):
            for table in one.parent.glob(f"{one.name.partition('.')[0]}.*"):
                table.unlink(missing_ok=True)
        raise SpeakingPartsError(
            f"No work is left, as {len(lost)} crashed. The next run tries them again. "
            f"The first is {lost[0].name}: {lost[0].reason}"
        )
