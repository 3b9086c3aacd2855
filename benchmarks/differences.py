"""How often the 95% interval of a difference covers zero, between works dealt at random into two.

Usage: python benchmarks/differences.py DATA_DIR [ROUNDS], where a round is 200 deals of the films.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

from speakingparts import Pipeline
from speakingparts.bechdel.comparison import Design, WorkGroup
from speakingparts.machine import available_cores

DEALS = 200
SIZES = (10, 20, 40, 100)


def coverage(units, size, rounds):
    """Draw so many works and deal them into two groups, again and again."""
    covered = defaultdict(Counter)
    for chance in (one for one in map(random.Random, range(rounds)) for _ in range(DEALS)):
        drawn = chance.sample(units, size)
        a, b = (WorkGroup("deal", "half", half) for half in (drawn[::2], drawn[1::2]))
        for difference in a.less(b):
            if difference.low is not None:
                covered[difference.measure][not difference.is_clear] += 1
    return {measure: counts[True] / counts.total() for measure, counts in covered.items()}


def report(results, rounds=1):
    """Print a row for each measure, and a column for each number of works."""
    units = Design().compare(results).whole.units
    columns = {n: coverage(units, n, rounds) for n in (*SIZES, len(units)) if n <= len(units)}
    print(f"{'works dealt':32}", *(f"{size:6}" for size in columns))
    for measure in columns[len(units)]:
        print(f"{measure:32}", *(f"{one.get(measure, 0):6.1%}" for one in columns.values()))


if __name__ == "__main__":
    films = Path(sys.argv[1], "films")
    pipeline = Pipeline(films=films / "films.csv", cast=films / "cast.csv")
    report(pipeline.run(films / "scripts", workers=available_cores()), *map(int, sys.argv[2:]))
