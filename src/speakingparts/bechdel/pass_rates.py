"""How many works pass, by season or by any column of a table about them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from speakingparts.bechdel.results import Result, Tally
from speakingparts.bechdel.series import Series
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


def pass_rates(works: Sequence[Result], groups: pd.DataFrame) -> Table:
    """Return the share that pass, of all scored works and of each group, beside the men's test."""
    if not works:
        return NotEnoughDataError("Needs a work that can be read.")
    names = pd.DataFrame({"work": [work.name for work in works], "position": range(len(works))})
    grouped = names.merge(groups, on="work").groupby(["by", "group"])["position"]
    parts = [((ALL, ALL), works), *((key, [works[i] for i in part]) for key, part in grouped)]
    return pd.DataFrame({"by": by, "group": group} | _rate(part) for (by, group), part in parts)


def season_trend(series: Sequence[Series]) -> Table:
    """Return the share of episodes that pass in each season."""
    if not series:
        return NotEnoughDataError("Needs transcripts.")
    return pd.DataFrame(
        {"work": one.name, "season": season} | _rate(episodes, "episodes")
        for one in series
        for season, episodes in one.seasons.items()
    )


def _rate(results: Sequence[Result], unit: str = "works") -> dict[str, object]:
    tally = Tally.of(result.verdict for result in results)
    mirrored = [r.mirrored_score == PASS for r in results if r.mirrored_score is not None]
    return {
        unit: tally.total,
        "passes": tally.passes,
        "pass_rate": tally.passes / tally.total,
        **wilson(tally.passes, tally.total),
        "mirrored_pass_rate": sum(mirrored) / len(mirrored) if mirrored else None,
        "doubtful": tally.doubtful,
        "doubt_low": tally.fewest / tally.total,
        "doubt_high": tally.most / tally.total,
    }
