"""The records that hold the dialogue in JSON of any shape: a recogniser's segments, or rows."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_XML_DEPTH, too_deep
from speakingparts.files.speech_tables import CONVERSATION, DIVISIONS, SPEAKER, TEXT, could_be_name
from speakingparts.language.words import is_personal

Record = dict[str, Any]
_WORD_LISTS = ("words", "elements")
# The key under which a list of strings has them, once they are records.
LINE = "text"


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
        raise too_deep(path, "JSON") from None
    except ValueError as error:
        raise InputError(path, f"It is not valid JSON ({error})", "Export it again") from error
    return values[0] if len(values) == 1 else values


def speeches_in(path: Path, value: Any) -> list[Record]:
    """Return the objects that hold the dialogue, or nothing.

    Lists under the same keys, such as the lines of each scene, are read as one. Those with
    speakers beat those without, whole speeches beat the single words beside them, and where no key
    has a known name, the list with most talk wins.
    """
    lists: dict[tuple[str, ...], list[_Found]] = defaultdict(list)
    for found in _lists(path, value if isinstance(value, list) else [value]):
        lists[found.keys].append(found)
    best = max(lists.values(), key=_merit, default=[])
    if not best:
        return []
    are_scenes = len(best) > 1 and best[0].keys[-1] not in _WORD_LISTS
    names = _speaker_names(value)
    records = []
    for number, found in enumerate(best):
        context = {CONVERSATION.name: number} | found.context if are_scenes else {}
        records += [_with_name(context | _with_text(record), names) for record in found.records]
    return _with_one_key_for_text(records)


def _with_one_key_for_text(records: list[Record]) -> list[Record]:
    """Speeches and directions may keep their words under different keys, one to a record."""
    keys = [[key for key in record if TEXT.place_in([key]) is not None] for record in records]
    if any(own[1:] for own in keys):
        return records
    return [
        {LINE if key in own else key: value for key, value in record.items()}
        for record, own in zip(records, keys, strict=True)
    ]


def _lists(path: Path, top: list[Any]) -> Iterator[_Found]:
    stack: list[tuple[Any, tuple[str, ...], Record]] = [(top, (), {})]
    while stack:
        value, keys, context = stack.pop()
        if len(keys) > MOST_XML_DEPTH:
            raise too_deep(path, "JSON")
        if isinstance(value, list):
            if records := _as_records(value):
                yield _Found(keys, records, context)
            inner = [("", item) for item in value if isinstance(item, dict | list)]
        else:
            inner = [item for item in value.items() if isinstance(item[1], dict | list)]
            context = context | _divisions(value) if inner else context
            if rows := _rows_of_columns(value):
                inner = [("", rows)]
            elif _is_keyed_by_id(value):
                inner = [("", list(value.values()))]
        stack += [(item, (*keys, key), context) for key, item in reversed(inner)]


def _as_records(items: list[Any]) -> list[Record]:
    """Make objects of a list's items, which may also be rows, lines, or `{"Ann": "Soup?"}`."""
    if all(isinstance(item, str) for item in items):
        return [{LINE: item} for item in items]
    if all(isinstance(row, list) and all(map(_is_plain, row)) for row in items):
        return [{f"column {at}": cell for at, cell in enumerate(row)} for row in items]
    objects = [item for item in items if isinstance(item, dict)]
    keys = [key for item in objects for key in item]
    is_by_name = len(keys) == len(objects) and len(set(keys)) > 1 and all(map(could_be_name, keys))
    if is_by_name and TEXT.place_in(keys) is None:
        return [{"speaker": key, "text": text} for item in objects for key, text in item.items()]
    return objects


def _rows_of_columns(parent: Record) -> list[Record]:
    """Turn an object of equally long columns, as a data frame is saved, into its rows."""
    columns = {
        key: list(value.values()) if isinstance(value, dict) else value
        for key, value in parent.items()
        if isinstance(value, list) or (isinstance(value, dict) and _is_keyed_by_id(value))
    }
    columns = {key: cells for key, cells in columns.items() if all(map(_is_plain, cells))}
    place = SPEAKER.place_in(list(columns))
    speakers = [] if place is None else list(columns.values())[place]
    columns = {key: cells for key, cells in columns.items() if len(cells) == len(speakers)}
    if len(columns) < 2 or len(set(speakers)) == len(speakers):
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _is_plain(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _is_keyed_by_id(parent: Record) -> bool:
    """Tell an object that stands for a list, as `{"1": {…}, "2": {…}}` does."""
    return len(parent) > 1 and all(any(map(str.isdigit, key)) for key in parent)


def _divisions(parent: Record) -> Record:
    keys = [key for key, value in parent.items() if isinstance(value, str | int)]
    places = ((column.name, column.place_in(keys)) for column in DIVISIONS)
    return {name: parent[keys[place]] for name, place in places if place is not None}


def _merit(lists: list[_Found]) -> tuple[bool, bool, int]:
    records = [_with_text(record) for found in lists for record in found.records]
    texts = list({key for record in records for key in record if isinstance(record[key], str)})
    keys = list({key for record in records for key in record if record[key] not in (None, "", [])})
    is_named = TEXT.place_in(texts) is not None and SPEAKER.place_in(keys) is not None
    are_words = not {"words", "word_segments", "items"}.isdisjoint(lists[0].keys[-1:])
    values = (value for record in records for value in record.values() if isinstance(value, str))
    talk = len(records) if is_named else sum(1 + len(keys) for text in values if is_personal(text))
    return is_named, not are_words, talk


def _with_text(record: Record) -> Record:
    """Give a record its text as one string, where it lists sentences, words or guesses at them."""
    for name, value in record.items():
        if isinstance(value, list) and value and all(isinstance(one, str) for one in value):
            is_of_names = SPEAKER.place_in([name]) is not None
            record = record | {name: (" and " if is_of_names else " ").join(value)}
    guesses = record.get("alternatives")
    if isinstance(guesses, list) and guesses and isinstance(guesses[0], dict):
        record = guesses[0] | {name: record[name] for name in record if name != "alternatives"}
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
