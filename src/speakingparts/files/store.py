"""The Parquet files that stages exchange. Each carries a format version."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from speakingparts.errors import InputError
from speakingparts.model import (
    Character,
    Clue,
    ClueKind,
    Gender,
    Kind,
    Method,
    Turn,
    Unreadable,
    Work,
)

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

FORMAT_VERSION = 1
_VERSION_KEY = b"speakingparts.format"
_TURN_FIELDS = [field.name for field in fields(Turn)]


def save_frame(frame: "pd.DataFrame", path: Path | str) -> None:
    """Write a table for a later stage."""
    _write(pa.Table.from_pandas(frame, preserve_index=False), path)


def load_frame(*paths: Path | str) -> "pd.DataFrame":
    """Read one table, or join the shards of one."""
    import pandas as pd

    frames = [_read(path).to_pandas() for path in paths]
    return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)


def save_frames(frames: Mapping[str, "pd.DataFrame"], folder: Path) -> None:
    """Write named tables into a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, frame in frames.items():
        save_frame(frame, folder / f"{name}.parquet")


def load_frames(folder: Path) -> dict[str, "pd.DataFrame"]:
    """Read what `save_frames` wrote."""
    return {path.stem: load_frame(path) for path in folder.glob("*.parquet")}


def save_rows(header: Sequence[str], rows: Sequence[Sequence[object]], path: Path | str) -> None:
    """Write a table that is held as rows."""
    _write(pa.table({name: [row[i] for row in rows] for i, name in enumerate(header)}), path)


def save_vectors(vectors: "np.ndarray", path: Path | str) -> None:
    """Write a matrix, a row per line of speech."""
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    _write(pa.table({"vector": column}), path, use_dictionary=False, compression="none")


def load_vectors(path: Path | str) -> "np.ndarray":
    """Read what `save_vectors` wrote."""
    column = _read(path)["vector"].combine_chunks()
    return column.flatten().to_numpy().reshape(-1, column.type.list_size)


def save_works(works: Sequence[Work | Unreadable], index: Path | str, turns: Path | str) -> None:
    """Write a row per work, with its characters, to `index` and a row per turn to `turns`."""
    _write(pa.table({"work": [_describe(work) for work in works]}), index)
    spoken = [turn for work in works if isinstance(work, Work) for turn in work.turns]
    _write(pa.table({key: [getattr(turn, key) for turn in spoken] for key in _TURN_FIELDS}), turns)


def load_works(index: Path | str, turns: Path | str) -> list[Work | Unreadable]:
    """Read what `save_works` wrote."""
    columns = _read(turns).to_pydict()
    turns_of = defaultdict(list)
    for values in zip(*(columns[key] for key in _TURN_FIELDS), strict=True):
        turn = Turn(*values)
        turns_of[turn.work].append(turn)
    return [_restore(row, turns_of[row["name"]]) for row in _read(index)["work"].to_pylist()]


def load_readable(indexes: Sequence[str], turns: Sequence[str]) -> Iterator[Work]:
    """Yield the works of several shards, without those that were unreadable."""
    for shard in zip(indexes, turns, strict=True):
        yield from (work for work in load_works(*shard) if isinstance(work, Work))


def _describe(work: Work | Unreadable) -> dict[str, Any]:
    if isinstance(work, Unreadable):
        return asdict(work)
    return {
        "name": work.name,
        "kind": work.kind,
        "method": work.method,
        "characters": [asdict(character) for character in work.characters],
        "notes": work.notes,
    }


def _restore(row: dict[str, Any], turns: Iterable[Turn]) -> Work | Unreadable:
    if row.get("reason"):
        return Unreadable(row["name"], row["reason"])
    characters = tuple(_restore_character(**character) for character in row["characters"])
    kind, method = Kind(row["kind"]), Method(row["method"])
    return Work(row["name"], kind, method, tuple(turns), characters, tuple(row["notes"]))


def _restore_character(
    aliases: list[str], gender: str, clues: list[dict[str, Any]], **rest: Any
) -> Character:
    seen = (Clue(ClueKind(c["kind"]), Gender(c["gender"]), c["word"], c["count"]) for c in clues)
    return Character(aliases=tuple(aliases), gender=Gender(gender), clues=tuple(seen), **rest)


def _write(table: pa.Table, path: Path | str, **options: Any) -> None:
    metadata = {**(table.schema.metadata or {}), _VERSION_KEY: str(FORMAT_VERSION)}
    pq.write_table(table.replace_schema_metadata(metadata), path, **options)


def _read(path: Path | str) -> pa.Table:
    try:
        table = pq.ParquetFile(path).read()
    except (pa.ArrowInvalid, OSError) as error:
        raise InputError(path, "It is missing or damaged", "Delete it and run again") from error
    if int((table.schema.metadata or {}).get(_VERSION_KEY, 0)) > FORMAT_VERSION:
        raise InputError(path, "A later release wrote it", "Upgrade speakingparts")
    return table
