"""One function over many files, on several cores where that pays."""

import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from speakingparts.machine import progress

T = TypeVar("T")
# Below this many bytes, starting processes costs more than it saves.
_LEAST_BYTES_TO_SHARE = 2_000_000
# A worker is given the function once, and not with each file, because it holds every cast list.
_function_of_worker: Callable[[Path], Any]


def map_files(
    function: Callable[[Path], T], files: Sequence[Path], doing: str, workers: int = 1
) -> list[T]:
    """Return the function's value for each file, in their order. `doing` names the progress bar."""
    if len(files) == 1:
        return [function(files[0])]
    workers = min(workers, len(files))
    if workers <= 1 or sum(file.stat().st_size for file in files) < _LEAST_BYTES_TO_SHARE:
        return [function(file) for file in progress(files, doing, "works")]
    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(function,)) as pool:
        try:
            return list(progress(pool.map(_call_in_worker, files), doing, "works", len(files)))
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[Path], Any]) -> None:
    global _function_of_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool, without tracebacks
    _function_of_worker = function


def _call_in_worker(file: Path) -> Any:
    return _function_of_worker(file)
