"""The Parquet files that stages exchange. Each carries a format version."""

import json
import tempfile
from array import array
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ConfigDict, TypeAdapter

from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write, replacing
from speakingparts.model import Kind, Turn, Unreadable, Work
from speakingparts.model.turns import ElementKind, Unspoken, turns_from_columns

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

FORMAT_VERSION = 2
_VERSION_KEY = b"speakingparts.format"
_DAMAGED = "It is missing or damaged", "Delete it and run again"
_VECTORS_AT_A_TIME = 8192
_WORK: TypeAdapter[Any] = TypeAdapter(Work | Unreadable, config=ConfigDict(defer_build=True))
_TURN_FIELDS = [field.name for field in fields(Turn)]


def save_frame(frame: "pd.DataFrame", path: Path | str) -> None:
    """Write a table for a later stage."""
    _write(pa.Table.from_pandas(frame, preserve_index=False), path)


def load_frame(*paths: Path | str) -> "pd.DataFrame":
    """Read one table, or join the shards of one."""
    import pandas as pd

    frames = [_read(path).to_pandas() for path in paths]
    return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)


def save_objects(objects: Iterable[Any], of_type: Any, path: Path | str) -> None:
    """Write typed objects, a row of JSON each."""
    save_rows([as_row(one, of_type) for one in objects], path)


def as_row(one: Any, of_type: Any) -> bytes:
    """Return an object as it is stored. It passes between processes far faster in this form."""
    return _adapter(of_type).dump_json(one, exclude_defaults=True)


def save_rows(rows: Sequence[bytes], path: Path | str) -> None:
    """Write what `as_row` gave."""
    # `pa.array` would import pandas, which costs a small job a third of its time.
    offsets = array("q", accumulate(map(len, rows), initial=0))
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(rows))]
    column = pa.Array.from_buffers(pa.large_binary(), len(rows), buffers)
    _write(pa.Table.from_arrays([column], ["json"]), path, use_dictionary=False)


def load_objects(of_type: Any, *paths: Path | str) -> Iterator[Any]:
    """Yield what `save_objects` wrote, a file at a time."""
    for path in paths:
        yield from (_adapter(of_type).validate_json(row.as_py()) for row in _read(path)["json"])


@cache
def _adapter(of_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(of_type)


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


@dataclass(frozen=True)
class PlainWork:
    """A work as it is stored. It passes between processes many times faster than a `Work`."""

    description: dict[str, Any]
    turns: dict[str, list[Any]]

    @classmethod
    def of(cls, work: Work | Unreadable) -> "PlainWork":
        turns = work.turns if isinstance(work, Work) else ()
        description = _WORK.dump_python(work, mode="json", exclude={"turns", "unspoken"})
        unspoken = json.dumps(list(work.unspoken) if isinstance(work, Work) else [])
        return cls(
            description=description | {"unspoken": unspoken},
            turns={key: list(map(attrgetter(key), turns)) for key in _TURN_FIELDS},
        )


def save_works(
    works: Iterable[Work | Unreadable | PlainWork], index: Path | str, turns: Path | str
) -> None:
    """Write a row per work, with its characters, to `index` and a row per turn to `turns`."""
    plain = [work if isinstance(work, PlainWork) else PlainWork.of(work) for work in works]
    _write(pa.table({"work": [work.description for work in plain]}), index)
    columns = {key: [cell for work in plain for cell in work.turns[key]] for key in _TURN_FIELDS}
    _write(pa.table(columns), turns)


@dataclass
class _StoredUnspoken(Sequence[Unspoken]):
    """A work's headings and action, decoded at their first use. Most stages have none for them."""

    stored: str

    @cached_property
    def _decoded(self) -> list[Unspoken]:
        return [Unspoken(ElementKind(kind), *rest) for kind, *rest in json.loads(self.stored)]

    def __len__(self) -> int:
        return len(self._decoded)

    def __getitem__(self, number: Any) -> Any:
        return self._decoded[number]


class StoredWorks(Sequence[Work | Unreadable]):
    """What `save_works` wrote. A work is made when it is asked for, so few are in memory at once.

    Version 1 has no ids, so its works number themselves.
    """

    def __init__(self, index: Path | str, turns: Path | str) -> None:
        self._descriptions, self._turns = _read(index)["work"], _read(turns)
        self._sizes = Counter(self._turns["work"].to_pylist())
        self._starts = dict(zip(self._sizes, accumulate([0, *self._sizes.values()]), strict=False))
        self.names = [one["name"].as_py() for one in self._descriptions]

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, number: Any) -> Any:
        name, row = self.names[number], self._descriptions[number].as_py()
        if row.get("reason"):
            return Unreadable(name, row["reason"])
        own = self._turns.slice(self._starts.get(name, 0), self._sizes[name])
        kind = Kind(row["kind"]) if row["kind"] in list(Kind) else row["kind"]
        turns = turns_from_columns(own.to_pydict())
        unspoken = _StoredUnspoken(row.pop("unspoken", "[]"))
        return replace(_WORK.validate_python(row), kind=kind, turns=turns, unspoken=unspoken)


def load_readable(
    indexes: Sequence[str], turns: Sequence[str], only: Container[str] | None = None
) -> Iterator[Work]:
    """Yield the works of several shards, or those of some names, but none that was unreadable."""
    for shard in map(StoredWorks, indexes, turns):
        wanted = (shard[n] for n, name in enumerate(shard.names) if only is None or name in only)
        yield from (work for work in wanted if isinstance(work, Work))


def _versioned(schema: pa.Schema) -> pa.Schema:
    return schema.with_metadata({**(schema.metadata or {}), _VERSION_KEY: str(FORMAT_VERSION)})


def _write(table: pa.Table, path: Path | str, use_dictionary: bool = True) -> None:
    versioned = table.replace_schema_metadata(_versioned(table.schema).metadata)
    with replacing(path) as draft:
        pq.write_table(versioned, draft, use_dictionary=use_dictionary, write_statistics=False)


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
