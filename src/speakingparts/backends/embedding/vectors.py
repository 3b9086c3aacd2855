"""A vector for each line, encoding each distinct line once and none that the cache has."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from speakingparts.backends.embedding.cache import EmbeddingCache
from speakingparts.backends.embedding.encoder import Encoder
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.machine import progress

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
