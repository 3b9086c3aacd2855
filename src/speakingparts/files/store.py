"""The Parquet files that stages exchange. Each carries a format version."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write, replacing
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
_DAMAGED = "It is missing or damaged", "Delete it and run again"
_VECTORS_AT_A_TIME = 8192
_TURN_FIELDS = [field.name for field in fields(Turn)]


def save_frame(frame: "pd.DataFrame", path: Path | str) -> None:
    """Write a table for a later stage."""
    _write(pa.Table.from_pandas(frame, preserve_index=False), path)


def load_frame(*paths: Path | str) -> "pd.DataFrame":
    """Read one table, or join the shards of one."""
    import pandas as pd

    frames = [_read(path).to_pandas() for path in paths]
    return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)


def load_by_work(shards: Iterable[str]) -> "pd.DataFrame":
    """Join shards in the order of their works, whichever shard each fell into."""
    return load_frame(*shards).sort_values("work", kind="stable", ignore_index=True)


def save_frames(frames: Mapping[str, "pd.DataFrame"], folder: Path) -> None:
    """Write named tables into a folder."""
    for name, frame in frames.items():
        save_frame(frame, folder / f"{name}.parquet")


def load_frames(folder: Path) -> dict[str, "pd.DataFrame"]:
    """Read what `save_frames` wrote."""
    return {path.stem: load_frame(path) for path in folder.glob("*.parquet")}


def save_rows(header: Sequence[str], rows: Sequence[Sequence[object]], path: Path | str) -> None:
    """Write a table that is held as rows."""
    _write(pa.table({name: [row[i] for row in rows] for i, name in enumerate(header)}), path)


def load_rows(*paths: Path | str) -> Iterator[tuple]:
    """Yield what `save_rows` wrote, a file at a time."""
    for path in paths:
        yield from zip(*_read(path).to_pydict().values(), strict=True)


def save_vectors(vectors: "np.ndarray", path: Path | str, rows: "np.ndarray | None" = None) -> None:
    """Write a matrix, or these rows of it, a block at a time."""
    schema = _versioned(pa.schema({"vector": pa.list_(pa.float32(), vectors.shape[1])}))
    with (
        replacing(path) as draft,
        pq.ParquetWriter(draft, schema, use_dictionary=False, compression="none") as writer,
    ):
        for start in range(0, len(vectors if rows is None else rows), _VECTORS_AT_A_TIME):
            place = slice(start, start + _VECTORS_AT_A_TIME)
            block = vectors[place if rows is None else rows[place]].astype("float32").ravel()
            column = pa.FixedSizeListArray.from_arrays(block, vectors.shape[1])
            writer.write_table(pa.table([column], schema))


def load_vectors(*paths: Path | str) -> "np.ndarray":
    """Read and join what `save_vectors` wrote, into an array that stays on disk."""
    import numpy as np

    files = list(map(_open, paths))
    shape = sum(f.metadata.num_rows for f in files), files[0].schema_arrow[0].type.list_size
    try:
        with tempfile.TemporaryFile() as scratch:
            for batch in (b for file in files for b in file.iter_batches(_VECTORS_AT_A_TIME)):
                scratch.write(batch["vector"].flatten().to_numpy().astype("float32").tobytes())
            scratch.flush()
            return np.asarray(np.memmap(scratch, np.float32, "r", shape=shape))
    except OSError as error:
        raise cannot_write(tempfile.gettempdir(), error) from error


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


def _versioned(schema: pa.Schema) -> pa.Schema:
    return schema.with_metadata({**(schema.metadata or {}), _VERSION_KEY: str(FORMAT_VERSION)})


def _write(table: pa.Table, path: Path | str) -> None:
    with replacing(path) as draft:
        pq.write_table(table.replace_schema_metadata(_versioned(table.schema).metadata), draft)


def _read(path: Path | str) -> pa.Table:
    try:
        return _open(path).read()
    except (pa.ArrowInvalid, OSError) as error:
        raise InputError(path, *_DAMAGED) from error


def _open(path: Path | str) -> pq.ParquetFile:
    try:
        file = pq.ParquetFile(path, pre_buffer=False)
    except (pa.ArrowInvalid, OSError) as error:
        raise InputError(path, *_DAMAGED) from error
    if int((file.schema_arrow.metadata or {}).get(_VERSION_KEY, 0)) > FORMAT_VERSION:
        raise InputError(path, "A later release wrote it", "Upgrade speakingparts")
    return file
