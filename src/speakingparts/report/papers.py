"""The papers' figures, set beside ours and always marked as published."""

import io
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from speakingparts.errors import NotEnoughDataError

Table: TypeAlias = pd.DataFrame | NotEnoughDataError
OURS, PUBLISHED = "ours", "published"


def published_tables(section: str | None) -> dict[str, pd.DataFrame]:
    """Return a section of the papers' figures. Cells stay text, with the digits as printed."""
    if section is None:
        return {}
    sections = tomllib.loads(Path(__file__).with_name("papers.toml").read_text("utf-8"))
    return {
        name: pd.read_csv(io.StringIO(rows), dtype=str) for name, rows in sections[section].items()
    }


def beside_published(tables: Mapping[str, Table], section: str | None) -> dict[str, Table]:
    """Add a `source` column, and put each published row under ours with the same first cell."""
    published = published_tables(section)
    return {
        name: _interleave(table, published.get(name)) if isinstance(table, pd.DataFrame) else table
        for name, table in tables.items()
    }


def _interleave(ours: pd.DataFrame, theirs: pd.DataFrame | None) -> pd.DataFrame:
    key = ours.columns[0]
    rows = ours.astype(object).assign(source=OURS)
    if theirs is not None:
        rows = pd.concat([rows, theirs.assign(source=PUBLISHED)], ignore_index=True)
        rows = rows.iloc[pd.factorize(rows[key].astype(str))[0].argsort(stable=True)]
    return rows[[key, "source", *ours.columns[1:]]]
