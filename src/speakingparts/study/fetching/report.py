"""`fetched.csv`, which says what became of each file. It is the only file that is written again."""

import tempfile
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.manifest import (
    Written,
    checksum,
    read_manifest,
    why_kept,
    write_manifest,
)
from speakingparts.files.tables import write_table

REPORT = "fetched.csv"
DIFFERS_NOTE = "It differs from the pinned file, and is kept. Delete it to fetch that one"
_COMMAND = "fetch"


class Status(StrEnum):
    """What became of a file."""

    FETCHED = "fetched"
    PRESENT = "present"
    DIFFERS = "differs"
    LOST = "lost"


class ReportRow(NamedTuple):
    """A file, by its path from `data_dir`."""

    path: str
    status: Status
    note: str = ""


def check_report(data_dir: Path) -> None:
    """Raise if a file of the report's name holds anything of the user's."""
    if cause := why_kept(data_dir / REPORT, read_manifest(data_dir).get(REPORT)):
        raise InputError(data_dir / REPORT, cause, "Move it or delete it, and fetch again")


def write_report(data_dir: Path, rows: Sequence[ReportRow]) -> None:
    """Write the report, and record its checksum so that an edit shows."""
    check_report(data_dir)  # again, because the downloads can take hours
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=data_dir) as folder:
        draft, record = Path(folder, REPORT), read_manifest(data_dir)
        write_table(draft, ReportRow._fields, rows)
        # The record has both the old and the new while they change places, in case of a kill.
        old = [checksum(data_dir / REPORT)] if (data_dir / REPORT).exists() else []
        write_manifest(data_dir, record | {REPORT: Written(_COMMAND, (checksum(draft), *old))})
        draft.replace(data_dir / REPORT)
