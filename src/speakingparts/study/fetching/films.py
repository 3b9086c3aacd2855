"""The films table, from the fetched ratings."""

import html
import os
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.keys import IMDB_ID, imdb_id_in
from speakingparts.files.tables import Column, Row, read_rows, write_table

# Each source, with the columns that are taken from it. The first that has a value gives it.
_SOURCES = {
    "bechdel_ratings_2025.parquet": ("title", "year", "rating"),
    "bechdel_detailed_2021.csv": ("title", "year", "rating", "dubious"),
    "tidytuesday_movies.csv": ("runtime", "genre", "rated"),
}
_HEADER = ("title", "year", "rating", "dubious", "runtime", "genre", "rated")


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
