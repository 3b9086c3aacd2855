"""The processor time of a plain `SentenceTransformer.encode` of the two series' lines.

Usage: python benchmarks/plain_encode.py RESULTS [EVERY]

RESULTS is a finished study, whose cost is given as a multiple of this. With EVERY, only one line
in so many is encoded, and the time is scaled up.
"""

import sys
import time
from pathlib import Path

import pandas as pd
from sentence_transformers import SentenceTransformer

from speakingparts.backends.embedding.settings import DEFAULT_MODEL

SERIES = ("big-bang-theory", "friends")


def main(results: str, every: str = "1") -> None:
    """Print the seconds."""
    tables = (pd.read_parquet(Path(results, "stages", name, "lines.parquet")) for name in SERIES)
    lines = [text for table in tables for text in table["text"]]
    chosen, model = lines[:: int(every)], SentenceTransformer(DEFAULT_MODEL, device="cpu")
    started = time.process_time()
    model.encode(chosen)
    seconds = (time.process_time() - started) * len(lines) / len(chosen)
    print(f"{seconds:.0f} s of processor time for {len(lines):,} lines, from {len(chosen):,}")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
