"""Files from their addresses, a mirror or an archive: checked, retried and resumed."""

import hashlib
import logging
import os
import re
import tarfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

import requests
import urllib3

from speakingparts.backends.retries import with_retries
from speakingparts.config.schema import FetchSettings
from speakingparts.files.atomic import cannot_write, replacing
from speakingparts.files.limits import MOST_BYTES
from speakingparts.machine import progress

# A host that asks for longer than this has blocked us, and the user should hear so at once.
_LONGEST_WAIT_SECONDS = 30
# Beside those from 500 up.
_STATUSES_THAT_MAY_CLEAR = (408, 416, 429)
_BLOCK_BYTES = 2**14
_PAGE_STARTS = (b"<!doctype html", b"<html")
_RAW_FILES = "https://raw.githubusercontent.com/"
_ARCHIVES = "https://github.com/"
_PINNED = re.compile(r"(?P<repository>[^/]+/[^/]+)/(?P<commit>[0-9a-f]{40})/(?P<member>.+)")
# An archive holds the whole repository, which for fewer files than this is mostly waste.
_LEAST_FILES = 20
_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class Download:
    """A file to get. With a `part`, it is that slice of the download, as is its checksum."""

    corpus: str
    path: str
    url: str
    checksum: str = ""
    part: slice | None = None

    def matches(self, data: bytes) -> bool:
        kind, _, expected = self.checksum.partition(":")
        if kind == "git-blob-sha1":
            return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest() == expected
        return not kind or hashlib.sha256(data).hexdigest() == expected

    def content_in(self, data: bytes) -> bytes | None:
        """Return the file, if that is what came. A mirror has the slice alone."""
        if self.matches(data):
            return data
        return data[self.part] if self.part and self.matches(data[self.part]) else None


# What is wanted from an archive, by its path in the repository. One file can give several slices.
Members = dict[str, list[Download]]


class DownloadError(Exception):
    """Why a file did not come, whether to try again, and whether others would fare the same."""

    def __init__(
        self,
        cause: str,
        *,
        may_clear: bool = True,
        of_the_host: bool = False,
        response: requests.Response | None = None,
    ) -> None:
        super().__init__(cause)
        self.may_clear, self.of_the_host, self.response = may_clear, of_the_host, response

    @property
    def status(self) -> int | None:
        return None if self.response is None else self.response.status_code

    @property
    def is_a_block(self) -> bool:
        """Whether the host said that we have asked too often."""
        if self.response is not None and self.status == HTTPStatus.FORBIDDEN:
            headers = self.response.headers
            return "Retry-After" in headers or headers.get("X-RateLimit-Remaining") == "0"
        return self.status == HTTPStatus.TOO_MANY_REQUESTS


def keep_trying(attempt: Callable[[], None], settings: FetchSettings) -> None:
    """Call it until it succeeds, or its `DownloadError` is there to stay."""
    with_retries(settings.attempts, _may_clear, _LONGEST_WAIT_SECONDS)(attempt)


@contextmanager
def opened(url: str, timeout: float, headers: Mapping[str, str]) -> Iterator[requests.Response]:
    """Yield a good response, whose body is still to be read."""
    reached = False
    try:
        sent = {"Accept-Encoding": "identity", **headers}
        with requests.get(url, headers=sent, stream=True, timeout=timeout) as response:
            reached = True
            _check_status(response)
            yield response
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        cause = "The transfer broke off" if reached else "The address does not answer"
        raise DownloadError(f"{cause} ({type(error).__name__})", of_the_host=True) from error


def _check_status(response: requests.Response) -> None:
    if response.ok:
        return
    status = response.status_code
    may_clear = status >= 500 or status in _STATUSES_THAT_MAY_CLEAR
    of_the_host = may_clear or status == HTTPStatus.FORBIDDEN
    raise DownloadError(
        f"HTTP {status}", may_clear=may_clear, of_the_host=of_the_host, response=response
    )


def _may_clear(error: BaseException) -> bool:
    return isinstance(error, DownloadError) and (error.may_clear or error.is_a_block)


def download(item: Download, target: Path, settings: FetchSettings) -> None:
    """Write `target` whole and right, or raise `DownloadError`. It never replaces a file."""
    mirror = settings.mirror
    try:
        if mirror and urlsplit(mirror).scheme not in ("http", "https"):
            folder = url2pathname(urlsplit(mirror).path) if mirror.startswith("file:") else mirror
            if not (source := Path(folder).expanduser() / item.path).is_file():
                raise DownloadError("The mirror lacks it")
            keep(item, source.read_bytes(), target)
        else:
            url = f"{mirror.rstrip('/')}/{quote(item.path)}" if mirror else item.url
            _from_address(item, url, target, settings)
    except OSError as error:
        raise cannot_write(target, error) from error


def _from_address(item: Download, url: str, target: Path, settings: FetchSettings) -> None:
    partial = target.with_name(f".{target.name}.speakingparts-partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    if not item.checksum:  # an earlier run's half may be of another version
        partial.unlink(missing_ok=True)

    def attempt() -> None:
        _transfer(url, partial, settings.timeout_seconds)
        data = partial.read_bytes()
        partial.unlink()
        keep(item, data, target)

    keep_trying(attempt, settings)


def _transfer(url: str, partial: Path, timeout: float) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    try:
        with opened(url, timeout, {"Range": f"bytes={have}-"} if have else {}) as response:
            total = int(response.headers.get("Content-Length", 0)) or None
            is_the_rest = response.status_code == HTTPStatus.PARTIAL_CONTENT
            with (
                partial.open("ab" if is_the_rest else "wb") as file,
                progress(None, url.rpartition("/")[2], "bytes", total) as bar,
            ):
                for block in response.iter_content(_BLOCK_BYTES):
                    bar.update(file.write(block))
    except DownloadError as error:
        if error.status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # it is of another file
            partial.unlink(missing_ok=True)
        raise


def keep(item: Download, data: bytes, target: Path) -> None:
    """Write what came, if it is right and nothing else is there."""
    content = item.content_in(data)
    if content is None:
        # A proxy or a host that turns us away may do so with a page, and status 200.
        is_a_page = data.lstrip()[:20].lower().startswith(_PAGE_STARTS)
        raise DownloadError("Its checksum is wrong", of_the_host=is_a_page)
    with replacing(target) as draft:
        draft.write_bytes(content)
        if os.path.lexists(target):
            cause = "A file was put there during the download, and is kept. Fetch again to check it"
            raise DownloadError(cause, may_clear=False)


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
