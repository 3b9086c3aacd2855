"""Files in groups, because a job per file would be slow and a single job could not spread."""

from collections.abc import Iterable
from pathlib import Path

from speakingparts.batch import is_from_a_crash
from speakingparts.errors import SpeakingPartsError
from speakingparts.model import Unreadable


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


def share_of(count: int, shard: int, shards: int) -> slice:
    """Return one of `shards` even stretches of a list.

    >>> [share_of(5, shard, 2) for shard in (0, 1)]
    [slice(0, 2, None), slice(2, 5, None)]
    """
    return slice(count * shard // shards, count * (shard + 1) // shards)
