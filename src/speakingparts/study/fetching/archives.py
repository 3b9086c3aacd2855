"""Many files of one GitHub commit, in one request. GitHub blocks whoever asks for hundreds."""

import logging
import os
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from speakingparts.config.fetching import FetchSettings
from speakingparts.files.limits import MOST_BYTES
from speakingparts.machine import progress
from speakingparts.study.fetching.download import Download, keep
from speakingparts.study.fetching.transfer import DownloadError, keep_trying, opened

_RAW_FILES = "https://raw.githubusercontent.com/"
_ARCHIVES = "https://github.com/"
_PINNED = re.compile(r"(?P<repository>[^/]+/[^/]+)/(?P<commit>[0-9a-f]{40})/(?P<member>.+)")
# An archive holds the whole repository, which for fewer files than this is mostly waste.
_LEAST_FILES = 20
_LOG = logging.getLogger(__name__)

# What is wanted from an archive, by its path in the repository. One file can give several slices.
Members = dict[str, list[Download]]


def archives_of(items: Iterable[Download]) -> dict[str, Members]:
    """Return the address of each archive that is worth fetching, with what it should hold."""
    archives: dict[str, Members] = defaultdict(dict)
    for item in items:
        is_raw_file = item.url.startswith(_RAW_FILES) and item.checksum
        if is_raw_file and (pinned := _PINNED.fullmatch(item.url.removeprefix(_RAW_FILES))):
            url = f"{_ARCHIVES}{pinned['repository']}/archive/{pinned['commit']}.tar.gz"
            archives[url].setdefault(unquote(pinned["member"]), []).append(item)
    return {url: members for url, members in archives.items() if len(members) >= _LEAST_FILES}


def download_archives(items: Sequence[Download], data_dir: Path, settings: FetchSettings) -> None:
    """Write those of the files that archives have right. Raise only if the host blocks us."""
    for url, members in archives_of(items).items():
        try:
            _download(url, members, data_dir, settings)
        except DownloadError as error:
            if error.is_a_block:
                raise
            _LOG.warning("%s: %s. Its files are fetched one by one.", url, error)


def _download(url: str, members: Members, data_dir: Path, settings: FetchSettings) -> None:
    left = dict(members)

    def attempt() -> None:
        try:
            with (
                opened(url, settings.timeout_seconds, {}) as response,
                tarfile.open(fileobj=response.raw, mode="r|*") as archive,
            ):
                _unpack(archive, left, data_dir)
        except tarfile.TarError as error:
            raise DownloadError("It is not a whole archive") from error

    keep_trying(attempt, settings)


def _unpack(archive: tarfile.TarFile, left: Members, data_dir: Path) -> None:
    """Keep each file as it streams past. Where it goes is our table's word, never the archive's."""
    with progress(None, "Unpacking", "files", len(left)) as bar:
        for member in archive:
            name = member.name.partition("/")[2]  # below a folder named for the commit
            if name not in left or not member.isfile() or member.size > MOST_BYTES:
                continue
            file = archive.extractfile(member)
            data = file.read() if file else b""
            for item in left.pop(name):
                target = data_dir / item.path
                if item.content_in(data) is not None and not os.path.lexists(target):
                    keep(item, data, target)
            bar.update()
            if not left:
                return
