"""How often the 95% interval of a difference covers zero, between works dealt at random into two.

python benchmarks/differences.py DATA_DIR/films/scripts [MORE PATHS]
"""

import random
import sys
from collections import Counter, defaultdict

from speakingparts import Pipeline
from speakingparts.bechdel.comparison import Design, WorkGroup
from speakingparts.machine import available_cores

DEALS = 200
SIZES = (10, 20, 40, 100)


def coverage(units, size, deals=DEALS):
    """Draw so many works and deal them into two groups, again and again."""
    chance, covered = random.Random(0), defaultdict(Counter)
    for _ in range(deals):
        drawn = chance.sample(units, size)
        a, b = (WorkGroup("deal", "half", half) for half in (drawn[::2], drawn[1::2]))
        for difference in a.less(b):
            if difference.low is not None:
                covered[difference.measure][not difference.is_clear] += 1
    return {measure: counts[True] / counts.total() for measure, counts in covered.items()}


def report(results):
    """Print a row for each measure, and a column for each number of works."""
    units = Design().compare(results).whole.units
    columns = {n: coverage(units, n) for n in (*SIZES, len(units)) if n <= len(units)}
    print(f"{'works dealt':32}", *(f"{size:6}" for size in columns))
    for measure in columns[len(units)]:
        print(f"{measure:32}", *(f"{one.get(measure, 0):6.1%}" for one in columns.values()))


if __name__ == "__main__":
    report(Pipeline().run(*sys.argv[1:], workers=available_cores()))
