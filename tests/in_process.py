"""The command line without a new process, whose start would be most of a test's time."""

import contextlib
import io
import logging
import subprocess
import sys
from unittest import mock

from speakingparts.cli import main


def invoke(*arguments, cwd=".", input=""):
    """Run a command as `examples.command` does."""
    line, out, errors = ["speakingparts", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        contextlib.chdir(cwd),
        mock.patch.multiple(sys, argv=line, stdout=out, stderr=errors),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode()), "utf-8")),
        mock.patch.object(sys, "excepthook", sys.excepthook),
        mock.patch.object(logging.getLogger("speakingparts"), "handlers", []),
        mock.patch("speakingparts.machine.available_cores", return_value=1),
    ):
        try:
            main()
        except SystemExit as end:
            return subprocess.CompletedProcess(line, end.code, out.getvalue(), errors.getvalue())
    raise AssertionError("A command always ends with a status.")
