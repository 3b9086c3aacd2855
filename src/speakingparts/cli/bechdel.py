"""`speakingparts bechdel`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    ConfigOption,
    JsonOption,
    KindOption,
    MethodOption,
    Paths,
    given,
    make_folder,
)
from speakingparts.model import Kind, Method

if TYPE_CHECKING:
    import pandas as pd

    from speakingparts.bechdel.rows import Rows


def _path(metavar: str, description: str) -> typer.models.OptionInfo:
    return typer.Option(metavar=metavar, help=description)


def bechdel(
    paths: Paths,
    out: Annotated[Path | None, _path("DIR", "Write tables and a report here.")] = None,
    kind: KindOption = None,
    cast: Annotated[
        Path | None, _path("CSV", "Credits: work or imdb_id, character, gender.")
    ] = None,
    films: Annotated[Path | None, _path("CSV", "Each work's imdb_id, or title and year.")] = None,
    characters: CharactersOption = None,
    by: Annotated[
        list[str] | None, _path("COLUMN", "Report pass rates by a column of --films, or by decade.")
    ] = None,
    method: MethodOption = Method.BEST,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the Bechdel test and print each verdict with its evidence.

    \b
    Examples:
      speakingparts bechdel script.pdf
      speakingparts bechdel series.csv --out report
      speakingparts bechdel scripts --films films.csv --by decade --out report
    """
    from speakingparts.cli.batch import prepare, score_files
    from speakingparts.cli.verdicts import print_as_json, print_verdicts

    if by and not (films and out):
        raise typer.BadParameter("--by needs --films, for the column, and --out.")
    files = _find(paths, kind)
    if out:
        make_folder(out)
    groups = _groups(films, by, files) if films and by else None
    tables = given(films), given(cast), given(characters)
    rows = score_files(files, prepare(files, kind, method, config, *tables), in_detail=bool(out))
    if out:
        _write(rows, out, given(films), groups)
    print_as_json(rows) if as_json else print_verdicts(rows, say_kind=kind is None)
    if any(row.score is None for row in rows.scores):
        raise typer.Exit(SOME_UNREADABLE)


def _find(paths: list[Path], kind: Kind | None) -> list[Path]:
    """Tables that lie beside texts are usually about them. A folder of tables alone is a series."""
    from speakingparts.files.folders import TEXT_SUFFIXES, TRANSCRIPT_SUFFIXES, files_in, find_works

    has_texts = any(files_in(path, TEXT_SUFFIXES) for path in paths if path.is_dir())
    only_texts = has_texts and kind is not Kind.TRANSCRIPT
    return find_works(paths, TEXT_SUFFIXES if only_texts else TRANSCRIPT_SUFFIXES)


def _groups(table: Path, columns: list[str], files: list[Path]) -> "pd.DataFrame":
    from speakingparts.bechdel.pass_rates import check_groups, read_groups
    from speakingparts.files.folders import work_name

    groups = read_groups([table], columns)
    check_groups(groups, map(work_name, files), table)
    return groups


def _write(rows: "Rows", out: Path, films: list[Path], groups: "pd.DataFrame | None") -> None:
    from speakingparts.characters.casts.facts import read_titles
    from speakingparts.files.tables import write_table
    from speakingparts.report.page import write_section
    from speakingparts.report.site import Section, Site

    for name, (header, values) in rows.tables().items():
        if name != "evidence" and (values or name != "episodes"):
            write_table(out / f"{name}.csv", header, values)
    shown = ["episodes"] * bool(rows.episodes) + ["pass_rates"] * (groups is not None)
    if shown:  # figures take seconds to start, which one script should not wait for
        import pandas as pd

        from speakingparts.report.outputs import write_pass_rates, write_seasons

        if rows.episodes:
            write_seasons(pd.DataFrame(rows.episodes), out)
        if groups is not None:
            write_pass_rates(pd.DataFrame(rows.scores), groups, out)
    listed = [(group, out, "") for group in (*shown, "speech", "verdicts")]
    section = Section("Bechdel test", listed, evidence=rows.evidence, titles=read_titles(*films))
    write_section(Site(out), section)
