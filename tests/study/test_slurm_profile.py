"""The profile for a cluster, read as Snakemake reads it. test_deployment.py has a real cluster."""

import pytest
from examples import ROOT
from snakemake.profiles import ProfileConfigFileParser

WITHOUT_ACCOUNTING = "echo 'Slurm accounting storage is disabled' >&2; exit 1"


@pytest.mark.parametrize(
    ("sacct", "expected"), [("exit 0", "sacct"), (WITHOUT_ACCOUNTING, "squeue"), (None, "squeue")]
)
def test_jobs_are_followed_by_a_command_that_works(sacct, expected, save, tmp_path, monkeypatch):
    if sacct:
        save("sacct", f"#!/bin/sh\n{sacct}\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with (ROOT / "workflow/profiles/slurm/config.yaml").open() as profile:
        assert ProfileConfigFileParser().parse(profile)["slurm-status-command"] == expected
