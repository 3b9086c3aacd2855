"""`fetched.csv`, which says what became of each file. It is the only file that is written again."""

import csv
import os
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.manifest import (
    Written,
    checksum,
    is_as_written,
    read_manifest,
    write_manifest,
)
from speakingparts.files.tables import write_table

REPORT = "fetched.csv"
DIFFERS_NOTE = "It differs from the pinned file, and is kept. Delete it to fetch that one"
_COMMAND = "fetch"
# Every status and note that can be in a report for which no checksum was recorded.
_UNEDITED_ROW = re.compile(
    rf"(fetched|present),|differs,{re.escape(DIFFERS_NOTE)}"
    r"|lost,(HTTP \d+|Its checksum is wrong|The mirror lacks it"
    r"|The (transfer broke off|address does not answer) \(\w+\))"
)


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
    file, written = data_dir / REPORT, read_manifest(data_dir).get(REPORT)
    if not os.path.lexists(file) or is_as_written(file, written):
        return
    if written:
        cause = "It has been edited since fetch wrote it, and fetch would replace it"
    elif _is_unrecorded_report(file):
        return
    else:
        cause = "It is not a report as fetch writes it, and fetch would replace it"
    raise InputError(file, cause, "Move it or delete it, and fetch again")


def write_report(data_dir: Path, rows: Sequence[ReportRow]) -> None:
    """Write the report, and record its checksum so that an edit shows."""
    check_report(data_dir)  # again, because the downloads can take hours
    others = {name: entry for name, entry in read_manifest(data_dir).items() if name != REPORT}
    write_manifest(data_dir, others)  # so that a kill leaves no record of another report
    write_table(data_dir / REPORT, ReportRow._fields, rows)
    written = Written(_COMMAND, sha256=(checksum(data_dir / REPORT),))
    write_manifest(data_dir, others | {REPORT: written})


def _is_unrecorded_report(file: Path) -> bool:
    """Release 0.1.0 kept no checksums, so its report is known by having only its own words."""
    try:
        header, *rows = csv.reader(file.read_text("utf-8").splitlines())
    except (OSError, ValueError, csv.Error):
        return False
    is_unedited = all(_UNEDITED_ROW.fullmatch(",".join(row[1:])) for row in rows)
    return tuple(header) == ReportRow._fields and is_unedited and not file.is_symlink()
