"""One function over many files or works, so that whatever goes wrong with one costs no other."""

import logging
import signal
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from speakingparts.errors import SpeakingPartsError
from speakingparts.machine import progress
from speakingparts.workers import Death, in_workers

Item = TypeVar("Item")
T = TypeVar("T")
# Below this many bytes, a second worker costs more than it saves.
_LEAST_BYTES_TO_SHARE = 2_000_000
_LONGEST_MESSAGE = 200
_DIED, _TRIPPED = "The process that worked on it died", "It trips a bug in the program"


@dataclass(frozen=True)
class _Fault:
    """An exception that was not meant, as text, since not every one can leave its process."""

    summary: str
    details: str


def map_files(
    function: Callable[[Path], T],
    files: Sequence[Path],
    doing: str,
    lost: Callable[[Path, str], T],
    workers: int = 0,
) -> list[T]:
    """Do as `map_apart` does, with no more workers than the files are worth."""
    if workers > 1 and sum(file.stat().st_size for file in files) < _LEAST_BYTES_TO_SHARE:
        workers = 1
    return map_apart(function, files, doing, lost, workers)


def map_apart(
    function: Callable[[Item], T],
    items: Sequence[Item],
    doing: str,
    lost: Callable[[Item, str], T],
    workers: int = 0,
) -> list[T]:
    """Return the function's value for each item, in their order.

    Our own errors are raised: they are about something that all items need, such as a table.

    Args:
        function: Off Linux, workers need one that can be pickled, or else none is started.
        items: Files or works.
        doing: The name of the progress bar.
        lost: Gives the value for an item that trips a bug or ends its worker, from the reason.
        workers: With none, all is done in this process, which a crash then ends.
    """
    outcomes: Any = in_workers(partial(_attempt, function, items), len(items), workers)
    values = {}
    with closing(outcomes):
        shown = progress(outcomes, doing, "works", len(items)) if len(items) > 1 else outcomes
        for number, outcome in shown:
            if isinstance(outcome, SpeakingPartsError):
                raise outcome
            if isinstance(outcome, _Fault | Death):
                outcome = lost(items[number], _reason(outcome))
            values[number] = outcome
    return [values[number] for number in range(len(items))]


def is_from_a_crash(reason: str) -> bool:
    """Tell a reason that `lost` was given from one for which a file was refused."""
    return reason.startswith((_DIED, _TRIPPED))


def _attempt(function: Callable[[Item], Any], items: Sequence[Item], number: int) -> Any:
    try:
        return function(items[number])
    except SpeakingPartsError as error:
        return error
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        message = " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST_MESSAGE]
        summary = f"{message}, at {Path(place.filename).name}:{place.lineno}"
        return _Fault(summary.encode(errors="replace").decode(), traceback.format_exc())


def _reason(failure: _Fault | Death) -> str:
    if isinstance(failure, Death):
        guess = ", perhaps for lack of memory" if failure.exit_code == -signal.SIGKILL else ""
        return f"{_DIED} ({failure}){guess}. Try it alone, and report it if it dies again."
    logging.getLogger(__name__).debug(failure.details)
    return f"{_TRIPPED} ({failure.summary}). Please report it, with the file."
