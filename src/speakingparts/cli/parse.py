"""`speakingparts parse`."""

import csv
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from speakingparts.cli.options import SOME_UNREADABLE, CharactersOption, KindOption, complain, given
from speakingparts.errors import InputError
from speakingparts.model import Kind, Method


def parse(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    kind: KindOption = None,
    characters: CharactersOption = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Label a screenplay's lines S, N, C, D or M instead.")
    ] = False,
) -> None:
    """Print who says what, as CSV: scene, speaker, text, start, end.

    Example: speakingparts parse script.txt > turns.csv
    """
    if lines and kind not in (None, Kind.SCREENPLAY):
        raise typer.BadParameter("--lines is only for screenplays.")
    try:
        _print_lines(file) if lines else _print_turns(file, kind, characters)
    except InputError as error:
        if error.path != file:
            raise
        complain(f"Unreadable: {error}")
        raise typer.Exit(SOME_UNREADABLE) from error


def _print_turns(file: Path, kind: Kind | None, characters: Path | None) -> None:
    from speakingparts.gender.corrections import apply_corrections, read_corrections
    from speakingparts.reading import read_work

    known = read_corrections(*given(characters))
    work = apply_corrections(read_work(file, kind, Method.PUBLISHED, known), known)
    for note in work.notes:
        complain(f"{file}: {note}")
    header = ("scene", "speaker", "text", "start", "end", "line", "episode")
    _print_csv(header, ([getattr(turn, key) for key in header] for turn in work.turns))


def _print_lines(file: Path) -> None:
    from speakingparts.files.text import read_text
    from speakingparts.screenplays.lines import lines_of
    from speakingparts.screenplays.published import label_lines
    from speakingparts.screenplays.settings import ScreenplaySettings

    lines = lines_of(read_text(file))
    labelled = zip(lines, label_lines(lines, ScreenplaySettings()), strict=True)
    _print_csv(
        ("line", "label", "text"), ((line.number, label, line.text) for line, label in labelled)
    )


def _print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
