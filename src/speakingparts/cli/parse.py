"""`speakingparts parse`."""

import csv
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    KindOption,
    MethodOption,
    complain,
    given,
)
from speakingparts.errors import InputError
from speakingparts.model import Kind, Method


def parse(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    kind: KindOption = None,
    characters: CharactersOption = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Label a screenplay's lines S, N, C, D or M instead.")
    ] = False,
    method: MethodOption = Method.BEST,
) -> None:
    """Print who says what, as CSV: scene, speaker, text, start, end.

    Example: speakingparts parse script.txt > turns.csv
    """
    if lines and kind not in (None, Kind.SCREENPLAY):
        raise typer.BadParameter("--lines is only for screenplays.")
    try:
        _print_lines(file, method) if lines else _print_turns(file, kind, method, characters)
    except InputError as error:
        if error.path != file:
            raise
        complain(f"Unreadable: {error}")
        raise typer.Exit(SOME_UNREADABLE) from error


def _print_turns(file: Path, kind: Kind | None, method: Method, characters: Path | None) -> None:
    from speakingparts.characters.corrections import apply_corrections, read_corrections
    from speakingparts.reading import read_work

    known = read_corrections(*given(characters))
    work = apply_corrections(read_work(file, kind, method, known), known)
    for note in (*([] if kind else [f"Read as a {work.kind}."]), *work.notes):
        complain(f"{file}: {note}")
    header = ("scene", "speaker", "text", "start", "end", "line", "episode", "confidence")
    _print_csv(header, ([getattr(turn, key) for key in header] for turn in work.turns))


def _print_lines(file: Path, method: Method) -> None:
    from speakingparts.files.documents import read_document
    from speakingparts.readers.screenplay.reader import label_whole_lines
    from speakingparts.readers.screenplay.settings import ScreenplaySettings

    _print_csv(
        ("line", "label", "text"),
        label_whole_lines(read_document(file), method, ScreenplaySettings()),
    )


def _print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
