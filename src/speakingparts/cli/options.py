"""Options and exit statuses that the commands share."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.files.text import printable
from speakingparts.model import Kind, Method

if TYPE_CHECKING:
    from speakingparts.pipeline import Pipeline

SOME_UNREADABLE = 1
USAGE_ERROR = 2

Paths = Annotated[list[Path], typer.Argument(help="Files, or folders of them.", metavar="PATH...")]
FoldersOption = Annotated[
    str | None,
    typer.Option(
        metavar="[book|separate]",
        help="What a folder of prose is. Numbered chapters are one book unless given.",
    ),
]
KindOption = Annotated[
    str | None,
    typer.Option(metavar=f"[{'|'.join(Kind)}]", help="Detected for each file unless given."),
]
MethodOption = Annotated[Method, typer.Option(help="Ours, or the papers'.")]
CharactersOption = Annotated[
    Path | None,
    typer.Option(
        metavar="CSV",
        help="Known characters: character, and any of aliases (split by ;), gender, named, work.",
    ),
]
EditsOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A person's edits, as `speakingparts review` saves them."),
]
ConfigOption = Annotated[
    Path | None, typer.Option(metavar="YAML", help="Any keys of the workflow's config.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def warn_of_unused(edits: Path | None, pipeline: "Pipeline", are_used: bool) -> None:
    """Edits for other works are passed over in silence, unless all are."""
    if pipeline.edits and not are_used:
        complain(f"{edits}: None of its edits is about a work that was read, so none was applied.")


def say(*lines: str) -> None:
    """Print for people. Escape codes in their text are shown, not obeyed."""
    print(printable("\n".join(lines)))


def print_json(value: object) -> None:
    """Print for programs."""
    print(json.dumps(value, indent=1))


def complain(message: str) -> None:
    """Tell the user something, apart from the output."""
    print(printable(message), file=sys.stderr)
