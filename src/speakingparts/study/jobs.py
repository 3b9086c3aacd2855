"""The setting in which each job of the workflow runs."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from speakingparts.errors import SpeakingPartsError

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


@contextmanager
def job(log: str, threads: int) -> Iterator[None]:
    """Log to a file, keep to the cores that are really there, and end quietly on bad input."""
    from threadpoolctl import threadpool_limits

    logging.basicConfig(
        filename=log, filemode="w", format="%(asctime)s %(message)s", encoding="utf-8"
    )
    logging.captureWarnings(capture=True)
    threads = min(threads, available_cores())
    os.environ.update(
        dict.fromkeys(_THREAD_VARIABLES, str(threads))
    )  # for libraries not yet loaded
    try:
        with threadpool_limits(threads):
            yield
    except SpeakingPartsError as error:
        logging.error("%s", error)
        sys.exit(f"Error: {error}")
    except Exception:
        logging.exception("The job failed.")
        raise


def available_cores() -> int:
    """Count the cores that this process may use; `--cores 8` can promise more."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
