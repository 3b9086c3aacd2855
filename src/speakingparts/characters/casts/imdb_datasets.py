"""IMDb's non-commercial datasets, streamed so that memory does not depend on their size."""

import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.facts import Film
from speakingparts.characters.casts.lookup import FilmRecord, only_match, title_key
from speakingparts.errors import InputError
from speakingparts.model import Gender

PERFORMERS = {"actress": Gender.FEMALE, "actor": Gender.MALE}
_FILM_TYPES = frozenset({"movie", "tvMovie", "video"})


class ImdbDatasets:
    """A folder with `title.basics.tsv.gz` and `title.principals.tsv.gz`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        films = self._films(wanted)
        credits: dict[str, list[tuple[int, Credit]]] = {film.imdb_id: [] for film in films.values()}
        for row in self._rows("title.principals", set(credits), set()) if films else ():
            if row["category"] in PERFORMERS and row["characters"]:
                part = Credit(
                    " / ".join(_characters(row["characters"])), PERFORMERS[row["category"]]
                )
                credits[row["tconst"]].append((int(row["ordering"]), part))
        return {
            work: FilmRecord(
                film, tuple(c for _, c in sorted(credits[film.imdb_id], key=lambda x: x[0]))
            )
            for work, film in films.items()
        }

    def _films(self, wanted: Mapping[str, Film]) -> dict[str, Film]:
        ids = {film.imdb_id for film in wanted.values() if film.imdb_id}
        titles = {(title_key(f.title), f.year) for f in wanted.values() if not f.imdb_id and f.year}
        by_id, by_title = {}, defaultdict(list)
        for row in self._rows("title.basics", ids, {f"\t{year}\t" for _, year in titles}):
            film = _film(row)
            if film.imdb_id in ids:
                by_id[film.imdb_id] = film
            if row["titleType"] in _FILM_TYPES:
                keys = {
                    (title_key(row[key]), film.year) for key in ("primaryTitle", "originalTitle")
                }
                for key in keys & titles:
                    by_title[key].append(film)
        found = {
            work: by_id.get(f.imdb_id)
            if f.imdb_id
            else only_match(by_title[title_key(f.title), f.year], f)
            for work, f in wanted.items()
        }
        return {work: film for work, film in found.items() if film}

    def _rows(self, table: str, ids: set[str], marks: set[str]) -> Iterator[dict[str, str]]:
        """Yield the rows of these titles, or with one of these marks. Others are not even split."""
        path = self._folder / f"{table}.tsv.gz"
        try:
            with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
                header = next(lines, "").rstrip("\r\n").split("\t")
                for line in lines:
                    if line.partition("\t")[0] in ids or (marks and any(m in line for m in marks)):
                        cells = ("" if c == r"\N" else c for c in line.rstrip("\r\n").split("\t"))
                        yield defaultdict(str, zip(header, cells, strict=False))
        except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
            cause = "It is missing, or is not a whole gzipped table"
            raise InputError(path, cause, "Download it from IMDb's datasets") from error


def _characters(cell: str) -> list[str]:
    try:
        return json.loads(cell)
    except ValueError:
        return [cell.strip('[]"')]


def _film(row: dict[str, str]) -> Film:
    year, runtime = (
        int(row[key]) if row[key].isdigit() else None for key in ("startYear", "runtimeMinutes")
    )
    genres = tuple(filter(None, row["genres"].split(",")))
    return Film(
        imdb_id=row["tconst"], title=row["primaryTitle"], year=year, runtime=runtime, genres=genres
    )
