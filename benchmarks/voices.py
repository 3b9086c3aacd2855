"""The paper's analysis after embedding: its time on a real series, and its growth with size.

Usage: python benchmarks/voices.py series RESULTS CORPUS MODEL   (after a run of the workflow)
       python benchmarks/voices.py scale
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from measure import measure

from speakingparts.files.store import load_frame, load_vectors, save_vectors
from speakingparts.voices.analysis import analyse
from speakingparts.voices.components import principal_components
from speakingparts.voices.pairs import fit_every_pair
from speakingparts.voices.settings import VoicesSettings

SIZES = (50_000, 125_000, 500_000)
SPEAKERS, DIMENSIONS = 7, 384


def series(results: str, corpus: str, model: str) -> None:
    """Print the time of the components, pairs, curves, tables and figures together."""
    from speakingparts.report.groups import GroupWriter
    from speakingparts.report.voices_groups import write_voices

    started, stages = time.perf_counter(), Path(results, "stages", corpus)
    lines = load_frame(stages / "lines.parquet")
    vectors = load_vectors(stages / f"voices/{model}/vectors.parquet")
    held, settings = stages / f"voices/{model}/held_out", VoicesSettings()
    voices = analyse(lines, principal_components(vectors, settings.components).scores, settings)
    voices = voices.with_best(
        *(load_frame(held / f"{n}.parquet") for n in ("held_out", "confusion"))
    )
    with tempfile.TemporaryDirectory() as folder:
        write_voices(GroupWriter(Path(folder)), voices)
    print(f"{len(lines):,} lines: {time.perf_counter() - started:.1f} s")


def scale() -> None:
    """Print the time and memory of PCA and every pair's model, on stored synthetic vectors."""
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            file = f"{folder}/vectors.parquet"
            subprocess.run([sys.executable, __file__, "make", file, str(size)], check=True)
            status, seconds, _, peak = measure([sys.executable, __file__, "fit", file])
        assert status == 0
        each = 1e6 * seconds / size
        print(f"{size:8,} lines: {seconds:5.1f} s, {each:.0f} µs a line, {peak / 1e9:.2f} GB")


def make(file: str, size: str) -> None:
    """Store noise around a centre for each speaker."""
    random = np.random.default_rng(0)
    vectors = random.standard_normal((int(size), DIMENSIONS), dtype=np.float32)
    for speaker in range(SPEAKERS):
        vectors[speaker::SPEAKERS] += random.normal(0, 0.04, DIMENSIONS)
    save_vectors(vectors, file)


def fit(file: str) -> None:
    """Fit the components and the pairs to stored vectors."""
    vectors, settings = load_vectors(file), VoicesSettings()
    rows = np.arange(len(vectors))
    speaker = pd.Categorical.from_codes(rows % SPEAKERS, list("ABCDEFG"))
    lines = pd.DataFrame({"work": "", "episode": rows // 250, "scene": 0, "speaker": speaker})
    fit_every_pair(lines, principal_components(vectors, settings.components).scores, settings)


if __name__ == "__main__":
    steps = {step.__name__: step for step in (series, scale, make, fit)}
    sys.exit(steps[sys.argv[1]](*sys.argv[2:]) if sys.argv[1:2] else __doc__)
