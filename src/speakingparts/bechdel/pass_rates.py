"""How many works pass, by season or by any column of a table about them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from speakingparts.bechdel.verdict import PASS
from speakingparts.errors import InputError, NotEnoughDataError
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, Row, read_rows, whole_number
from speakingparts.intervals import wilson
from speakingparts.model.tables import Table

ALL, _DECADE, _UNKNOWN = "all", "decade", "unknown"


def read_groups(
    paths: Iterable[Path | str], columns: Sequence[str], required: bool = True
) -> pd.DataFrame:
    """Return `work, by, group`. A cell may list several groups, and `decade` comes from `year`.

    A column that the table lacks is an error, or if not `required` leaves the groups unknown.
    """
    wanted = [Column(name, ("year",) if name == _DECADE else (), required) for name in columns]
    groups = [
        (key, name, group)
        for path in (paths if columns else ())
        for row in read_rows(Path(path), [WORK, IMDB_ID, *wanted])
        for name in columns
        for group in _groups_in(row, name)
        for key in work_keys(row)
    ]
    return pd.DataFrame(groups, columns=["work", "by", "group"], dtype=str).drop_duplicates()


def _groups_in(row: Row, column: str) -> list[str]:
    if column == _DECADE:
        year = row.parse(column, lambda cell: whole_number(cell.removesuffix("s")), "a year")
        return [_UNKNOWN if year is None else f"{year // 10 * 10}s"]
    return [part.strip() for part in re.split("[|;]", row[column]) if part.strip()] or [_UNKNOWN]


def check_groups(groups: pd.DataFrame, works: Iterable[str], path: Path) -> None:
    """Refuse a table that is about other works."""
    if groups["work"].isin(list(works)).sum() == 0:
        raise InputError(path, "No row is about these works", "Put each file's stem under `work`")


def pass_rates(scores: pd.DataFrame, groups: pd.DataFrame) -> Table:
    """Return the share that pass, of all scored works and of each group, beside the men's test."""
    scored = scores.dropna(subset="score")
    if scored.empty:
        return NotEnoughDataError("Needs a work that can be read.")
    grouped = scored.merge(groups, on="work").groupby(["by", "group"])
    parts = [((ALL, ALL), scored), *grouped]
    return pd.DataFrame({"by": by, "group": group} | _rate(part) for (by, group), part in parts)


def season_trend(episodes: pd.DataFrame) -> Table:
    """Return the share of episodes that pass. Files of one episode each count as one series."""
    if episodes.empty:
        return NotEnoughDataError("Needs transcripts.")
    parts = defaultdict(list)
    for row in episodes.sort_values("season", kind="stable").itertuples():
        season = _UNKNOWN if pd.isna(row.season) else str(int(row.season))
        parts[row.work if row.episode else "", season].append(row.Index)
    return pd.DataFrame(
        {"work": work, "season": season} | _rate(episodes.loc[rows], "episodes")
        for (work, season), rows in sorted(parts.items(), key=lambda part: part[0][0])
    )


def _rate(scores: pd.DataFrame, unit: str = "works") -> dict[str, object]:
    passes, mirrored = int((scores["score"] == PASS).sum()), scores["mirrored_score"].dropna()
    return {
        unit: len(scores),
        "passes": passes,
        "pass_rate": passes / len(scores),
        **wilson(passes, len(scores)),
        "mirrored_pass_rate": (mirrored == PASS).mean() if len(mirrored) else None,
    }
