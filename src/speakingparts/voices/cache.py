"""Embeddings kept between runs, keyed by model, revision and text."""

import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from speakingparts.errors import InputError

FORMAT_VERSION = 1
# Another run that shares the cache holds the lock for one batch at a time.
_LOCK_WAIT_SECONDS = 120


class EmbeddingCache:
    """An SQLite file in a folder. Texts are stored only as hashes."""

    def __init__(self, folder: Path, model_key: str) -> None:
        path = folder / f"embeddings-v{FORMAT_VERSION}.sqlite"
        self._model_key = model_key
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)"
            )
        except (OSError, sqlite3.Error) as error:
            cause = f"The embedding cache cannot be opened ({error})"
            raise InputError(path, cause, "Delete it, or choose another cache folder") from error

    def get(self, text: str) -> np.ndarray | None:
        query = "SELECT vector FROM vectors WHERE key = ?"
        row = self._database.execute(query, (self._key(text),)).fetchone()
        return None if row is None else np.frombuffer(row[0], dtype="<f4")

    def put(self, texts: Sequence[str], vectors: np.ndarray) -> None:
        rows = [
            (self._key(text), vector.astype("<f4").tobytes())
            for text, vector in zip(texts, vectors, strict=True)
        ]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    def close(self) -> None:
        self._database.close()

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(f"{self._model_key}\0{text}".encode(), digest_size=16).digest()
