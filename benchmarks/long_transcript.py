"""How `speakingparts bechdel` grows from a made-up transcript to one ten times as long.

Usage: python benchmarks/long_transcript.py [ROWS]

ROWS, by default 50,000, is the length of the shorter.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Cost, measure

COMMAND = Path(sys.executable).with_name("speakingparts")
SPEAKERS = ("Ada", "Ben", "Cora", "David", "Edith", "Fred", "Grace", "Hugh", "Irene", "Jack")
WORDS = ("we", "need", "the", "rope", "and", "a", "lamp", "before", "he", "is", "out", "there")
ROWS_OF_AN_EPISODE = 300


def cost_of(rows: int) -> Cost:
    """Write a table of so many rows, score it, and print the cost."""
    dice = random.Random(0)
    lines = ["episode,speaker,text"]
    for row in range(rows):
        text = " ".join(dice.choices(WORDS, k=8)).capitalize()
        lines.append(f"{row // ROWS_OF_AN_EPISODE + 1},{dice.choice(SPEAKERS)},{text}.")
    with TemporaryDirectory() as folder:
        (table := Path(folder, "series.csv")).write_text("\n".join(lines), encoding="utf-8")
        cost = measure([COMMAND, "bechdel", table], quiet=True)
    if cost.status:
        sys.exit(f"{rows:,} rows were not scored.")
    print(f"{rows:,} rows: {cost}", flush=True)
    return cost


def main(rows: str = "50000") -> None:
    """Print both costs, and the ratio of their times."""
    short, long = (cost_of(times * int(rows)) for times in (1, 10))
    print(f"{long.seconds / short.seconds:.1f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
