"""Facts about finished films, and viewers' ratings of them."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

from speakingparts.files.keys import IMDB_ID, WORK, imdb_id_in, work_keys
from speakingparts.files.tables import Column, Row, read_all_rows, whole_number, yes_or_no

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
