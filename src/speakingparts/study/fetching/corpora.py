"""Whole corpora. A file that does not come is reported, and the rest go on if the host does."""

import logging
import os
import shutil
import tomllib
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from speakingparts.config.fetching import FetchSettings
from speakingparts.errors import InputError
from speakingparts.files.atomic import replacing
from speakingparts.files.tables import Column, Row, read_rows
from speakingparts.study.fetching.batch import bring_all
from speakingparts.study.fetching.download import Download
from speakingparts.study.fetching.films import derive_films
from speakingparts.study.fetching.report import REPORT, Status, check_report, write_report

_HERE = Path(__file__).parent
_COLUMNS = [
    *map(Column, ("corpus", "path", "url", "checksum")),
    Column("bytes", required=False),
]
_LABELS = {"novels": "thesis", "failing-novels": "failing"}
_LOG = logging.getLogger(__name__)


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
