"""A transcript, as a table or as `Name: line` text, to a Work."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document, read_document
from speakingparts.files.folders import TABLE_SUFFIXES, suffix_of, work_name
from speakingparts.files.tables import Column, has_columns, read_rows
from speakingparts.files.text import split_lines
from speakingparts.model import Character, Kind, Method, Turn, Work
from speakingparts.characters.labels import is_one_name, with_one_spelling

_SPEAKERS = ("character", "person", "person_scene", "name", "speaker_name", "character_name")
_COLUMNS = (
    Column("speaker", _SPEAKERS, warn_of_rivals=True),
    Column("text", ("line", "dialogue", "dialog", "transcript", "speech", "quote", "lines")),
    Column("season", required=False),
    Column("episode", ("episode_name", "episode_number", "episode_id"), required=False),
    Column("scene", ("scene_number", "scene_id"), required=False),
)
SPOKEN_LINE = re.compile(
    r"\s*+(?P<speaker>[^\W\d][\w \xa0.'’&#-]{0,39}?)(?:\s?\([^()]{0,80}\))?:\s++(?P<text>\S.*)"
)
# Fan transcripts have these words where the speaker would be.
_SCENE_MARKER = "scene"
_NOT_SPEECH = ("scene directions", "stage directions", "story", "teleplay", "written by")
_RUNS_ON = "\n"
_SCENE_HEADING = re.compile(r"\s*+(?:[\[(]\s?(?i:scene|cut to)\b|(?:INT|EXT)\.|(?i:scene) \d)")


@dataclass(frozen=True, slots=True)
class _Entry:
    speaker: str
    text: str
    line: int
    start: int | None = None
    end: int | None = None
    episode: str = ""
    scene: str = ""


def is_table(path: Path) -> bool:
    """Tell a table by its suffix or, since spreadsheets also save as .txt, by its header."""
    suffix = suffix_of(path)
    return suffix in TABLE_SUFFIXES or (
        suffix in (".txt", ".json", "") and has_columns(path, _COLUMNS)
    )


def read_transcript(path: Path, method: Method) -> Work:
    """Read a transcript. Stage directions inside a line stay in it, as in the paper."""
    if is_table(path):
        return _assemble(path, _table_entries(path), method)
    document = read_document(path)
    work = _assemble(path, _text_entries(document), method)
    return replace(work, turns=document.placed(list(work.turns)))


def _table_entries(path: Path) -> Iterable[_Entry]:
    """Spreadsheets often name an episode or a scene only where it starts."""
    season = episode = scene = ""
    for row in read_rows(path, _COLUMNS):
        season, episode = _label(row["season"]) or season, _label(row["episode"]) or episode
        scene, label = _label(row["scene"]) or scene, ".".join(filter(None, (season, episode)))
        yield _Entry(row["speaker"], row["text"], row.number, episode=label, scene=scene)


def _label(cell: str) -> str:
    """A spreadsheet may have turned episode 3 into 3.0."""
    number = cell[:-2] if cell.endswith((".0", ",0")) else cell
    return unicodedata.normalize("NFKC", number) if number.isdecimal() else cell


def _text_entries(document: Document) -> Iterable[_Entry]:
    entries: list[_Entry] = []
    offset, runs_on = 0, False
    for number, whole in enumerate(split_lines(document.text), start=1):
        line, end = whole.rstrip(), offset + len(whole.rstrip())
        if _SCENE_HEADING.match(line):
            entries.append(_Entry(_SCENE_MARKER, line, number))
        elif match := SPOKEN_LINE.match(line):
            span = offset + match.start("text"), end
            entries.append(_Entry(match["speaker"].strip(), match["text"], number, *span))
        elif line and runs_on and line.lstrip()[0] not in "[(":
            entries.append(_Entry(_RUNS_ON, line.lstrip(), number, end=end))
        elif line:
            entries.append(_Entry("", line, number))
        is_speech = bool(line) and entries[-1].end is not None
        runs_on = is_speech and not line.endswith(tuple('.!?…)]"”'))
        offset += len(whole) + 1
    return _with_wrapped_lines_joined(entries)


def _with_wrapped_lines_joined(entries: list[_Entry]) -> Iterable[_Entry]:
    starts = [i for i, entry in enumerate(entries) if entry.speaker != _RUNS_ON]
    for start, stop in pairwise([*starts, len(entries)]):
        text = " ".join(entry.text for entry in entries[start:stop])
        yield replace(entries[start], text=text, end=entries[stop - 1].end)


def _assemble(path: Path, entries: Iterable[_Entry], method: Method) -> Work:
    name = work_name(path)
    turns: list[Turn] = []
    scene, place, dropped, scenes_marked = 0, None, 0, False
    for entry in entries:
        if entry.speaker.lower() == _SCENE_MARKER:
            place, scenes_marked = None, True
            continue
        if not entry.speaker or not entry.text or entry.speaker.lower() in _NOT_SPEECH:
            dropped += 1
            continue
        if place != (entry.episode, entry.scene):
            scene, place = scene + 1, (entry.episode, entry.scene)
        scenes_marked = scenes_marked or bool(entry.scene)
        source = (entry.line, entry.start, entry.end, entry.episode)
        turns.append(Turn(name, scene, 0, entry.speaker, entry.text, *source))
    if not turns:
        raise InputError(
            path, "No line has both a speaker and text", "Check that it is a transcript"
        )

    turns, notes = with_one_spelling(turns, without_directions=method is Method.BEST)
    if dropped:
        notes.append(f"Left out {dropped} line(s) without a speaker or without text.")
    if not scenes_marked:
        notes.append(
            "Scenes are not marked, so each episode is taken as one scene, "
            "and speeches that follow each other as a conversation."
        )
    speakers = Counter(turn.speaker for turn in turns)
    characters = tuple(Character(who, named=is_one_name(who)) for who, _ in speakers.most_common())
    return Work(name, Kind.TRANSCRIPT, method, tuple(turns), characters, tuple(notes))
