"""One file, from its address or a mirror: checked, retried and resumed."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import requests

from speakingparts.backends.retries import with_retries
from speakingparts.config.fetching import FetchSettings
from speakingparts.files.atomic import cannot_write, replacing
from speakingparts.machine import progress

_BLOCK_BYTES = 2**14
_LONGEST_WAIT_SECONDS = 60
# Beside those from 500 up.
_STATUSES_THAT_MAY_CLEAR = (408, 416, 429)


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


class DownloadError(Exception):
    """Why a file did not come, whether to try again, and whether its host answered."""

    def __init__(
        self,
        cause: str,
        *,
        may_clear: bool = True,
        reached: bool = True,
        response: requests.Response | None = None,
    ) -> None:
        super().__init__(cause)
        self.may_clear, self.reached, self.response = may_clear, reached, response


def download(item: Download, target: Path, settings: FetchSettings) -> None:
    """Write `target` whole and right, or raise `DownloadError`. It never replaces a file."""
    mirror = settings.mirror
    try:
        if mirror and urlsplit(mirror).scheme not in ("http", "https"):
            folder = url2pathname(urlsplit(mirror).path) if mirror.startswith("file:") else mirror
            if not (source := Path(folder).expanduser() / item.path).is_file():
                raise DownloadError("The mirror lacks it")
            _keep(item, source.read_bytes(), target)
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
        _keep(item, data, target)

    with_retries(settings.attempts, _may_clear, _LONGEST_WAIT_SECONDS)(attempt)


def _may_clear(error: BaseException) -> bool:
    return isinstance(error, DownloadError) and error.may_clear


def _transfer(url: str, partial: Path, timeout: float) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
    reached = False
    try:
        with requests.get(url, headers=headers, stream=True, timeout=timeout) as response:
            reached = True
            _check_status(response, partial)
            total = int(response.headers.get("Content-Length", 0)) or None
            with (
                partial.open("ab" if response.status_code == 206 else "wb") as file,
                progress(None, url.rpartition("/")[2], "bytes", total) as bar,
            ):
                for block in response.iter_content(_BLOCK_BYTES):
                    bar.update(file.write(block))
    except requests.RequestException as error:
        cause = "The transfer broke off" if reached else "The address does not answer"
        raise DownloadError(f"{cause} ({type(error).__name__})", reached=reached) from error


def _check_status(response: requests.Response, partial: Path) -> None:
    if response.ok:
        return
    status = response.status_code
    if status == 416:  # the part that we have is not a part of this file
        partial.unlink(missing_ok=True)
    may_clear = status >= 500 or status in _STATUSES_THAT_MAY_CLEAR
    raise DownloadError(f"HTTP {status}", may_clear=may_clear, response=response)


def _keep(item: Download, data: bytes, target: Path) -> None:
    content = data
    if item.part and not item.matches(data):  # a mirror has the slice alone
        content = data[item.part]
    if not item.matches(content):
        raise DownloadError("Its checksum is wrong")
    with replacing(target) as draft:
        draft.write_bytes(content)
        if os.path.lexists(target):
            cause = "A file was put there during the download, and is kept. Fetch again to check it"
            raise DownloadError(cause, may_clear=False)
