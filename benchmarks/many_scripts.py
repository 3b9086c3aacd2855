"""The workflow on the real screenplays and on ten times as many, from text to verdicts.

Usage: python benchmarks/many_scripts.py DATA_DIR [COUNT]

The copies have new names and a changed line. They take about 1.3 GB in a temporary folder.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

SNAKEMAKE = [Path(sys.executable).with_name("snakemake"), "--cores", "8"]
SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"
TARGET = "results/bechdel/films/best/scores.csv"


def run(folder: Path, *options: str) -> tuple[float, str]:
    """Return the seconds and the output of a run."""
    started = time.perf_counter()
    line = [*SNAKEMAKE, "--snakefile", SNAKEFILE, *options]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=True)
    return time.perf_counter() - started, done.stdout + done.stderr


def study(folder: Path, scripts: list[Path], count: int) -> float:
    """Print the figures for this many scripts, and return the time of the first run."""
    copies = folder / "data/films/scripts"
    copies.mkdir(parents=True)
    for number, script in zip(range(count), cycle(scripts)):
        (copies / f"copy{number}.txt").write_bytes(b"Copy %d\n" % number + script.read_bytes())
    seconds, _ = run(folder, TARGET)
    logs = "".join(log.read_text() for log in folder.glob("results/logs/*/*.log"))
    largest = max(map(int, re.findall(r"(\d+) MB\.", logs)))
    worked = sum(map(float, re.findall(r"([\d.]+) s of processor time", logs)))
    idle, _ = run(folder, TARGET)
    (copies / "another.txt").write_bytes(scripts[0].read_bytes())
    again = run(folder, "--dry-run", TARGET)[1].count("rule read_works:")
    print(
        f"{count} scripts: {seconds:.0f} s ({worked:.0f} s of processor time in jobs),"
        f" at most {largest} MB a job, {idle:.1f} s with nothing to do;"
        f" one more script parses {again} shard(s)",
        flush=True,
    )
    return seconds


def main(data: str, count: str = "6000") -> None:
    """Print both sets of figures, and the ratio of their times."""
    scripts = sorted(Path(data, "films/scripts").iterdir(), key=os.fspath)
    with tempfile.TemporaryDirectory() as folder:
        base, many = (study(Path(folder, str(n)), scripts, n) for n in (len(scripts), int(count)))
    print(f"{many / base:.1f} times as long")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
