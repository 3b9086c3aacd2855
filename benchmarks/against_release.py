"""This checkout's cost beside that of an earlier release, each run in an empty folder.

Usage: python benchmarks/against_release.py RELEASE DATA_DIR [CASE...]

RELEASE is a checkout in which `make install` has run. The cases are `script`, `scripts`, `sample`
and `study`, by default all. Let both checkouts keep their bytecode, or the figures are unfair.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median_low

from measure import Cost, measure

OURS = Path(__file__).resolve().parents[1]
CASES = ("script", "scripts", "sample", "study")
# A single run of a second or two says little.
RUNS_OF_ONE_SCRIPT = 9


def command_of(case: str, checkout: Path, data: Path) -> list[object]:
    """Return a case's command line in a checkout."""
    programs, scripts = checkout / ".venv/bin", data / "films/scripts"
    workflow = [programs / "snakemake", "--snakefile", checkout / "Snakefile", "--cores", 8]
    by_size = sorted(scripts.iterdir(), key=lambda file: file.stat().st_size)
    commands: dict[str, list[object]] = {
        "script": [programs / "speakingparts", "bechdel", by_size[len(by_size) // 2]],
        "scripts": [programs / "speakingparts", "bechdel", scripts],
        "sample": workflow,
        "study": [*workflow, "--config", f"data_dir={data}"],
    }
    return commands[case]


def cost_of(command: list[object]) -> Cost:
    """Run it with no results and no cached embeddings. One unreadable script is no failure."""
    with tempfile.TemporaryDirectory() as folder:
        cost = measure(command, quiet=True, folder=Path(folder))
    if cost.status not in ((0, 1) if "bechdel" in command else (0,)):
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return cost


def main(release: Path, data: Path, cases: list[str]) -> None:
    """Print both costs of each case, and their ratios."""
    for case in cases:
        commands = [command_of(case, checkout, data) for checkout in (release, OURS)]
        times = RUNS_OF_ONE_SCRIPT if case == "script" else 1
        in_turns = [[cost_of(command) for command in commands] for _ in range(times)]
        theirs, ours = (median_low(costs) for costs in zip(*in_turns, strict=True))
        print(
            f"{case}\n  the release: {theirs}\n  this checkout: {ours}\n"
            f"  {ours.seconds / theirs.seconds:.2f} of the time,"
            f" {ours.processor_seconds / theirs.processor_seconds:.2f} of the processor time",
            flush=True,
        )


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(CASES):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:] or list(CASES))
