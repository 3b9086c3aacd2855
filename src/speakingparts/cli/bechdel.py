"""`speakingparts bechdel`."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    KindOption,
    MethodOption,
    Paths,
    given,
    make_folder,
)
from speakingparts.model import Kind, Method

if TYPE_CHECKING:
    from speakingparts.bechdel.rows import Rows

_SPEECHES_SHOWN = 6
_WIDTH = 100


def _path(metavar: str, description: str) -> typer.models.OptionInfo:
    return typer.Option(metavar=metavar, help=description)


def bechdel(
    paths: Paths,
    out: Annotated[Path | None, _path("DIR", "Write tables and a page here.")] = None,
    kind: KindOption = None,
    cast: Annotated[
        Path | None, _path("CSV", "Credits: work or imdb_id, character, gender.")
    ] = None,
    films: Annotated[Path | None, _path("CSV", "Each work's imdb_id, or title and year.")] = None,
    characters: CharactersOption = None,
    method: MethodOption = Method.BEST,
    config: Annotated[
        Path | None, _path("YAML", "A config, for its rules, gender, film_sources and models.")
    ] = None,
) -> None:
    """Run the Bechdel test and print each verdict with its evidence.

    Example: speakingparts bechdel script.pdf
    """
    from speakingparts.cli.batch import prepare, score_files
    from speakingparts.files.folders import TEXT_SUFFIXES, TRANSCRIPT_SUFFIXES, find_works

    files = find_works(paths, TRANSCRIPT_SUFFIXES if kind is Kind.TRANSCRIPT else TEXT_SUFFIXES)
    if out:
        make_folder(out)
    scorer = prepare(files, kind, method, config, given(films), given(cast), given(characters))
    rows = score_files(files, scorer)
    _print_verdicts(rows)
    if out:
        _write(rows, out)
    if any(row.score is None for row in rows.scores):
        raise typer.Exit(SOME_UNREADABLE)


def _print_verdicts(rows: "Rows") -> None:
    deciding = {row.work: row.text for row in rows.exchanges if row.deciding}
    for row in rows.scores:
        outcome = f"{'passes' if row.score == 3 else 'fails'}, {row.score} of 3"
        print(f"{row.work}: {'unreadable' if row.score is None else outcome}. {row.reason}")
        for speech in deciding.get(row.work, "").splitlines()[:_SPEECHES_SHOWN]:
            print("    " + textwrap.shorten(speech, _WIDTH, placeholder=" …"))
        if row.p_pass is not None:
            print(
                f"  Chance that viewers rate a feature film of this script a pass: {row.p_pass:.0%}"
            )
        if row.notes:
            print(f"  Note: {row.notes}")


def _write(rows: "Rows", out: Path) -> None:
    from speakingparts.files.tables import write_table
    from speakingparts.report.page import Section, write_page

    for name, (header, values) in rows.tables().items():
        write_table(out / f"{name}.csv", header, values)
    write_page(out / "index.html", "Bechdel test", [Section("Verdicts", [("verdicts", out, "")])])
