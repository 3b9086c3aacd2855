"""Facts about finished films, and viewers' ratings of them."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, Row, read_rows, whole_number, yes_or_no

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
)


@dataclass(frozen=True)
class Film:
    """A row of a films table. `rating` is the viewers' score from 0 to 3: a label, not a feature."""

    keys: tuple[str, ...] = ()
    title: str = ""
    year: int | None = None
    runtime: int | None = None
    genres: tuple[str, ...] = ()
    certificate: str = ""
    rating: int | None = None
    dubious: bool = False


def read_films(path: Path) -> dict[str, Film]:
    """Return each film under its work's name and under its IMDb id."""
    return {key: film for film in map(_film, read_rows(path, _COLUMNS)) for key in film.keys}


def _film(row: Row) -> Film:
    return Film(
        keys=tuple(work_keys(row)),
        title=html.unescape(row["title"]),
        year=row.parse("year", whole_number, "a year"),
        runtime=row.parse("runtime_min", whole_number, "whole minutes"),
        genres=tuple(genre.strip() for genre in re.split("[|,]", row["genres"]) if genre.strip()),
        certificate=row["mpaa"],
        rating=row.parse("rating", _rating, "0, 1, 2 or 3"),
        dubious=bool(row.parse("dubious", yes_or_no, "0 or 1")),
    )


def _rating(cell: str) -> int:
    return (0, 1, 2, 3).index(whole_number(cell))
