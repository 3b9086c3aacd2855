"""At which test films fail, by decade (thesis, Figure 5.1)."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from speakingparts.characters.casts.facts import Film
from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.files.tables import Column, read_rows, whole_number
from speakingparts.model.tables import Table

_COLUMNS = (Column("year"), Column("clean_test"), Column("intgross"))
_RATINGS = {"nowomen": 0, "notalk": 1, "men": 2, "ok": 3}


def read_population(path: Path, settings: EvaluationSettings) -> list[Film]:
    """Return the widely released films of FiveThirtyEight's table."""
    return [
        Film(
            year=row.parse("year", whole_number, "a year"),
            rating=_RATINGS.get(row["clean_test"]),
            dubious=row["clean_test"] == "dubious",
        )
        for row in read_rows(path, _COLUMNS)
        if row["intgross"].isdigit() and int(row["intgross"]) > settings.least_takings
    ]


def failures_by_decade(films: Iterable[Film], settings: EvaluationSettings) -> Table:
    """Return the share of each decade's films that fail at T1, at T2 and at T3."""
    rated = [
        (f"{film.year // 10}0s", film.rating)
        for film in films
        if film.year and film.year >= settings.first_year
        if film.rating is not None and not film.dubious
    ]
    if not rated:
        return NotEnoughDataError(f"Needs rated films from {settings.first_year} or later.")
    ratings = pd.DataFrame(rated, columns=["decade", "rating"])
    ratings = pd.concat([ratings, ratings.assign(decade="all")])
    shares = {f"fails_t{n + 1}": ("rating", lambda r, n=n: (r == n).mean()) for n in range(3)}
    return ratings.groupby("decade", as_index=False).agg(films=("rating", "size"), **shares)
