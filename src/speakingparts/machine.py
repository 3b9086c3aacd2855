"""The cores that a process really has, its cache, its garbage collection, and progress bars."""

import atexit
import gc
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")
_SECONDS_BEFORE_A_BAR = 1
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def collect_garbage_seldom() -> None:
    """For a command or a job. Works are many small objects, and hardly any is in a cycle."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # spares the last collection, of what is about to go anyway


def available_cores() -> int:
    """Count the cores within the affinity and a container's quota; `--cores` can promise more."""
    from joblib import cpu_count

    return cpu_count()


def available_threads() -> int:
    """The same, or fewer if a job or the user has set `OMP_NUM_THREADS`."""
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return min(available_cores(), int(allowed) or 1) if allowed.isdigit() else available_cores()


def user_cache() -> Path:
    """The folder for what is kept outside a study. It is the same on Linux and macOS."""
    from platformdirs.unix import Unix

    return Unix("speakingparts").user_cache_path


def progress(
    items: Iterable[T] | None, doing: str, unit: str, total: float | None = None
) -> "tqdm[T]":
    """Show a bar on a terminal once work proves slow. Pipes and logs get nothing."""
    from tqdm import tqdm

    return tqdm(
        items, doing, total, leave=False, unit=f" {unit}", disable=None, delay=_SECONDS_BEFORE_A_BAR
    )
