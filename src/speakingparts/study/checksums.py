"""The checksums of a user's files, kept between runs so that a large corpus is read only once."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.files.manifest import checksum

FORMAT_VERSION = 1
# A file system's clock may tick this slowly, so a younger file could change again unnoticed.
_SETTLED_NANOSECONDS = 2 * 10**9


class Checksums:
    """Reads a file again unless its size, inode and both its times are as they were.

    `cp -p` and `unzip` can set the time of modification, but not that of the last change.
    """

    def __init__(self, record: Path) -> None:
        self._record = record
        self._known = _read(record)

    def of(self, paths: Iterable[str]) -> dict[str, str]:
        """Return the SHA-256 of each file, and of each visible file in each folder."""
        known = dict(self._known)
        found = {file: self._of_file(file) for path in paths for file in _files(path)}
        if known != self._known:
            with suppress(InputError):  # without the record, the next run is only slower
                write_text(
                    self._record, json.dumps({"format": FORMAT_VERSION, "files": self._known})
                )
        return found

    def _of_file(self, file: str) -> str:
        try:
            status = Path(file).stat()
            stamp = f"{status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
            if file in self._known and self._known[file][0] == stamp:
                return self._known[file][1]
            is_settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NANOSECONDS
            found = checksum(Path(file))
        except OSError:
            return "unreadable"  # the job that reads it says why
        if is_settled:
            self._known[file] = [stamp, found]
        return found


def _read(record: Path) -> dict[str, list[str]]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(record.read_bytes())
        if stored["format"] == FORMAT_VERSION:
            return dict(stored["files"])
    return {}


def _files(path: str) -> list[str]:
    if not Path(path).is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(str(file) for file in found if file.is_file())
