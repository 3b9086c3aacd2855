"""The files that a user gives: the names under which Snakemake sees them, and what they hold."""

import hashlib
import json
import os
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write, write_text
from speakingparts.files.manifest import checksum

FORMAT_VERSION = 1
# A file system's clock may tick this slowly, so a younger file could change again unnoticed.
_SETTLED_NANOSECONDS = 2 * 10**9
# What the workflow keeps about a study's folder. It is safe to delete between runs.
STATE = Path(".speakingparts")
CHECKSUMS = STATE / "checksums.json"
_LINKS = f"{STATE}/links/"
# Snakemake takes braces for wildcards and angle brackets for variables, and has no escape for
# them. It warns of line breaks and of spaces at the ends, and cannot log bytes that are not UTF-8.
_MISREAD = re.compile(r"[{}<>\x00-\x1f\ud800-\udfff]|^ | $")
_RESULT = re.compile(r"(?:^|/)results/")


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


class GivenFiles:
    """Names a user's files for rules, and tells by their content whether they have changed.

    `flag` is applied to each name.
    """

    def __init__(self, flag: Callable[[str], str] = str) -> None:
        self._flag = flag
        self._named: set[str] = set()
        self._checksums = Checksums(CHECKSUMS)
        self._digests: dict[tuple[str, ...], str] = {}

    def name(self, path: Path | str) -> str:
        """Return the path, or a link to it if Snakemake would misread it. See `real_path`."""
        name = str(Path(path))
        if name.startswith("results/models/") and not _MISREAD.search(name):
            return name  # a trained model that is used in place, which its rule may write again
        if _MISREAD.search(name):
            name = _link_to(name)
        self._named.add(name)
        return self._flag(name)

    def names(self, *paths: Path | str | None) -> list[str]:
        """Name each of these, apart from those that are null in the config."""
        return [self.name(path) for path in paths if path]

    def digest(self, inputs: Iterable[str]) -> str:
        """Hash the names and contents of those of a job's inputs that are the user's."""
        paths = tuple(str(p) for p in inputs if p in self._named or not _RESULT.search(p))
        if paths not in self._digests:
            checksums = self._checksums.of(map(real_path, paths))
            self._digests[paths] = hashlib.sha256(ascii(checksums).encode()).hexdigest()[:16]
        return self._digests[paths]


def real_path(name: str) -> str:
    """Return the path that one of `GivenFiles.name` stands for, or any other as it is."""
    if not name.startswith(_LINKS):
        return name
    return os.readlink(name).removeprefix("../../")  # noqa: PTH115


def _link_to(path: str) -> str:
    key = hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    link = Path(_LINKS, f"{key}-{_MISREAD.sub('_', Path(path).name[-50:])}")
    try:
        link.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(Path("../..", path))
    except OSError as error:
        raise cannot_write(link, error) from error
    return str(link)
