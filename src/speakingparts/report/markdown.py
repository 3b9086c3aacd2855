"""The figures of the manual's results page, as Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.files.text import read_text
from speakingparts.report.layout import lay_out_table
from speakingparts.report.site import Section

_START, _END = "<!-- The workflow writes from here. -->", "<!-- The workflow writes to here. -->"
# By group of the catalogue: a table, and a pattern for the rows to show.
_TABLES = {
    "voices": {"headline": "Lines|AUC"},
    "references": {"references_summary": ""},
    "comparison": {
        "comparison": "All films|(Without dub|In common|Not in doubt).*Pass or fail",
        "unreadable": "",
    },
    "causes": {"causes": ""},
    "screenplay_tables": {"t3_scores": ""},
    "passages": {"passages": ""},
    "line_labels": {"line_labels": "Not tuned on"},
    "speakers": {"speakers": "", "speaker_confidence": ""},
    "claims": {"claims": ""},
    "models": {"models": ".*,best,", "component_matches": r"[^,]+,[^,]+,\d+,[^,]"},
}


def results_text(sections: Sequence[Section]) -> str:
    """Return the findings of the real corpora, each with a few tables."""
    firsts: dict[object, Section] = {}  # of voices, only the first model's
    for section in (section for section in sections if not section.demonstration):
        voices = section.group("voices")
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
        header = ("Measure", "Printed in the paper", "The paper's method, run here", "Best")
        columns = [
            c
            for c in zip(header, *(one[:4] for one in section.findings), strict=True)
            if any(c[1:])
        ]
        yield _table(*zip(*columns, strict=True))
    for group in section.groups:
        if section.reproduces or group.name in ("claims", "models"):
            for name, pattern in _TABLES.get(group.name, {}).items():
                table = group.tables[name]
                rows = [row for row in table.rows if re.match(pattern, ",".join(map(str, row)))]
                if rows:
                    shown = lay_out_table(replace(table, rows=rows))
                    yield _table(shown.header, *([c.text for c in row.cells] for row in shown.rows))


def _table(header: Sequence[str], *rows: Sequence[str]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "/") for c in row) + " |" for row in lines)
