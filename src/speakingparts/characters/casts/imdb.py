"""Reads IMDb's non-commercial datasets, from their files or from Cinemagoer's database of them.

The files are streamed, so that memory does not depend on their size.
"""

import gzip
import json
import logging
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.facts import Film, FilmRecord, only_match, title_key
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


class CinemagoerDatabase:
    """An SQLite file made by `s32cinemagoer.py`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        import imdb

        remedy = "Make it with Cinemagoer's s32cinemagoer.py"
        if not self._path.is_file():
            raise InputError(self._path, "There is no such database", remedy)
        try:
            database = imdb.Cinemagoer(
                "s3", f"sqlite:///{self._path.resolve()}", reraiseExceptions=True
            )
            movies = {work: _find(database, film) for work, film in wanted.items()}
        except (imdb.IMDbError, sqlite3.Error) as error:
            raise InputError(self._path, "It is not a Cinemagoer database", remedy) from error
        found = {
            work: _record(movie) for work, movie in movies.items() if movie and movie.get("title")
        }
        if found and not any(record.cast for record in found.values()):
            logging.getLogger(__name__).warning(
                "%s gave film facts but no cast: the importer of Cinemagoer 2026.8.20 loses the "
                "characters' names. Import with a later version, or use IMDb's datasets directly.",
                self._path,
            )
        return found


def _find(database: Any, film: Film) -> Any:
    if film.imdb_id:
        return database.get_movie(film.imdb_id.removeprefix("tt"))
    if not film.title or not film.year:
        return None
    matches = {
        movie.movieID
        for movie in database.search_movie(f"{film.title} ({film.year})")
        if (title_key(movie.get("title", "")), str(movie.get("year")))
        == (title_key(film.title), str(film.year))
    }
    match = only_match(list(matches), film)
    return match and database.get_movie(match)


def _record(movie: Any) -> FilmRecord:
    year = str(movie.get("year", ""))[:4]
    film = Film(
        imdb_id=f"tt{int(movie.movieID):07}",
        title=movie["title"],
        year=int(year) if year else None,
        runtime=next(map(int, movie.get("runtimes", ())), None),
        genres=tuple(genre.title() for genre in movie.get("genres", ()) if genre),
    )
    credits = (Credit(str(person.currentRole), _gender(person)) for person in movie.get("cast", ()))
    return FilmRecord(film, tuple(credit for credit in credits if credit.character))


def _gender(person: Any) -> Gender:
    """Cinemagoer merges actors with actresses, but a performer's professions still tell."""
    professions = str(person.get("primary profession", ""))
    return next(
        (gender for job, gender in PERFORMERS.items() if job in professions), Gender.UNKNOWN
    )
