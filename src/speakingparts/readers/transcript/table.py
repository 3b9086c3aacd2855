"""Transcripts as tables, with a row for each speech."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.folders import suffix_of
from speakingparts.files.tables import Column, has_columns, read_rows
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.entries import Entry, assemble

_SPEAKERS = ("character", "person", "person_scene", "name", "speaker_name", "character_name")
_COLUMNS = (
    Column("speaker", _SPEAKERS, warn_of_rivals=True),
    Column("text", ("line", "dialogue", "dialog", "transcript", "speech", "quote", "lines")),
    Column("season", required=False),
    Column("episode", ("episode_name", "episode_number", "episode_id"), required=False),
    Column("scene", ("scene_number", "scene_id"), required=False),
)


def fit(document: Document) -> float:
    """Tell a table by its suffix or, since spreadsheets also save as .txt, by its header."""
    may_be_one = suffix_of(document.path) in (".txt", ".json", "")
    is_table = document.format is formats.TABLE or (
        may_be_one and has_columns(document.path, _COLUMNS)
    )
    return float(is_table)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Stage directions inside a line stay in it, as in the paper."""
    return assemble(document, _entries(document.path), steps.labels)


def _entries(path: Path) -> Iterator[Entry]:
    """Spreadsheets often name an episode or a scene only where it starts."""
    season = episode = scene = ""
    for row in read_rows(path, _COLUMNS):
        season, episode = _label(row["season"]) or season, _label(row["episode"]) or episode
        scene, label = _label(row["scene"]) or scene, ".".join(filter(None, (season, episode)))
        yield Entry(row["speaker"], row["text"], row.number, episode=label, scene=scene)


def _label(cell: str) -> str:
    """A spreadsheet may have turned episode 3 into 3.0."""
    number = cell[:-2] if cell.endswith((".0", ",0")) else cell
    return unicodedata.normalize("NFKC", number) if number.isdecimal() else cell


TRANSCRIPT_TABLE = Reader(Kind.TRANSCRIPT, fit, read)
