"""Counts of first names, kept in the user's cache. Each process would take a second to sum them."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.machine import user_cache

FORMAT_VERSION = 1


class Counts(NamedTuple):
    """Girls and boys by lower-case name, and why any rows of their table were left out."""

    female: dict[str, int]
    male: dict[str, int]
    left_out: list[str]


def kept(key: bytes, count: Callable[[], Counts]) -> Counts:
    """Count only if nothing is kept under the key, which has all that decides the counts.

    Damage counts as absence, and a cache that cannot be written is done without.
    """
    name = hashlib.blake2b(key, digest_size=16).hexdigest()
    file = user_cache() / f"names-v{FORMAT_VERSION}" / f"{name}.json"
    with suppress(OSError, ValueError, TypeError):
        return Counts(**json.loads(file.read_bytes()))
    counts = count()
    with suppress(InputError):
        write_text(file, json.dumps(counts._asdict()))
    return counts
