"""Run a command, then print its wall time and the peak memory of all its processes together.

Usage: python benchmarks/measure.py snakemake --cores 8 --config data_dir=data
"""

import contextlib
import sys
import time

import psutil

SECONDS_BETWEEN_SAMPLES = 0.25


def resident_bytes(root: psutil.Process) -> int:
    """Sum over a process tree. Shared libraries count once per process, so this errs high."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def main(command: list[str]) -> int:
    """Return the command's exit status."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(SECONDS_BETWEEN_SAMPLES)
    print(f"{time.perf_counter() - started:.1f} s, {peak / 1e9:.2f} GB", file=sys.stderr)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
