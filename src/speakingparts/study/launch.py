"""What has to be settled before Snakemake plans a run."""

import fcntl
import os
import shutil
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from speakingparts.config.schema import read_config, read_yaml

# Snakemake keeps only the last --configfile, so `speakingparts run` names the study's here.
STUDY_CONFIG_VARIABLE = "SPEAKINGPARTS_CONFIG"
# A conda environment finds the package through this. See envs/environment.post-deploy.sh.
SOURCE_VARIABLE = "SPEAKINGPARTS_SOURCE"


def study_config() -> dict[str, Any]:
    """Return the checked values of the study's own config, if there is one."""
    if not (path := os.environ.get(STUDY_CONFIG_VARIABLE)):
        return {}
    read_config(Path(path))
    return read_yaml(Path(path))


def share_source() -> None:
    """Let jobs in a conda environment run the very code that planned them."""
    os.environ[SOURCE_VARIABLE] = str(Path(__file__).parents[2])


def clear_dead_locks(state: Path) -> None:
    """Remove Snakemake's locks if the run that took them was killed.

    A run holds a lock of the system's, which ends with it. Since that lock may not reach other
    machines, locks that were taken on another are left for `--unlock`.
    """
    with suppress(OSError):
        state.mkdir(exist_ok=True)
        held = os.open(state / "running", os.O_RDWR | os.O_CREAT, 0o666)  # until this process ends
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
            host = socket.gethostname().encode()
            if os.read(held, 512) == host:
                shutil.rmtree(state / "locks", ignore_errors=True)
            if not any((state / "locks").glob("*")):
                os.ftruncate(held, 0)
                os.pwrite(held, host, 0)
        finally:
            fcntl.flock(held, fcntl.LOCK_SH)
