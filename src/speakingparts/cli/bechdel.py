"""`speakingparts bechdel`."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    KindOption,
    Paths,
    complain,
    given,
    make_folder,
)
from speakingparts.model import Method

if TYPE_CHECKING:
    from speakingparts.bechdel.rows import Rows

_SPEECHES_SHOWN = 6
_WIDTH = 100


def bechdel(
    paths: Paths,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write tables and a page here.")
    ] = None,
    kind: KindOption = None,
    cast: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Credits: work or imdb_id, character, gender."),
    ] = None,
    films: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Facts by work or imdb_id: title, year, genres."),
    ] = None,
    characters: CharactersOption = None,
) -> None:
    """Run the Bechdel test and print each verdict with its evidence.

    Example: speakingparts bechdel scripts/ --out verdicts
    """
    from speakingparts.bechdel.films import link_casts, read_films
    from speakingparts.bechdel.scoring import score_all
    from speakingparts.files.folders import (
        TEXT_SUFFIXES,
        TRANSCRIPT_SUFFIXES,
        find_works,
        read_each,
    )
    from speakingparts.gender.settings import GenderSettings
    from speakingparts.gender.sources import load_sources
    from speakingparts.reading import read_work

    files = find_works(paths, TRANSCRIPT_SUFFIXES if kind == "transcript" else TEXT_SUFFIXES)
    facts = read_films(*given(films))
    sources = link_casts(load_sources(GenderSettings(), (), given(cast), given(characters)), facts)
    for table, known in ((cast, sources.casts), (films, facts)):
        if table and not any(file.stem in known for file in files):
            complain(f"{table}: No row is about these works. Put each file's stem under `work`.")
    if out:
        make_folder(out)

    works = read_each(
        files, lambda path: read_work(path, kind, Method.PUBLISHED, sources.corrections)
    )
    rows = score_all(works, sources)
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
        if row.notes:
            print(f"  Note: {row.notes}")


def _write(rows: "Rows", out: Path) -> None:
    from speakingparts.files.tables import write_table
    from speakingparts.report.page import Section, write_page

    for name, (header, values) in rows.tables().items():
        write_table(out / f"{name}.csv", header, values)
    write_page(out / "index.html", "Bechdel test", [Section("Verdicts", [("verdicts", out)])])
