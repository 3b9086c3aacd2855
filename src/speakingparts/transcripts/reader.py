"""A transcript, as a table or as `Name: line` text, to a Work."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import read_document
from speakingparts.files.folders import TABLE_SUFFIXES
from speakingparts.files.tables import Column, read_rows
from speakingparts.files.text import fold_space, split_lines
from speakingparts.gender.words import is_named
from speakingparts.model import Character, Kind, Method, Turn, Work

_COLUMNS = (
    Column("speaker", ("character", "person", "person_scene", "name")),
    Column("text", ("line", "dialogue", "dialog", "transcript")),
    Column("season", required=False),
    Column("episode", ("episode_name",), required=False),
    Column("scene", required=False),
)
SPOKEN_LINE = re.compile(
    r"\s*(?P<speaker>[^\W\d][\w .'’&#-]{0,39}?)(?: ?\([^()]{0,80}\))?:[ \t]+(?P<text>\S.*)"
)
# Fan transcripts open a scene with a line whose "speaker" is this word.
_SCENE_MARKER = "scene"


@dataclass(frozen=True, slots=True)
class _Entry:
    speaker: str
    text: str
    line: int
    start: int | None = None
    episode: str = ""
    scene: str = ""


def read_transcript(path: Path, method: Method) -> Work:
    """Read a transcript. Stage directions inside a line stay in it, as in the paper."""
    is_table = path.suffix.lower() in TABLE_SUFFIXES
    return _assemble(path, _table_entries(path) if is_table else _text_entries(path), method)


def _table_entries(path: Path) -> Iterable[_Entry]:
    return (
        _Entry(
            row["speaker"],
            row["text"],
            row.number,
            episode=".".join(filter(None, (row["season"], row["episode"]))),
            scene=row["scene"],
        )
        for row in read_rows(path, _COLUMNS)
    )


def _text_entries(path: Path) -> Iterable[_Entry]:
    entries, offset = [], 0
    for number, line in enumerate(split_lines(read_document(path).text), start=1):
        if match := SPOKEN_LINE.match(line.rstrip()):
            start = offset + match.start("text")
            entries.append(_Entry(match["speaker"].strip(), match["text"], number, start))
        elif line.strip():
            entries.append(_Entry("", line, number))
        offset += len(line) + 1
    return entries


def _assemble(path: Path, entries: Iterable[_Entry], method: Method) -> Work:
    turns: list[Turn] = []
    scene, place, dropped, scenes_marked = 0, None, 0, False
    for entry in entries:
        if entry.speaker.lower() == _SCENE_MARKER:
            place, scenes_marked = None, True
            continue
        if not entry.speaker or not entry.text:
            dropped += 1
            continue
        if place != (entry.episode, entry.scene):
            scene, place = scene + 1, (entry.episode, entry.scene)
        scenes_marked = scenes_marked or bool(entry.scene)
        end = None if entry.start is None else entry.start + len(entry.text)
        source = (entry.line, entry.start, end, entry.episode)
        turns.append(Turn(path.stem, scene, 0, entry.speaker, entry.text, *source))
    if not turns:
        raise InputError(
            path, "No line has both a speaker and text", "Check that it is a transcript"
        )

    turns, notes = _with_one_spelling(turns)
    if dropped:
        notes.append(f"Left out {dropped} line(s) without a speaker or without text.")
    if not scenes_marked:
        notes.append("Scenes are not marked, so each episode is taken as one scene.")
    speakers = Counter(turn.speaker for turn in turns)
    characters = tuple(Character(name, named=is_named(name)) for name, _ in speakers.most_common())
    return Work(path.stem, Kind.TRANSCRIPT, method, tuple(turns), characters, tuple(notes))


def _with_one_spelling(turns: list[Turn]) -> tuple[list[Turn], list[str]]:
    """Treat ANN and "Ann." as whichever spelling of Ann is commonest, and say so."""
    usual: dict[str, str] = {}
    spelling = {}
    for name, _ in Counter(turn.speaker for turn in turns).most_common():
        key = fold_space(unicodedata.normalize("NFKC", name)).casefold().rstrip(".:")
        if usual.setdefault(key, name) != name:
            spelling[name] = usual[key]
    if not spelling:
        return turns, []
    respelt = [
        replace(t, speaker=spelling[t.speaker]) if t.speaker in spelling else t for t in turns
    ]
    other, same = next(iter(spelling.items()))
    return respelt, [
        f"Merged {len(spelling)} spelling(s) of speakers, such as {other!r} with {same!r}."
    ]
