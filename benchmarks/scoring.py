"""Time and memory of `speakingparts bechdel` on novels, from raw text to verdicts.

Usage: python benchmarks/scoring.py DATA_DIR
"""

import sys
import tempfile
from pathlib import Path

from measure import measure

COMMAND = str(Path(sys.executable).with_name("speakingparts"))


def run(title: str, *arguments: object) -> tuple[float, int]:
    """Print and return the seconds and bytes of one command."""
    _, seconds, _, peak = measure([COMMAND, "bechdel", *arguments], quiet=True)
    print(f"{title:46}{seconds:6.1f} s {peak / 1e9:5.2f} GB", flush=True)
    return seconds, peak


def main(data: Path) -> None:
    """Run every case. Joined novels are also given as a ratio, to show how the cost grows."""
    run("Pride and Prejudice", data / "novels/thesis/pride_and_prejudice.txt")

    novels = sorted(data.glob("novels/pdnc/*/novel_text.txt"))
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (2, 10):
            text = "\n\n".join(novel.read_text(encoding="utf-8") for novel in novels[:count])
            (joined := Path(folder, "joined.txt")).write_text(text, encoding="utf-8")
            words = len(text.split())
            costs.append((words, *run(f"{count} novels joined, {words:,} words", joined)))
    ratios = [large / small for small, large in zip(*costs, strict=True)]
    print("{:.1f} times the words: {:.1f} times the time, {:.1f} times the memory".format(*ratios))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
