"""The setting in which each job of the workflow runs."""

import logging
import os
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from speakingparts.errors import SpeakingPartsError
from speakingparts.files.text import printable
from speakingparts.machine import available_cores

_THREAD_VARIABLES = [f"{pool}_NUM_THREADS" for pool in ("OMP", "OPENBLAS", "MKL", "RAYON")]


@contextmanager
def job(log: str, threads: int, downloads: bool = False) -> Iterator[None]:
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
