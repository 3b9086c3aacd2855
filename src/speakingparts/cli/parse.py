"""`speakingparts parse`."""

import csv
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    ConfigOption,
    EditsOption,
    FoldersOption,
    KindOption,
    MethodOption,
    complain,
    warn_of_unused,
)
from speakingparts.errors import InputError
from speakingparts.files.text import printable
from speakingparts.model import Kind, Method

if TYPE_CHECKING:
    from speakingparts.pipeline import Pipeline


def parse(
    file: Annotated[Path, typer.Argument(exists=True)],
    kind: KindOption = None,
    folders: FoldersOption = None,
    characters: CharactersOption = None,
    edits: EditsOption = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Label a screenplay's lines S, N, C, D or M instead.")
    ] = False,
    method: MethodOption = Method.BEST,
    config: ConfigOption = None,
) -> None:
    """Print who says what, as CSV: scene, speaker, text, start, end.

    Example: speakingparts parse script.txt > turns.csv
    """
    from speakingparts.pipeline import Pipeline

    if lines and kind not in (None, Kind.SCREENPLAY):
        raise typer.BadParameter("--lines is only for screenplays.")
    pipeline = Pipeline(method, folders=folders, config=config, characters=characters, edits=edits)
    try:
        if lines:
            _print_lines(file, pipeline)
        else:
            _print_turns(file, kind, pipeline, edits)
    except InputError as error:
        if error.path != file:
            raise
        complain(f"Unreadable: {error}")
        raise typer.Exit(SOME_UNREADABLE) from error


def _print_turns(file: Path, kind: str | None, pipeline: "Pipeline", edits: Path | None) -> None:
    from speakingparts.model.work import TURN_COLUMNS

    work = pipeline.correct(pipeline.parse(file, kind))
    if kind is None:
        complain(f"{file}: Read as a {work.kind}.")
    for note in work.notes:
        complain(f"{file}: {note}")
    warn_of_unused(edits, pipeline, are_used=bool(work.edits))
    _print_csv(TURN_COLUMNS, ([getattr(turn, key) for key in TURN_COLUMNS] for turn in work.turns))


def _print_lines(file: Path, pipeline: "Pipeline") -> None:
    from speakingparts.files.documents import read_document
    from speakingparts.readers.screenplay.parsers import label_whole_lines

    labelled = label_whole_lines(read_document(file), pipeline.steps.parser)
    _print_csv(("line", "label", "text"), labelled)


def _print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A file or a program gets the text as it is. A terminal is shown its escape codes."""
    if sys.stdout.isatty():
        rows = ([printable(c) if isinstance(c, str) else c for c in row] for row in rows)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
