"""Transcripts as JSON: the segments of a speech recogniser, or the rows of a data set."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.grids import grid_of_objects
from speakingparts.files.tables import Row, rows_of
from speakingparts.files.text import fold_space
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.caption_lines import Caption
from speakingparts.readers.transcript.captions import work_of_captions
from speakingparts.readers.transcript.columns import DIVISIONS, END, SPEAKER, TEXT, TIME
from speakingparts.readers.transcript.entries import Entry, assemble, joined
from speakingparts.readers.transcript.json_lists import load_json, speeches_in
from speakingparts.readers.transcript.table import entries_of
from speakingparts.readers.transcript.times import as_clock, seconds_in, time_unit

_OPENS_AS_JSON = re.compile(r'\s*+(?:\[\s*+){0,2}\{\s*+"[^"\n]{0,200}"\s*+:')
_COLUMNS = (replace(SPEAKER, required=False), TEXT, TIME, END, *DIVISIONS)
_LEAST_SINGLE_WORDS = 0.9


def fit(document: Document) -> float:
    """Take all JSON, also when it is saved as text, so that no other reader takes it for prose."""
    return float(document.format is formats.JSON or bool(_OPENS_AS_JSON.match(document.text)))


def read(document: Document, steps: ReadingSteps) -> Work:
    """Read timed segments as captions, and any others as the rows of a table."""
    path = document.path
    records = speeches_in(path, load_json(path, document.text))
    rows = rows_of(path, [grid_of_objects(path, records)], _COLUMNS) if records else []
    is_timed = any(row["time"] for row in rows)
    has_speakers = any(row["speaker"] for row in rows)
    if not is_timed and not has_speakers:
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
        yield Caption(replace(entry, text=fold_space(entry.text)), cue, silence)
        ended = seconds_in(rows[run[-1]]["end"], unit)


TRANSCRIPT_SEGMENTS = Reader(Kind.TRANSCRIPT, fit, read)
