"""The papers' figures, set beside ours and always marked as published."""

import io
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import pandas as pd

from speakingparts.model.tables import Table

OURS, PUBLISHED = "ours", "published"
# What joins a row of ours to the paper's: a frame's index of this name, or else its first column.
KEY = "key"


@cache
def paper_tables(section: str | None) -> dict[str, pd.DataFrame]:
    """Return a section of the papers' figures. Cells stay text, with the digits as printed."""
    if section is None:
        return {}
    sections = tomllib.loads(Path(__file__).with_name("papers.toml").read_text("utf-8"))
    tables = {
        name: pd.read_csv(io.StringIO(rows), dtype=str) for name, rows in sections[section].items()
    }
    return {name: t.set_index(KEY) if KEY in t else t for name, t in tables.items()}


def paper_figure(section: str | None, table: str, key: str, column: str) -> str:
    """Return one figure as printed, or nothing if the paper does not give it."""
    figures = paper_tables(section).get(table)
    figure = None if figures is None else figures[column].get(key)
    return figure if isinstance(figure, str) else ""


def keyed(rows: Mapping[str, Mapping[str, object]]) -> pd.DataFrame:
    """Return a frame of rows, each under the key that it has in `papers.toml`."""
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name=KEY), dtype=object)


def our_figure(table: Table, key: object, column: str) -> float | None:
    """Return a cell of a keyed table of ours, if the table could be made and has it."""
    return table[column].get(key) if isinstance(table, pd.DataFrame) else None


def beside_papers(tables: Mapping[str, Table], section: str | None) -> dict[str, Table]:
    """Add a `source` column, and put each published row under ours with the same key."""
    published = paper_tables(section)
    return {
        name: _interleave(table, published.get(name)) if isinstance(table, pd.DataFrame) else table
        for name, table in tables.items()
    }


def _interleave(ours: pd.DataFrame, theirs: pd.DataFrame | None) -> pd.DataFrame:
    first = ours.columns[0]
    rows = ours.astype(object).assign(source=OURS)
    if theirs is not None:
        rows = pd.concat([rows, theirs.assign(source=PUBLISHED)])
        keys = rows.index if theirs.index.name == KEY else rows[first].astype(str)
        rows = rows.iloc[pd.factorize(keys)[0].argsort(kind="stable")]
    return rows[[first, "source", *ours.columns[1:]]].reset_index(drop=True)
