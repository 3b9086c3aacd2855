"""A list of files, until it ends or the host turns us away."""

import logging
import math
import os
import time
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from speakingparts.backends.retries import retry_after
from speakingparts.config.fetching import FetchSettings
from speakingparts.errors import InputError
from speakingparts.machine import progress
from speakingparts.study.fetching.archives import download_archives
from speakingparts.study.fetching.download import Download, download
from speakingparts.study.fetching.report import DIFFERS_NOTE, ReportRow, Status
from speakingparts.study.fetching.transfer import DownloadError

# After this many files in a row that their host does not give, it is down or has blocked us.
_MOST_FAILURES_IN_A_ROW = 4
# GitHub does not publish how long it blocks. This is what its users report.
_USUAL_BLOCK_SECONDS = 30 * 60
_NOT_TRIED = "It was not asked for, because the run had stopped"
_KEPT = "What has come is kept, and is not fetched again"
_LOG = logging.getLogger(__name__)


def bring_all(
    wanted: Sequence[Download], data_dir: Path, settings: FetchSettings
) -> tuple[list[ReportRow], InputError | None]:
    """Return what became of each file and, if the run had to stop, why."""
    # A link is the user's, even to a disk that is not mounted.
    absent = {item.path: item for item in wanted if not os.path.lexists(data_dir / item.path)}
    lost: dict[str, str] = {}
    stop = None
    try:
        if not settings.mirror:
            download_archives(list(absent.values()), data_dir, settings)
        _download_each(wanted, data_dir, settings, lost)
    except DownloadError as error:
        stop = _explained(error, settings)
    rows = []
    for item in wanted:
        target = data_dir / item.path
        if item.path in lost or not os.path.lexists(target):
            rows.append(ReportRow(item.path, Status.LOST, note=lost.get(item.path, _NOT_TRIED)))
        elif target.is_file() and (not item.checksum or item.matches(target.read_bytes())):
            status = Status.FETCHED if item.path in absent else Status.PRESENT
            rows.append(ReportRow(item.path, status))
        else:
            _LOG.warning("%s: %s.", item.path, DIFFERS_NOTE)
            rows.append(ReportRow(item.path, Status.DIFFERS, note=DIFFERS_NOTE))
    return rows, stop


def _download_each(
    wanted: Sequence[Download], data_dir: Path, settings: FetchSettings, lost: dict[str, str]
) -> None:
    """Note in `lost` why a file did not come. Raise the error that makes going on useless."""
    failures: list[DownloadError] = []
    for item in progress(wanted, "Fetching", "files"):
        try:
            if not os.path.lexists(data_dir / item.path):
                download(item, data_dir / item.path, settings)
            failures = []
        except DownloadError as error:
            lost[item.path] = str(error)
            _LOG.warning("%s: %s.", item.path, error)
            failures = [*failures, error] if error.of_the_host else []
            if error.is_a_block or len(failures) == _MOST_FAILURES_IN_A_ROW:
                raise
    if failures and failures[-1].status == HTTPStatus.FORBIDDEN:  # a block among the last few
        raise failures[-1]


def _explained(error: DownloadError, settings: FetchSettings) -> InputError:
    if error.response is None:
        remedy = f"Check the network or fetch.mirror, and fetch again. {_KEPT}"
        return InputError(settings.mirror or "fetch", f"File after file failed. {error}", remedy)
    seconds = retry_after(error) or _USUAL_BLOCK_SECONDS
    then = time.strftime("%H:%M", time.localtime(time.time() + seconds))
    is_refusal = error.is_a_block or error.status == HTTPStatus.FORBIDDEN
    cause = f"It has blocked us ({error})" if is_refusal else f"It is out of order ({error})"
    minutes = math.ceil(seconds / 60)
    remedy = f"Try again in {minutes} minute{'s' if minutes > 1 else ''}, at {then}. {_KEPT}"
    return InputError(urlsplit(error.response.url).netloc, cause, remedy)
