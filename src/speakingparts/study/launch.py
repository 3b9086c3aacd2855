"""What has to be settled before Snakemake plans a run, and before it starts one."""

import fcntl
import os
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from speakingparts.config.schema import read_yaml, validate
from speakingparts.errors import InputError
from speakingparts.files.atomic import cannot_write
from speakingparts.study.given import STATE

# Snakemake keeps only the last --configfile, so `speakingparts run` names the study's here.
STUDY_CONFIG_VARIABLE = "SPEAKINGPARTS_CONFIG"
# A conda environment finds the package through this. See envs/environment.post-deploy.sh.
SOURCE_VARIABLE = "SPEAKINGPARTS_SOURCE"


def full_config(shipped: Path, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Return the shipped config, under the study's own if there is one, under the overrides."""
    values = read_yaml(shipped)
    if path := os.environ.get(STUDY_CONFIG_VARIABLE):
        study = read_yaml(Path(path))
        validate(study, path)
        values = _merged(values, study)
    return _merged(values, overrides)


def _merged(values: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(values)
    for key, value in overrides.items():
        if isinstance(value, Mapping) and isinstance(merged.get(key), Mapping):
            value = _merged(merged[key], value)
        merged[key] = value
    return merged


def share_source() -> None:
    """Let jobs in a conda environment run the very code that planned them."""
    os.environ[SOURCE_VARIABLE] = str(Path(__file__).parents[2])


def lock_folder() -> None:
    """Keep other runs out of this folder until this process ends, however it ends."""
    try:
        STATE.mkdir(exist_ok=True)
        held = os.open(STATE / "running", os.O_RDWR | os.O_CREAT, 0o666)
    except OSError as error:
        raise cannot_write(STATE, error) from error
    with suppress(OSError):  # some network file systems have no locks
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            cause = "The folder cannot be locked, as another run is at work in it"
            raise InputError(Path.cwd(), cause, "Wait for that run, or stop it") from None


def slurm_status_command() -> str:
    """Return how to ask SLURM about jobs. Without accounting, `sacct` is there but only fails."""
    with suppress(OSError):
        if subprocess.run(["sacct", "--allocations"], capture_output=True).returncode == 0:
            return "sacct"
    return "squeue"


def cancel_timers_at_exit() -> None:
    """Python waits for timers before it exits, and the default profile's would take an hour."""

    def cancel() -> None:
        threading.main_thread().join()
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()

    threading.Thread(target=cancel, daemon=True).start()
