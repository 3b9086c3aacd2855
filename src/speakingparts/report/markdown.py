"""The figures of the manual's results page, as Markdown."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.files.text import read_text
from speakingparts.report.groups import PlainTable
from speakingparts.report.layout import lay_out_table
from speakingparts.report.site import Section

_START, _END = "<!-- The workflow writes from here. -->", "<!-- The workflow writes to here. -->"


class _Excerpt(NamedTuple):
    """The part of a table that the manual shows. The report has it whole."""

    table: str
    columns: str
    rows: str = ""  # a pattern for their cells, joined by commas


# By group of the catalogue.
_EXCERPTS = {
    "comparison": _Excerpt(
        "comparison",
        "films_compared system films macro_f1 low high",
        "(All films|Without dub|In common).*Pass or fail by score",
    ),
    "passages": _Excerpt("passages", "decider passages f1 citations valid_citations"),
    "line_labels": _Excerpt("line_labels", "method scripts lines accuracy", "Not tuned on"),
    "speakers": _Excerpt("speakers", "novels_compared system novels accuracy gender"),
}


def results_text(sections: Sequence[Section]) -> str:
    """Return the findings of the real corpora. Of voices, only the papers' by one model."""
    firsts: dict[object, Section] = {}
    for section in sections:
        voices = section.group("voices")
        is_wanted = section.reproduces or (not voices and (section.findings or section.answers))
        if is_wanted and not section.demonstration:
            firsts.setdefault(voices.folder.parent if voices else section.name, section)
    return "\n\n".join(block for section in firsts.values() for block in _blocks(section)) + "\n"


def update_page(page: Path, text: str) -> None:
    """Put the text between the two marks of a page."""
    before, *rest = re.split(f"{_START}|{_END}", read_text(page))
    if len(rest) != 2 or not text.strip():
        cause = "It lacks its two marks, or the run had no real corpus"
        raise InputError(page, cause, "Run in the checkout, with data_dir set")
    write_text(page, f"{before}{_START}\n\n{text}\n{_END}{rest[1]}")


def _blocks(section: Section) -> Iterator[str]:
    yield f"### {section.title}"
    if section.answers:
        yield "\n".join(f"- **{claim}.** {answer}" for claim, answer in section.answers)
    if section.findings:
        header = ("Measure", "Printed in the paper", "The paper's method, run here", "Our method")
        columns = [
            c
            for c in zip(header, *(one[:4] for one in section.findings), strict=True)
            if any(c[1:])
        ]
        yield _table(*zip(*columns, strict=True))
    for group in section.groups:
        if section.reproduces and (excerpt := _EXCERPTS.get(group.name)):
            names = excerpt.columns.split()
            rows = [
                [record.get(name) for name in names]
                for record in group.tables[excerpt.table].records()
                if re.match(excerpt.rows, ",".join(map(str, record.values())))
            ]
            if rows:
                shown = lay_out_table(PlainTable(names, rows))
                yield _table(shown.header, *([c.text for c in row.cells] for row in shown.rows))


def _table(header: Sequence[str], *rows: Sequence[str]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "/") for c in row) + " |" for row in lines)
