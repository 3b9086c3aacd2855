"""Transcripts as tables, with a row for each speech."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.folders import suffix_of
from speakingparts.files.tables import Row, has_columns, read_rows
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.columns import COLUMNS, DIVISIONS, SPEAKER, TEXT
from speakingparts.readers.transcript.entries import SCENE_MARKER, Entry, assemble
from speakingparts.readers.transcript.places import explicit_heading
from speakingparts.readers.transcript.times import as_clock, time_unit
from speakingparts.readers.transcript.words import is_not_speech

_HEAD = 5000


def fit(document: Document) -> float:
    """Tell a table by its suffix or, since spreadsheets also save as .txt, by its header."""
    if document.format is formats.TABLE:
        return 1
    may_be_one = suffix_of(document.path) in (".txt", "") and _may_have_header(
        document.text[:_HEAD]
    )
    return float(may_be_one and has_columns(document.path, COLUMNS))


def _may_have_header(head: str) -> bool:
    """Look before the file is opened again. A Markdown table is for the reader of text."""
    for line in head.splitlines():
        for delimiter in ",;\t|":
            if delimiter in line and line[0] not in "|!":
                titles = [title.strip('" ') for title in line.split(delimiter)]
                if SPEAKER.place_in(titles) is not None and TEXT.place_in(titles) is not None:
                    return "--|" not in head and "-- |" not in head
    return False


def read(document: Document, steps: ReadingSteps) -> Work:
    """Stage directions inside a line stay in it, as in the paper."""
    rows = read_rows(document.path, COLUMNS)
    entries = entries_of(rows)
    if suffix_of(document.path) in (".jsonl", ".ndjson"):
        unit = time_unit(rows)
        entries = (replace(entry, time=as_clock(entry.time, unit)) for entry in entries)
    return assemble(document, entries, steps.labels)


def entries_of(rows: Iterable[Row]) -> Iterator[Entry]:
    """Spreadsheets often name an episode or a scene only where it starts."""
    now = {column.name: "" for column in DIVISIONS}
    for row in rows:
        for name in now:
            if cell := row[name]:
                now[name] = _label(cell)
        speaker, text = row["speaker"], row["text"]
        scene = [now["act"], now["scene"], now["conversation_id"], now["location"]]
        if not any(scene) and (not speaker or is_not_speech(speaker)):
            heading = explicit_heading(text)
            speaker, text = (speaker, text) if heading is None else (SCENE_MARKER, heading)
        yield Entry(
            speaker=speaker,
            text=text,
            line=row.number,
            episode=".".join(filter(None, (now["season"], now["episode"]))),
            scene="\n".join(scene).strip(),
            heading=_heading(now["act"], now["scene"], now["location"]),
            time=row["time"],
        )


def _heading(act: str, scene: str, place: str) -> str:
    """Name the scene as the table does: "Act 1, Scene 2, Kitchen"."""
    act = f"Act {act}" if act.isdecimal() else act
    scene = f"Scene {scene}" if scene.isdecimal() else scene
    return ", ".join(filter(None, (act, scene, place)))


def _label(cell: str) -> str:
    """A spreadsheet may have turned episode 3 into 3.0."""
    number = cell[:-2] if cell.endswith((".0", ",0")) else cell
    return unicodedata.normalize("NFKC", number) if number.isdecimal() else cell


TRANSCRIPT_TABLE = Reader(Kind.TRANSCRIPT, fit, read)
