"""`speakingparts init` and `speakingparts run`: the workflow, from an installed package."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from speakingparts.cli.options import say
from speakingparts.errors import InputError

_CONFIG = Path("config.yaml")
_PROFILE = Path("profiles/slurm/config.yaml")


def _workflow_root() -> Path:
    """A wheel carries the workflow. An editable install finds it in the checkout."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a folder for a study, with a config to edit.

    Example: speakingparts init my-study
    """
    from speakingparts.files.atomic import write_text

    root = _workflow_root()
    copies = {folder / _CONFIG: root / _CONFIG, folder / _PROFILE: root / "workflow" / _PROFILE}
    for copy in copies:
        if copy.exists():
            raise InputError(copy, "It is there already", "Choose another folder, or move it away")
    for copy, original in copies.items():
        write_text(copy, original.read_text(encoding="utf-8"))
    say(f"Wrote {folder / _CONFIG}. In that folder, `speakingparts run` makes the report.")


def run(context: typer.Context) -> None:
    """Run the workflow in this folder. Any arguments go to Snakemake.

    \b
    Examples:
      speakingparts run
      speakingparts run fetch
      speakingparts run --cores 8 --config data_dir=/path/to/corpora
    """
    from speakingparts.study.launch import STUDY_CONFIG_VARIABLE

    if not _CONFIG.exists():
        remedy = "Go to a study's folder, or make one with `speakingparts init DIR`"
        raise InputError(_CONFIG.absolute(), "There is no such file", remedy)
    # Options that take lists would swallow what follows them, so the user's come last.
    ours = ["--cores", "all", "--snakefile", str(_workflow_root() / "Snakefile")]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = os.environ | {STUDY_CONFIG_VARIABLE: str(_CONFIG.absolute()), "PATH": path}
    os.execve(
        sys.executable, [sys.executable, "-m", "snakemake", *ours, *context.args], environment
    )
