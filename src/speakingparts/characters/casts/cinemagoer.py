"""A local database that Cinemagoer has imported from IMDb's datasets."""

import logging
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.facts import Film
from speakingparts.characters.casts.imdb_datasets import PERFORMERS
from speakingparts.characters.casts.lookup import FilmRecord, only_match, title_key
from speakingparts.errors import InputError
from speakingparts.model import Gender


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
