"""One file, from its address or a mirror: checked, retried and resumed."""

import hashlib
import os
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from speakingparts.config.fetching import FetchSettings
from speakingparts.files.atomic import cannot_write, replacing
from speakingparts.machine import progress
from speakingparts.study.fetching.transfer import DownloadError, keep_trying, opened

_BLOCK_BYTES = 2**14
_PAGE_STARTS = (b"<!doctype html", b"<html")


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
