"""The processor time and the memory of each rule, from the logs of a finished run.

Usage: python benchmarks/stages.py RESULTS
"""

import re
import sys
from collections import defaultdict
from pathlib import Path


def main(results: str) -> None:
    """Print a Markdown table, the costliest rule first."""
    jobs = defaultdict(list)
    for log in Path(results, "logs").rglob("*.log"):
        if used := re.search(r"([\d.]+) s of processor time and (\d+) MB", log.read_text()):
            rule = log.stem if log.parent.name == "logs" else log.parent.name
            jobs[rule].append((float(used[1]), int(used[2])))
    print("| Rule | Jobs | Processor seconds | Most MB |\n|---|---|---|---|")
    for rule, uses in sorted(jobs.items(), key=lambda entry: -sum(s for s, _ in entry[1])):
        seconds, megabytes = zip(*uses, strict=True)
        print(f"| `{rule}` | {len(uses)} | {sum(seconds):.0f} | {max(megabytes)} |")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
