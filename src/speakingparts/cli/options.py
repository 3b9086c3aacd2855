"""Options and exit statuses that the commands share."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from speakingparts.errors import InputError
from speakingparts.files.text import printable
from speakingparts.model import Kind, Method

SOME_UNREADABLE = 1
USAGE_ERROR = 2

Paths = Annotated[list[Path], typer.Argument(help="Files, or folders of them.", metavar="PATH...")]
KindOption = Annotated[Kind | None, typer.Option(help="Detected for each file unless given.")]
MethodOption = Annotated[Method, typer.Option(help="Ours, or the papers'.")]
CharactersOption = Annotated[
    Path | None,
    typer.Option(
        metavar="CSV",
        help="Known characters: character, and any of aliases (split by ;), gender, named, work.",
    ),
]
ConfigOption = Annotated[
    Path | None, typer.Option(metavar="YAML", help="Any keys of the workflow's config.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def say(*lines: str) -> None:
    """Print for people. Escape codes in their text are shown, not obeyed."""
    print(printable("\n".join(lines)))


def print_json(value: object) -> None:
    """Print for programs."""
    print(json.dumps(value, indent=1))


def complain(message: str) -> None:
    """Tell the user something, apart from the output."""
    print(printable(message), file=sys.stderr)


def given(path: Path | None) -> list[Path]:
    """Return an optional file as a list."""
    return [path] if path else []


def make_folder(folder: Path) -> None:
    """Create the output folder before the work, so that a bad path wastes no time."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"The folder cannot be made ({error.strerror})"
        raise InputError(folder, cause, "Give another --out") from error
