"""Run a command, then print its time and the peak memory of all its processes together.

Usage: python benchmarks/measure.py snakemake --cores 8 --config data_dir=data
"""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

SECONDS_BETWEEN_SAMPLES = 0.25


class Cost(NamedTuple):
    """What a command took. The processor time and the bytes are those of all its processes."""

    status: int
    seconds: float
    processor_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        times = f"{self.seconds:.1f} s, {self.processor_seconds:.1f} s of processor time"
        return f"{times}, {self.peak_bytes / 1e9:.2f} GB"


def resident_bytes(root: psutil.Process) -> int:
    """Sum over a process tree. Shared libraries count once per process, so this errs high."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def measure(command: Sequence[object], quiet: bool = False, folder: Path | None = None) -> Cost:
    """Run a command in a folder, by default the current one."""
    before, started, peak = os.times(), time.perf_counter(), 0
    output = subprocess.DEVNULL if quiet else None
    process = psutil.Popen(list(map(str, command)), stdout=output, stderr=output, cwd=folder)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(SECONDS_BETWEEN_SAMPLES)
    seconds, after = time.perf_counter() - started, os.times()
    in_user_mode = after.children_user - before.children_user
    in_the_kernel = after.children_system - before.children_system
    return Cost(process.returncode, seconds, in_user_mode + in_the_kernel, peak)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    cost = measure(sys.argv[1:])
    print(cost, file=sys.stderr)
    sys.exit(cost.status)
