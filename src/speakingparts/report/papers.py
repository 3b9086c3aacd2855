"""The papers' figures, set beside ours and always marked as published."""

import io
from collections.abc import Mapping
from functools import cache

import pandas as pd

from speakingparts.model import Method
from speakingparts.model.tables import Table
from speakingparts.report import read_toml

OURS, PUBLISHED = "ours", "published"
# What joins a row of ours to the paper's: a frame's index of this name, or else its first column.
KEY = "key"
# "Published" is also the name of a method, so a last column says whose figures a row has.
FIGURES = "figures"
PRINTED = "printed in the paper"
_PAPERS_METHOD, _OUR_METHOD = "the paper's method, run here", "our method, run here"
_STORED, _COUNTED = "another system's stored output", "counted here, in our data"
_OF_NO_METHOD = ("composition", "failures_by_decade")


@cache
def paper_tables(section: str | None) -> dict[str, pd.DataFrame]:
    """Return a section of the papers' figures. Cells stay text, with the digits as printed."""
    if section is None:
        return {}
    printed = read_toml("papers.toml")[section]
    tables = {name: pd.read_csv(io.StringIO(rows), dtype=str) for name, rows in printed.items()}
    return {name: t.set_index(KEY) if KEY in t else t for name, t in tables.items()}


def paper_figure(section: str | None, table: str, key: str, column: str) -> str:
    """Return one figure as printed, or nothing if the paper does not give it."""
    figures = paper_tables(section).get(table)
    figure = None if figures is None else figures[column].get(key)
    return figure if isinstance(figure, str) else ""


def listed_components(section: str | None) -> list[int]:
    """Return the components whose occurrences the paper counts. Its annexes have them too."""
    counts = paper_tables(section).get("component_counts")
    return [] if counts is None else counts["component"].astype(int).tolist()


def keyed(rows: Mapping[str, Mapping[str, object]]) -> pd.DataFrame:
    """Return a frame of rows, each under the key that it has in `papers.toml`."""
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name=KEY), dtype=object)


def our_figure(table: Table, key: object, column: str) -> float | None:
    """Return a cell of a keyed table of ours, if the table could be made and has it."""
    return table[column].get(key) if isinstance(table, pd.DataFrame) else None


def beside_papers(tables: Mapping[str, Table], section: str | None) -> dict[str, Table]:
    """Add `source` and `figures`, and put each of the paper's rows under ours with its key."""
    published = paper_tables(section)
    return {
        name: _interleave(table, published.get(name)) if isinstance(table, pd.DataFrame) else table
        for name, table in marked_as_run_here(tables, _PAPERS_METHOD).items()
    }


def marked_as_run_here(tables: Mapping[str, Table], otherwise: str = "") -> dict[str, Table]:
    """Add `figures` to each table, by its `system` or `method`, or else from `otherwise`."""
    marked = dict(tables)
    for name, table in tables.items():
        if isinstance(table, pd.DataFrame):
            default = _COUNTED if name in _OF_NO_METHOD else otherwise
            systems = table.get("system", table.get("method"))
            if systems is not None:
                marked[name] = table.assign(**{FIGURES: [_whose(s) or default for s in systems]})
            elif default:
                marked[name] = table.assign(**{FIGURES: default})
    return marked


def _whose(system: object) -> str:
    """Go by names such as "best, no cast lists", "published method" and "Peer, stored scores"."""
    name = str(system)
    if ", stored " in name:
        return _STORED
    if name.startswith(Method.BEST):
        return _OUR_METHOD
    return _PAPERS_METHOD if name.startswith(Method.PUBLISHED) else ""


def _interleave(ours: pd.DataFrame, theirs: pd.DataFrame | None) -> pd.DataFrame:
    first = ours.columns[0]
    rows = ours.astype(object).assign(source=OURS)
    if theirs is not None:
        rows = pd.concat([rows, theirs.assign(source=PUBLISHED, **{FIGURES: PRINTED})])
        keys = rows.index if theirs.index.name == KEY else rows[first].astype(str)
        rows = rows.iloc[pd.factorize(keys)[0].argsort(kind="stable")]
    return rows[[first, "source", *ours.columns[1:]]].reset_index(drop=True)
