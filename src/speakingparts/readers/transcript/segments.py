"""Transcripts as JSON: the segments of a speech recogniser, or the rows of a data set."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.grids import grid_of_objects
from speakingparts.files.limits import MOST_XML_DEPTH
from speakingparts.files.tables import Row, rows_of
from speakingparts.files.text import fold_space
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.caption_lines import Caption
from speakingparts.readers.transcript.captions import work_of_captions
from speakingparts.readers.transcript.columns import (
    CONVERSATION,
    DIVISIONS,
    END,
    SPEAKER,
    TEXT,
    TIME,
)
from speakingparts.readers.transcript.entries import Entry, assemble, joined
from speakingparts.readers.transcript.table import entries_of
from speakingparts.readers.transcript.times import as_clock, seconds_in, time_unit

Record = dict[str, Any]
_MOST_DEPTH = MOST_XML_DEPTH
_WORD_LISTS = ("words", "elements")

_OPENS_AS_JSON = re.compile(r'\s*+(?:\[\s*+){0,2}\{\s*+"[^"\n]{0,200}"\s*+:')
_COLUMNS = (replace(SPEAKER, required=False), TEXT, TIME, END, *DIVISIONS)
_LEAST_SINGLE_WORDS = 0.9


@dataclass(frozen=True, slots=True)
class _Found:
    """A list of objects, the keys that lead to it, and what its parents say of its scene."""

    keys: tuple[str, ...]
    records: list[Record]
    context: Record


def load_json(path: Path, text: str) -> Any:
    """Parse one value, or one on each line as a list."""
    decoder, values, text, at = json.JSONDecoder(strict=False), [], text.strip(), 0
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
            while text[at : at + 1].isspace():
                at += 1
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:
        raise InputError(path, f"It is not valid JSON ({error})", "Export it again") from error
    return values[0] if len(values) == 1 else values


def _too_deep(path: Path) -> InputError:
    return InputError(path, f"Its JSON is nested more than {_MOST_DEPTH} deep", "Export it again")


def speeches_in(path: Path, value: Any) -> list[Record]:
    """Return the objects that hold the dialogue, or nothing.

    Lists under the same keys, such as the lines of each scene, are read as one. Those with
    speakers beat those without, and then whole speeches beat the single words beside them.
    """
    lists: dict[tuple[str, ...], list[_Found]] = defaultdict(list)
    for found in _lists(path, value if isinstance(value, list) else [value]):
        lists[found.keys].append(found)
    best = max(lists.values(), key=_merit, default=[])
    if not best or not _merit(best)[0]:
        return []
    are_scenes = len(best) > 1 and best[0].keys[-1] not in _WORD_LISTS
    names = _speaker_names(value)
    records = []
    for number, found in enumerate(best):
        context = {CONVERSATION.name: number} | found.context if are_scenes else {}
        records += [_with_name(context | _with_text(record), names) for record in found.records]
    return records


def _lists(path: Path, top: list[Any]) -> Iterator[_Found]:
    stack: list[tuple[Any, tuple[str, ...], Record]] = [(top, (), {})]
    while stack:
        value, keys, context = stack.pop()
        if len(keys) > _MOST_DEPTH:
            raise _too_deep(path)
        if isinstance(value, list):
            if records := [item for item in value if isinstance(item, dict)]:
                yield _Found(keys, records, context)
            inner = [("", item) for item in value if isinstance(item, dict | list)]
        else:
            inner = [item for item in value.items() if isinstance(item[1], dict | list)]
            context = context | _divisions(value) if inner else context
        stack += [(item, (*keys, key), context) for key, item in reversed(inner)]


def _divisions(parent: Record) -> Record:
    keys = [key for key, value in parent.items() if isinstance(value, str | int)]
    places = ((column.name, column.place_in(keys)) for column in DIVISIONS)
    return {name: parent[keys[place]] for name, place in places if place is not None}


def _merit(lists: list[_Found]) -> tuple[bool, bool, bool, int]:
    records = [_with_text(record) for found in lists for record in found.records]
    texts = list({key for record in records for key in record if isinstance(record[key], str)})
    keys = list({key for record in records for key in record if record[key] not in (None, "", [])})
    has_text, has_speaker = TEXT.place_in(texts) is not None, SPEAKER.place_in(keys) is not None
    are_words = not {"words", "word_segments", "items"}.isdisjoint(lists[0].keys[-1:])
    return has_text, has_speaker, not are_words, len(records)


def _with_text(record: Record) -> Record:
    """Give a segment that only lists its words their text, and their start."""
    key = next((key for key in _WORD_LISTS if isinstance(record.get(key), list)), None)
    if key is None:
        return record
    rest = {name: value for name, value in record.items() if name != key}
    words = [word for word in record[key] if isinstance(word, dict)]
    if not words or TEXT.place_in(list(rest)) is not None or SPEAKER.place_in(list(rest)) is None:
        return rest
    gap = "" if "value" in words[0] else " "  # Rev lists the spaces too
    text = gap.join(str(w.get("value") or w.get("text") or w.get("word") or "") for w in words)
    return {"text": text, "start": words[0].get("start", words[0].get("ts"))} | rest


def _speaker_names(value: Any) -> dict[str, str]:
    """Read a list of `speakers` beside the segments, which then give only an id."""
    speakers = value.get("speakers") if isinstance(value, dict) else None
    if isinstance(speakers, dict):
        return {key: name for key, name in speakers.items() if isinstance(name, str)}
    listed = speakers if isinstance(speakers, list) else []
    return {
        str(speaker.get("id", speaker.get("spkid"))): str(speaker["name"])
        for speaker in listed
        if isinstance(speaker, dict) and speaker.get("name")
    }


def _with_name(record: Record, names: dict[str, str]) -> Record:
    place = SPEAKER.place_in(list(record)) if names else None
    if place is None:
        return record
    key = list(record)[place]
    return record | {key: names.get(str(record[key]), record[key])}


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
