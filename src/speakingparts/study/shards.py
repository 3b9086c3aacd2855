"""Files in groups, because a job per file would be slow and a single job could not spread."""

import math
import os
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path


def shard(files: Sequence[Path], megabytes: int) -> dict[str, list[Path]]:
    """Group files by a hash of their name, so that a new or edited file dirties one shard.

    The number of shards is the nearest power of two, which changes only when the corpus doubles.
    """
    size = megabytes_of(files) / megabytes
    count = 2 ** round(math.log2(max(size, 1)))
    shards = defaultdict(list)
    for file in files:
        shards[f"{zlib.crc32(os.fsencode(file.stem)) % count:03}"].append(file)
    return dict(sorted(shards.items()))


def megabytes_of(files: Iterable[Path | str]) -> float:
    """Return the size of those of the files that are there already."""
    size = 0
    for file in files:
        with suppress(FileNotFoundError):
            size += Path(file).stat().st_size
    return size / 2**20


def share_of(count: int, shard: int, shards: int) -> slice:
    """Return one of `shards` even stretches of a list.

    >>> [share_of(5, shard, 2) for shard in (0, 1)]
    [slice(0, 2, None), slice(2, 5, None)]
    """
    return slice(count * shard // shards, count * (shard + 1) // shards)
