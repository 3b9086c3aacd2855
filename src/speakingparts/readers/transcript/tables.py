"""Transcripts as tables or JSON, with a row or a record for each speech."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.folders import suffix_of
from speakingparts.files.grids import Grid, grid_of_objects, read_grids
from speakingparts.files.json_records import load_json, speeches_in
from speakingparts.files.lines import Line
from speakingparts.files.speech_tables import (
    COLUMNS,
    DIVISIONS,
    END,
    SPEAKER,
    TEXT,
    TIME,
    SpeechColumns,
    columns_by_content,
)
from speakingparts.files.tables import Row, names_columns, rows_of
from speakingparts.files.text import fold_space, read_text
from speakingparts.language.words import is_personal
from speakingparts.model import Work
from speakingparts.readers.cueing import ends_sentence, find_cueing, is_not_speech, openings_of
from speakingparts.readers.cues import colon_cue
from speakingparts.readers.headings import scene_mark_in
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.transcript.captions import Caption, work_of_captions
from speakingparts.readers.transcript.entries import (
    NUMBER_OF_UNITS,
    SCENE_MARKER,
    Entry,
    assemble,
    joined,
    seconds_in,
)
from speakingparts.readers.transcript.text import entries_of_text

# Of the cells of a column that has no heading to say that it is speech.
_LEAST_TALK = 0.15
_LEAST_SPEECHES = 3
_ROWS_LOOKED_AT = 200
_SEGMENT_COLUMNS = (replace(SPEAKER, required=False), TEXT, TIME, END, *DIVISIONS)
_LEAST_SINGLE_WORDS = 0.9
# Some recognisers list each mark of punctuation as a word.
_BEFORE_A_MARK = re.compile(r" (?=[.,;:!?](?: |$))")
# A word takes about 0.4 seconds, which is 400 milliseconds.
_MOST_SECONDS_PER_WORD = 30


def read_table(document: Document, steps: ReadingSteps) -> Work:
    """Read a table by its header, or else by what is in its columns."""
    path, grids = document.path, read_grids(document.path)
    if suffix_of(path) in (".jsonl", ".ndjson") and not names_columns(path, grids, COLUMNS):
        return read_json(replace(document, text=read_text(path)), steps)
    if not names_columns(path, grids, COLUMNS):
        grid = max(grids, key=_evenness)
        if work := _read_by_content(document, grid, steps):
            return work
    rows = rows_of(path, grids, COLUMNS)
    entries = entries_of(rows)
    if suffix_of(path) in (".jsonl", ".ndjson"):
        unit = time_unit(rows)
        entries = (replace(entry, time=as_clock(entry.time, unit)) for entry in entries)
    return assemble(document, entries, steps.labels)


def _evenness(grid: Grid) -> int:
    """Count the rows that have the usual number of cells, unless that is one."""
    widths = Counter(len(row) for row in islice(grid.head(), _ROWS_LOOKED_AT) if any(row))
    width, rows = max(widths.items(), key=lambda item: item[1], default=(0, 0))
    return rows if width > 1 else 0


def _read_by_content(document: Document, grid: Grid, steps: ReadingSteps) -> Work | None:
    """Find the speakers and the speech where no header names both. Return None if there are none.

    Without a column of speakers, the column of most text may hold lines such as `Ann: Soup?`.

    The speakers are the column whose names take turns, and the speech the one that reads like talk.
    """
    rows = [[cell.strip() for cell in row] for row in grid.whole()]
    columns = columns_by_content(rows)
    if columns and _is_dialogue([row for row in rows if len(row) > max(columns)], columns):
        has_header = grid.first_number == 0 or _is_a_header(rows, columns)
        header = [*rows[0]] if has_header else []
        header += [""] * (max(map(len, rows)) - len(header))
        header = [title if _names_neither(title) else "" for title in header]
        header[columns.speaker], header[columns.text] = SPEAKER.name, TEXT.name
        body = [header, *rows[has_header:]]
        named = Grid(lambda: body, lambda: body, first_number=grid.first_number + has_header - 1)
        note = f"Took column {columns.speaker + 1} for speakers and {columns.text + 1} for speech."
        entries = entries_of(rows_of(document.path, [named], COLUMNS))
        return assemble(document, entries, steps.labels, [note])
    if _evenness(grid):
        texts = [max(row, key=len, default="") for row in rows]
    else:  # one column, whose commas may not have been quoted
        texts = [", ".join(filter(None, row)) for row in rows]
    return _read_as_lines(document, texts, grid.first_number, steps)


def _read_as_lines(
    document: Document, texts: Sequence[str], first_number: int, steps: ReadingSteps
) -> Work | None:
    """Read cells or strings as the lines of a text, if speakers' labels recur in them."""
    lines = [
        Line(number, 0, 0, fold_space(text))
        for number, text in enumerate(texts, start=first_number)
        if text.strip()
    ]
    talk = sum(is_personal(line.text) for line in lines)
    if find_cueing(openings_of(lines)).recurring < _LEAST_SPEECHES or talk < _LEAST_TALK * len(
        lines
    ):
        return None
    return assemble(document, entries_of_text(document, lines), steps.labels)


def _is_dialogue(rows: Sequence[Sequence[str]], columns: SpeechColumns) -> bool:
    names = Counter(row[columns.speaker] for row in rows if row[columns.speaker])
    talk = sum(is_personal(row[columns.text]) for row in rows)
    labelled = sum(colon_cue(row[columns.text]) is not None for row in rows)
    recur = len(names) > 1 and names.total() - len(names) >= max(names.total() // 4, 1)
    return recur and talk >= _LEAST_TALK * len(rows) and 2 * labelled < len(rows)


def _is_a_header(rows: Sequence[Sequence[str]], columns: SpeechColumns) -> bool:
    """A heading is no sentence, and does not come again in the column of speakers."""
    if len(rows[0]) <= max(columns):
        return True
    speaker, text = (rows[0][place] for place in columns)
    is_again = any(row[columns.speaker : columns.speaker + 1] == [speaker] for row in rows[1:])
    return not is_again and not ends_sentence(text)


def _names_neither(title: str) -> bool:
    return SPEAKER.place_in([title]) is None and TEXT.place_in([title]) is None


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
            heading = scene_mark_in(text)
            speaker, text = (speaker, text) if heading is None else (SCENE_MARKER, heading)
        yield Entry(
            speaker=speaker,
            text=text,
            line=row.number,
            episode=".".join(filter(None, (now["season"], now["episode"]))),
            scene="\n".join(scene).strip(),
            heading=_heading(now["act"], now["scene"], now["location"]),
            time=row["time"],
            is_direction=not speaker and text.endswith((".", ")", "]")),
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


def as_clock(time: str, unit: float) -> str:
    """Write a number as a timestamp, and leave anything else as it is.

    >>> as_clock("3725.8", 1), as_clock("1:02", 1)
    ('01:02:05', '1:02')
    """
    if not NUMBER_OF_UNITS.fullmatch(time):
        return time
    minutes, second = divmod(int(seconds_in(time, unit) or 0), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"


def time_unit(rows: Sequence[Row]) -> float:
    """Tell seconds (1) from milliseconds (0.001) by the pace of speech, as JSON does not say."""
    cells = [
        cell
        for row in rows
        for cell in (row["time"], row["end"])
        if NUMBER_OF_UNITS.fullmatch(cell)
    ]
    if not cells or not all(cell.isdecimal() for cell in cells):
        return 1
    span = max(map(int, cells)) - min(map(int, cells))
    words = sum(len(row["text"].split()) for row in rows)
    return 0.001 if span > _MOST_SECONDS_PER_WORD * words else 1


def read_json(document: Document, steps: ReadingSteps) -> Work:
    """Read timed segments as captions, and any others as the rows of a table."""
    path = document.path
    records = speeches_in(path, load_json(path, document.text))
    grid = grid_of_objects(path, records)
    has_text = bool(records) and names_columns(path, [grid], _SEGMENT_COLUMNS)
    rows = rows_of(path, [grid], _SEGMENT_COLUMNS) if has_text else []
    is_timed, has_speakers = any(row["time"] for row in rows), any(row["speaker"] for row in rows)
    if not has_speakers and not is_timed:
        if records and (work := _read_by_content(document, grid, steps)):
            return work
        cause = "It is JSON that holds no dialogue with speakers"
        raise InputError(path, cause, "Give a list of objects with a `speaker` and a `text`")
    unit = time_unit(rows)
    entries = [replace(entry, time=as_clock(entry.time, unit)) for entry in entries_of(rows)]
    if has_speakers and (not is_timed or any(entry.scene or entry.episode for entry in entries)):
        return assemble(document, entries, steps.labels)
    return work_of_captions(document, list(_captions(rows, entries, unit)), steps)


def _captions(rows: Sequence[Row], entries: Sequence[Entry], unit: float) -> Iterator[Caption]:
    """Make a caption of each segment or, if they are single words, of each speaker's run."""
    single = sum(len(entry.text.split()) == 1 for entry in entries)
    are_words = single >= _LEAST_SINGLE_WORDS * len(entries)
    runs: list[list[int]] = [[index] for index in range(len(entries))]
    if are_words:
        indexes = groupby(range(len(entries)), key=lambda index: entries[index].speaker)
        runs = [list(run) for _, run in indexes]
    ended = None
    for cue, run in enumerate(runs):
        entry, started = (
            joined([entries[index] for index in run]),
            seconds_in(rows[run[0]]["time"], unit),
        )
        silence = max(started - ended, 0) if started is not None and ended is not None else 0
        text = _BEFORE_A_MARK.sub("", entry.text) if are_words else entry.text
        yield Caption(replace(entry, text=fold_space(text)), cue, silence)
        ended = seconds_in(rows[run[-1]]["end"], unit)
