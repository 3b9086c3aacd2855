"""`speakingparts.embed` against `SentenceTransformer.encode`, in one run and without a cache.

Usage: python benchmarks/embedding.py DATA_DIR [MODEL]

Our times include loading the model. The library's do not.
"""

import sys
import time
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

import speakingparts
from speakingparts.backends.embedding.settings import DEFAULT_MODEL

LINES = 5000


def main(data: Path, model: str = DEFAULT_MODEL) -> None:
    """Print the time, the speed-up and the agreement of each mode."""
    texts = [turn.text for turn in speakingparts.read(data / "tv/tbbt.csv").turns[:LINES]]
    library = SentenceTransformer(model)
    library.encode(texts[:100])
    started = time.perf_counter()
    expected = library.encode(texts, normalize_embeddings=True)
    baseline = time.perf_counter() - started
    print(f"SentenceTransformer.encode {baseline:6.1f} s")
    for title, int8 in (("embed", False), ("embed, int8", True)):
        started = time.perf_counter()
        vectors = speakingparts.embed(texts, model, prefix="", int8=int8)
        seconds = time.perf_counter() - started
        cosines = (vectors * expected).sum(axis=1) / np.linalg.norm(vectors, axis=1)
        print(
            f"{title:26} {seconds:6.1f} s  {baseline / seconds:.2f} times as fast,"
            f" cosine {cosines.mean():.6f} on average and {cosines.min():.6f} at least"
        )


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]) if len(sys.argv) > 1 else __doc__)
