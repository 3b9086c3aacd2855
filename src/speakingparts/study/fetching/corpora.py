"""Whole corpora. A file that does not come is reported, and the rest go on."""

import logging
import shutil
import tomllib
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from speakingparts.config.fetching import FetchSettings
from speakingparts.errors import InputError
from speakingparts.files.atomic import replacing
from speakingparts.files.tables import Column, Row, read_rows, write_table
from speakingparts.machine import progress
from speakingparts.study.fetching.download import Download, DownloadError, download
from speakingparts.study.fetching.films import derive_films

REPORT = "fetched.csv"
_HERE = Path(__file__).parent
_COLUMNS = [
    *map(Column, ("corpus", "path", "url", "checksum")),
    Column("bytes", required=False),
]
_LABELS = {"novels": "thesis", "failing-novels": "failing"}
# After this many files in a row whose host does not answer, the network is down.
_MOST_UNREACHED = 4
_LOG = logging.getLogger(__name__)


def fetch(corpora: Collection[str], data_dir: Path, settings: FetchSettings) -> None:
    """Bring what is not there yet. No file that is there is replaced."""
    listed = read_rows(Path(settings.downloads or _HERE / "downloads.csv"), _COLUMNS)
    wanted = [i for i in map(_download, listed) if set(i.corpus.split(";")) & set(corpora)]
    terms = tomllib.loads((_HERE / "terms.toml").read_text("utf-8"))
    for corpus in corpora:
        _LOG.warning("Terms of %s: %s", corpus, terms[corpus])
    outcomes, unreached = [], 0
    for item in progress(wanted, "Fetching", "files"):
        try:
            outcome, unreached = _bring(item, data_dir / item.path, settings), 0
        except DownloadError as error:
            outcome, unreached = ("lost", str(error)), 0 if error.reached else unreached + 1
        if outcome[1]:
            _LOG.warning("%s: %s.", item.path, outcome[1])
        if unreached == _MOST_UNREACHED:
            remedy = "Check the network or fetch.mirror, and fetch again: what has come is kept"
            raise InputError(settings.mirror or item.url, outcome[1], remedy)
        outcomes.append((item.path, *outcome))
    write_table(data_dir / REPORT, ("path", "status", "note"), outcomes)
    lost = sum(status == "lost" for _, status, _ in outcomes)
    if wanted and lost == len(wanted):
        raise InputError(data_dir / REPORT, "No file could be fetched", "It says why for each")
    _derive(corpora, data_dir)
    here = len(wanted) - lost
    _LOG.warning("%d of %d files are in %s. See %s there.", here, len(wanted), data_dir, REPORT)


def _download(row: Row) -> Download:
    path = PurePosixPath(row["path"])
    if path.is_absolute() or ".." in path.parts:
        cause = f"Row {row.number} has a path outside data_dir"
        raise InputError(row.path, cause, "Give a relative one")
    part = row.parse("bytes", lambda cell: slice(*map(int, cell.split("-"))), "FROM-TO")
    return Download(row["corpus"], row["path"], row["url"], row["checksum"], part)


def _bring(item: Download, target: Path, settings: FetchSettings) -> tuple[str, str]:
    if not target.exists():
        download(item, target, settings)
        return "fetched", ""
    if not item.checksum or item.matches(target.read_bytes()):
        return "present", ""
    return "differs", "It differs from the pinned file, and is kept. Delete it to fetch that one"


def _derive(corpora: Collection[str], data_dir: Path) -> None:
    if "films" in corpora:
        derive_films(data_dir)
    for corpus, name in _LABELS.items():
        labels = data_dir / "novels" / name / "expected.csv"
        if corpus in corpora and any(labels.parent.glob("*.txt")) and not labels.exists():
            with replacing(labels) as draft:
                shutil.copyfile(_HERE / f"labels_{name}.csv", draft)
