"""A vector for each line, encoding each distinct line once and none that the cache has."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from speakingparts.backends.embedding.encoder import Encoder
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.errors import InputError
from speakingparts.machine import progress

FORMAT_VERSION = 1
# Another run that shares the cache holds the lock for one batch at a time.
_LOCK_WAIT_SECONDS = 120
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
# The checksums have a table of their own, so that a vector stored without one is still good.
_TABLES = """
CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS checksums (key BLOB PRIMARY KEY, crc INTEGER NOT NULL) WITHOUT ROWID;
"""


class EmbeddingCache:
    """An SQLite file in a folder. Texts are stored only as hashes. Damage counts as absence."""

    def __init__(self, folder: Path, model_key: str, dimensions: int) -> None:
        self._path = folder / f"embeddings-v{FORMAT_VERSION}.sqlite"
        self._model_key, self._bytes = model_key, 4 * dimensions
        self._database: sqlite3.Connection | None = None

    def get(self, text: str) -> np.ndarray | None:
        query = "SELECT vector, crc FROM vectors LEFT JOIN checksums USING (key) WHERE key = ?"
        for vector, crc in self._run([(query, (self._key(text),))]):
            whole = isinstance(vector, bytes) and len(vector) == self._bytes
            if whole and crc in (None, zlib.crc32(vector)):
                return np.frombuffer(vector, dtype="<f4")
        return None

    def put(self, vectors: Mapping[str, np.ndarray]) -> None:
        steps: list[tuple[str, tuple]] = []
        for text, vector in vectors.items():
            key, stored = self._key(text), vector.astype("<f4").tobytes()
            steps.append(("REPLACE INTO vectors VALUES (?, ?)", (key, stored)))
            steps.append(("REPLACE INTO checksums VALUES (?, ?)", (key, zlib.crc32(stored))))
        self._run(steps)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _run(self, steps: Sequence[tuple[str, tuple]], may_rebuild: bool = True) -> list[Any]:
        """Run statements as one transaction, and return the rows of all of them."""
        try:
            with self._open() as database:
                return [row for step in steps for row in database.execute(*step)]
        except (OSError, sqlite3.Error) as error:
            self.close()
            if may_rebuild and getattr(error, "sqlite_errorname", "").startswith(_DAMAGED):
                logging.getLogger(__name__).warning("%s is damaged, and is rebuilt.", self._path)
                self._path.unlink(missing_ok=True)
                return self._run(steps, may_rebuild=False)
            cause = f"The embedding cache cannot be used ({error})"
            remedy = "Free some space, or choose another cache folder"
            raise InputError(self._path, cause, remedy) from error

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)
            self._database.executescript(_TABLES)
        return self._database

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(f"{self._model_key}\0{text}".encode(), digest_size=16).digest()


# A killed run loses at most this many lines.
_LINES_PER_SAVE = 1024


def embed(texts: Sequence[str], model: EmbeddingModel, cache: Path | str | None) -> np.ndarray:
    """Return a row per text."""
    return embed_with(Encoder(model), texts, cache)


def embed_with(encoder: Encoder, texts: Sequence[str], cache: Path | str | None) -> np.ndarray:
    """The same, with a model that is already loaded."""
    row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    vectors = np.empty((len(row_of), encoder.dimensions), dtype=np.float32)
    if cache is None:
        _fill(vectors, row_of, encoder, None)
    else:
        with closing(EmbeddingCache(Path(cache), encoder.revision(), encoder.dimensions)) as stored:
            missing = {}
            for text, row in row_of.items():
                if (vector := stored.get(text)) is None:
                    missing[text] = row
                else:
                    vectors[row] = vector
            _fill(vectors, missing, encoder, stored)
    return vectors[[row_of[text] for text in texts]]


def _fill(
    vectors: np.ndarray, row_of: dict[str, int], encoder: Encoder, cache: EmbeddingCache | None
) -> None:
    texts, left = list(row_of), len(row_of)
    unsaved: dict[str, np.ndarray] = {}
    with progress(None, "Embedding", "characters", sum(map(len, texts))) as bar:
        for places, batch in encoder.encode(texts):
            done = [texts[place] for place in places]
            vectors[[row_of[text] for text in done]] = batch
            bar.update(sum(map(len, done)))
            left -= len(done)
            if cache is not None:
                unsaved |= dict(zip(done, batch, strict=True))
                if len(unsaved) >= _LINES_PER_SAVE or not left:
                    cache.put(unsaved)
                    unsaved = {}
