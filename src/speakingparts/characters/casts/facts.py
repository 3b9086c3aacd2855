"""Facts about finished films: from a table, or by one interface from any other source."""

import html
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Protocol, TypeVar

from speakingparts.characters.casts.credits import Credit
from speakingparts.files.keys import IMDB_ID, WORK, imdb_id_in, work_keys
from speakingparts.files.tables import Column, Row, read_all_rows, whole_number, yes_or_no
from speakingparts.language.words import words_of
from speakingparts.settings import Settings

_COLUMNS = (
    WORK,
    IMDB_ID,
    Column("title", required=False),
    Column("year", required=False),
    Column("runtime_min", ("runtime",), required=False),
    Column("genres", ("genre",), required=False),
    Column("mpaa", ("certificate", "rated"), required=False),
    Column("rating", required=False),
    Column("dubious", required=False),
    Column("in_agarwal", required=False),
)

T = TypeVar("T")
_TITLE_AND_YEAR = re.compile(r"(?P<title>.+?)[\s_.-]*[(\[]?(?<!\d)(?P<year>(?:19|20)\d\d)[)\]]?")


@dataclass(frozen=True)
class Film:
    """A row of a films table. `rating`, the viewers' score, is a label and never a feature."""

    imdb_id: str = ""
    title: str = ""
    year: int | None = None
    runtime: int | None = None
    genres: tuple[str, ...] = ()
    certificate: str = ""
    rating: int | None = None
    dubious: bool = False
    in_agarwal: bool = False  # in the corpus of Agarwal et al., which the thesis used


def read_films(*paths: Path | str) -> dict[str, Film]:
    """Return each film under its work's name and under its IMDb id."""
    return {key: _film(row) for row in read_all_rows(paths, _COLUMNS) for key in work_keys(row)}


def read_titles(*paths: Path | str) -> dict[str, str]:
    """Return each work's title, from any table about works."""
    rows = [row for row in read_all_rows(paths, _COLUMNS[:3]) if row["work"] or row["imdb_id"]]
    return {key: html.unescape(row["title"]) for row in rows for key in work_keys(row)}


def _film(row: Row) -> Film:
    return Film(
        imdb_id=imdb_id_in(row),
        title=html.unescape(row["title"]),
        year=row.parse("year", whole_number, "a year"),
        runtime=row.parse("runtime_min", _minutes, "whole minutes"),
        genres=tuple(genre.strip() for genre in re.split("[|,;]", row["genres"]) if genre.strip()),
        certificate=row["mpaa"],
        rating=row.parse("rating", _rating, "0, 1, 2 or 3"),
        dubious=bool(row.parse("dubious", yes_or_no, "0 or 1")),
        in_agarwal=bool(row.parse("in_agarwal", yes_or_no, "0 or 1")),
    )


def _minutes(cell: str) -> int:
    return whole_number(cell.removesuffix("min").strip())


def _rating(cell: str) -> int:
    return (0, 1, 2, 3).index(whole_number(cell))


@dataclass(frozen=True)
class FilmRecord:
    """What is known of one work's film."""

    film: Film
    cast: tuple[Credit, ...] = ()


class FilmSource(Protocol):
    """Finds films by IMDb id, or else by title and year."""

    def look_up(self, wanted: Mapping[str, Film]) -> dict[str, FilmRecord]:
        """Take what is known so far by work, and return a record for each work that is found."""


def look_up_films(works: Iterable[str], sources: Sequence[FilmSource]) -> dict[str, FilmRecord]:
    """Ask each source in turn about the works that still lack a cast. The first answer stands."""
    guessed = {work: _from_name(work) for work in works}
    found: dict[str, FilmRecord] = {}
    for source in sources:
        wanted = {
            work: _merged(found[work].film, film) if work in found else film
            for work, film in guessed.items()
            if work not in found or not found[work].cast
        }
        for work, record in source.look_up(wanted).items() if wanted else ():
            film = _merged(found[work].film, record.film) if work in found else record.film
            found[work] = FilmRecord(film, record.cast)
    return found


def title_key(title: str) -> str:
    """Return a title without case or punctuation."""
    return " ".join(words_of(title.replace("&", "and"))).replace("'", "")


def only_match(matches: Sequence[T], film: Film) -> T | None:
    """Return the one match of a title and year. Several are reported, not chosen among."""
    if len(matches) > 1:
        message = "%d films are called %s (%s). Give its imdb_id in the films table."
        logging.getLogger(__name__).warning(message, len(matches), film.title, film.year)
    return matches[0] if len(matches) == 1 else None


def _from_name(work: str) -> Film:
    """Read a file's name such as tt0123456 or Paper Kites (1999)."""
    if re.fullmatch(r"tt\d{7,8}", work):
        return Film(imdb_id=work)
    match = _TITLE_AND_YEAR.fullmatch(work)
    return (
        Film(title=match["title"].replace("_", " "), year=int(match["year"])) if match else Film()
    )


def _merged(first: Film, second: Film) -> Film:
    gaps = (f.name for f in fields(Film) if getattr(first, f.name) in (None, "", ()))
    return replace(first, **{name: getattr(second, name) for name in gaps})


class FilmSources(Settings):
    """Sources beyond the user's own tables, all off by default. `config.yaml` explains each."""

    imdb_datasets: str | None = None
    cinemagoer: str | None = None
    tmdb: bool = False
    tmdb_address: str = "https://api.themoviedb.org/3"

    @property
    def databases(self) -> list[str]:
        """Those of the sources that are files or folders."""
        return [path for path in (self.imdb_datasets, self.cinemagoer) if path]
