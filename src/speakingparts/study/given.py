"""The files that a user gives: the names under which Snakemake sees them, and what they hold."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from speakingparts.files.atomic import cannot_write
from speakingparts.study.checksums import Checksums

# What the workflow keeps about a study's folder. It is safe to delete between runs.
STATE = Path(".speakingparts")
CHECKSUMS = STATE / "checksums.json"
_LINKS = f"{STATE}/links/"
# Snakemake takes braces for wildcards and angle brackets for variables, and has no escape for
# them. It warns of line breaks and of spaces at the ends, and cannot log bytes that are not UTF-8.
_MISREAD = re.compile(r"[{}<>\x00-\x1f\ud800-\udfff]|^ | $")
_RESULT = re.compile(r"(?:^|/)results/")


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
