"""Whole corpora. A file that does not come is reported, and the rest go on if the host does."""

import html
import logging
import math
import os
import shutil
import tempfile
import time
import tomllib
from collections.abc import Collection, Sequence
from enum import StrEnum
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from speakingparts.backends.retries import retry_after
from speakingparts.config.schema import FetchSettings
from speakingparts.errors import InputError
from speakingparts.files.atomic import replacing
from speakingparts.files.keys import IMDB_ID, imdb_id_in
from speakingparts.files.manifest import Written, checksum, read_manifest, why_kept, write_manifest
from speakingparts.files.tables import Column, Row, read_rows, write_table
from speakingparts.machine import progress
from speakingparts.study.fetching.download import (
    Download,
    DownloadError,
    download,
    download_archives,
)

REPORT = "fetched.csv"
DIFFERS_NOTE = "It differs from the pinned file, and is kept. Delete it to fetch that one"
_COMMAND = "fetch"
_HERE = Path(__file__).parent
_COLUMNS = [*map(Column, ("corpus", "path", "url", "checksum")), Column("bytes", required=False)]
_LABELS = {"novels": "thesis", "failing-novels": "failing"}
# After this many files in a row that their host does not give, it is down or has blocked us.
_MOST_FAILURES_IN_A_ROW = 4
# GitHub does not publish how long it blocks. This is what its users report.
_USUAL_BLOCK_SECONDS = 30 * 60
_NOT_TRIED = "It was not asked for, because the run had stopped"
_KEPT = "What has come is kept, and is not fetched again"
_LOG = logging.getLogger(__name__)
# Each source, with the columns that are taken from it. The first that has a value gives it.
_SOURCES = {
    "bechdel_ratings_2025.parquet": ("title", "year", "rating"),
    "bechdel_detailed_2021.csv": ("title", "year", "rating", "dubious"),
    "tidytuesday_movies.csv": ("runtime", "genre", "rated"),
}
_HEADER = ("title", "year", "rating", "dubious", "runtime", "genre", "rated")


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


def fetch(corpora: Collection[str], data_dir: Path, settings: FetchSettings) -> None:
    """Bring what is not there yet. Nothing is replaced, but for an unedited `fetched.csv`."""
    check_report(data_dir)
    table = Path(settings.downloads or _HERE / "downloads.csv")
    listed = map(_download_in, read_rows(table, _COLUMNS))
    wanted = [item for item in listed if set(item.corpus.split(";")) & set(corpora)]
    terms = tomllib.loads((_HERE / "terms.toml").read_text("utf-8"))
    for corpus in corpora:
        _LOG.warning("Terms of %s: %s", corpus, terms[corpus])
    rows, stop = bring_all(wanted, data_dir, settings)
    write_report(data_dir, rows)
    here = sum(row.status is not Status.LOST for row in rows)
    _LOG.warning("%d of %d files are in %s. See %s there.", here, len(wanted), data_dir, REPORT)
    if stop:  # before any table is derived from half of its sources
        raise stop
    if wanted and not here:
        raise InputError(data_dir / REPORT, "No file could be fetched", "It says why for each")
    _derive(corpora, data_dir)


def _download_in(row: Row) -> Download:
    path = PurePosixPath(row["path"])
    if path.is_absolute() or ".." in path.parts:
        cause = f"Row {row.number} has a path outside data_dir"
        raise InputError(row.path, cause, "Give a relative one")
    part = row.parse("bytes", lambda cell: slice(*map(int, cell.split("-"))), "FROM-TO")
    return Download(
        corpus=row["corpus"], path=row["path"], url=row["url"], checksum=row["checksum"], part=part
    )


def _derive(corpora: Collection[str], data_dir: Path) -> None:
    if "films" in corpora:
        derive_films(data_dir)
    for corpus, name in _LABELS.items():
        labels = data_dir / "novels" / name / "expected.csv"
        if corpus in corpora and any(labels.parent.glob("*.txt")) and not os.path.lexists(labels):
            with replacing(labels) as draft:
                shutil.copyfile(_HERE / f"labels_{name}.csv", draft)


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


def derive_films(data_dir: Path) -> None:
    """Write `films/films.csv`, with a row for every rated film, unless it is there."""
    table = data_dir / "films/films.csv"
    if os.path.lexists(table):
        return
    films: dict[str, dict[str, str]] = {}
    for name, columns in _SOURCES.items():
        source = data_dir / "ratings" / name
        if not source.exists():
            continue
        wanted = [Column(column, synonyms=(f"bechdel_{column}",)) for column in columns]
        for row in read_rows(source, [IMDB_ID, *wanted]):
            known = films.setdefault(_id_or_nothing(row), {})
            for column in columns:
                if row[column] not in ("", "NA", "N/A"):
                    known.setdefault(column, _tidied(column, row[column]))
    rows = [
        (imdb_id, *(film.get(column) for column in _HEADER))
        for imdb_id, film in sorted(films.items())
        if imdb_id and "rating" in film
    ]
    if rows:
        write_table(table, ("imdb_id", *_HEADER[:4], "runtime_min", "genres", "mpaa"), rows)


def _id_or_nothing(row: Row) -> str:
    """A few ids in the public ratings are mistyped, and can belong to no script."""
    try:
        return imdb_id_in(row)
    except InputError:
        return ""


def _tidied(column: str, cell: str) -> str:
    if column == "runtime":
        minutes = cell.removesuffix(" min")
        return minutes if minutes.isdigit() else ""
    if column == "genre":
        return cell.replace(", ", "|")
    return html.unescape(cell).removesuffix(".0")
