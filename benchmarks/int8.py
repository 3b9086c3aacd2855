"""How far the int8 mode moves the AUC of each pair of the paper's series, by the paper's method.

Usage: python benchmarks/int8.py DATA_DIR [CACHE_DIR]
"""

import sys
from pathlib import Path

import speakingparts
from speakingparts.config.schema import read_config
from speakingparts.voices.components import principal_components
from speakingparts.voices.lines import select_lines
from speakingparts.voices.pairs import fit_every_pair


def main(data: str, cache: str | None = None) -> None:
    """Print the largest difference in each series."""
    config = read_config(Path(__file__).parents[1] / "config.yaml")
    for series in (c for c in config.corpora if c.kind == "transcript" and not c.sample):
        work = speakingparts.read(Path(data, series.path), method="published")
        lines, aucs = select_lines([work], series.speakers), []
        for int8 in (False, True):
            vectors = speakingparts.embed(lines["text"], cache=cache, int8=int8)
            scores = principal_components(vectors, config.voices.components).scores
            aucs.append(fit_every_pair(lines, scores, config.voices)[0]["auc"])
        print(f"{series.name}: at most {(aucs[0] - aucs[1]).abs().max():.4f}")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
