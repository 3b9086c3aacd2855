"""The figures of the manual's results page, as Markdown."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.files.text import read_text
from speakingparts.report.exhibits import Record, grid_of, read_records
from speakingparts.report.findings import findings_of
from speakingparts.report.site import Section

_START, _END = "<!-- The workflow writes from here. -->", "<!-- The workflow writes to here. -->"
# By group of the catalogue: a table, and the cells of the rows to show.
_TABLES: dict[str, list[tuple[str, Record]]] = {
    "references": [("references_summary", {})],
    "comparison": [("comparison", {"measure": "Pass or fail by p_pass", "system": "best"})],
    "line_labels": [("line_labels", {"scripts_compared": "Not tuned on"})],
    "speakers": [("speakers", {})],
    "models": [("models", {"method": "best"})],
}


def results_text(sections: Sequence[Section]) -> str:
    """Return the findings of the real corpora, each with a few tables."""
    real = [section for section in sections if not section.demonstration]
    return "\n\n".join(block for section in real for block in _blocks(section)) + "\n"


def update_page(page: Path, text: str) -> None:
    """Put the text between the two marks of a page."""
    before, *rest = re.split(f"{_START}|{_END}", read_text(page))
    if len(rest) != 2 or not text.strip():
        cause = "It lacks its two marks, or the run had no real corpus"
        raise InputError(page, cause, "Run in the checkout, with data_dir set")
    write_text(page, f"{before}{_START}\n\n{text}\n{_END}{rest[1]}")


def _blocks(section: Section) -> Iterator[str]:
    yield f"### {section.title}"
    if findings := findings_of(section):
        columns = ("measure", "published", "the paper's method, run here", "best")
        yield _table([dict(zip(columns, row, strict=True)) for row in findings["rows"]], True)
    for group, tables in _TABLES.items():
        folder = section.folder_of(group)
        for name, cells in tables if folder and (section.reproduces or group == "models") else ():
            rows = read_records(Path(folder or "", f"{name}.csv"))
            if rows := [row for row in rows if cells.items() <= row.items()]:
                yield _table(rows, False)


def _table(records: list[Record], as_they_are: bool) -> str:
    grid = grid_of(records)
    rows = [[text for text, _ in cells] for _, cells in grid.rows]
    if as_they_are:
        rows = [[row[key] for key in row if any(r[key] for r in records)] for row in records]
    lines = [grid.header, ["---"] * len(grid.header), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "/") for c in row) + " |" for row in lines)
