"""Run a command, then print its wall time and the peak memory of all its processes together.

Usage: python benchmarks/measure.py snakemake --cores 8 --config data_dir=data
"""

import contextlib
import subprocess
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


def measure(command: list[str], quiet: bool = False) -> tuple[int, float, int]:
    """Return a command's exit status, its seconds and its peak bytes."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL if quiet else None)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(SECONDS_BETWEEN_SAMPLES)
    return process.returncode, time.perf_counter() - started, peak


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    status, seconds, peak = measure(sys.argv[1:])
    print(f"{seconds:.1f} s, {peak / 1e9:.2f} GB", file=sys.stderr)
    sys.exit(status)
