"""`speakingparts bechdel`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    ConfigOption,
    EditsOption,
    FoldersOption,
    JsonOption,
    KindOption,
    MethodOption,
    Paths,
    complain,
    warn_of_unused,
)
from speakingparts.model import Method

if TYPE_CHECKING:
    from speakingparts.bechdel.comparison import Comparison
    from speakingparts.bechdel.results import Results
    from speakingparts.pipeline import Pipeline


def _path(metavar: str, description: str) -> typer.models.OptionInfo:
    return typer.Option(metavar=metavar, help=description)


def bechdel(
    paths: Paths,
    out: Annotated[Path | None, _path("DIR", "Write tables and a report here.")] = None,
    kind: KindOption = None,
    folders: FoldersOption = None,
    cast: Annotated[
        Path | None, _path("CSV", "Credits: work or imdb_id, character, gender.")
    ] = None,
    films: Annotated[
        Path | None,
        typer.Option(
            "--metadata",
            "--films",
            metavar="CSV",
            help="About each work: its imdb_id, or title and year; or an episode's season.",
        ),
    ] = None,
    characters: CharactersOption = None,
    edits: EditsOption = None,
    by: Annotated[
        list[str] | None,
        _path("COLUMN", "Compare works by decade, season or a column of --metadata."),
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
      speakingparts bechdel episodes --metadata seasons.csv --out report
      speakingparts bechdel one-show other-show --out report
      speakingparts bechdel scripts --films films.csv --by decade --out report
    """
    from speakingparts.bechdel.comparison import Design, folders_of
    from speakingparts.bechdel.seasons import season_notes
    from speakingparts.bechdel.series import unmatched_notes
    from speakingparts.cli.output import OutputFolder
    from speakingparts.cli.verdicts import print_as_json, print_verdicts
    from speakingparts.machine import available_cores
    from speakingparts.pipeline import Pipeline
    from speakingparts.report.catalogue import METHODS, file_names

    if by and not out:
        raise typer.BadParameter("--by needs --out, for its tables.")
    pipeline = Pipeline(
        method,
        folders=folders,
        config=config,
        characters=characters,
        edits=edits,
        cast=cast,
        films=films,
    )
    files = pipeline.find_files(paths, kind)
    output = None
    if out:
        design = Design.read(by or (), films, characters).checked(files)
        inputs = [*files, cast, films, characters, edits, config, *pipeline.config.named_files()]
        output = OutputFolder(out, "bechdel", inputs)
        output.check(["index.html", *file_names("verdicts", "speech", "scenes"), METHODS])
    workers = available_cores() if len(files) > 1 else 0
    results = pipeline.run(*files, kind=kind, in_detail=bool(out), workers=workers)
    are_used = any(result.verdict.unedited_score is not None for result in results.scored)
    warn_of_unused(edits, pipeline, are_used)
    if not films:
        results = _with_seasons_nearby(results, paths, files)
    unmatched = unmatched_notes(results.scored, pipeline.corrections)
    if output:
        notes = [*pipeline.config.pipelines.notes(method), *unmatched]
        with output.writing() as folder:
            comparison = design.compare(results, folders_of(paths, files))
            _write(results, comparison, pipeline, folder, films, edits, notes)
    has_seasons = any(one.season is not None and not one.episode for one in results.episodes)
    for note in [*(season_notes(results.episodes) if out or has_seasons else ()), *unmatched]:
        complain(note)
    if as_json:
        print_as_json(results)
    else:
        print_verdicts(results, say_kind=kind is None)
    if results.unreadable:
        raise typer.Exit(SOME_UNREADABLE)


def _with_seasons_nearby(results: "Results", paths: list[Path], files: list[Path]) -> "Results":
    """Where a folder's episodes lack seasons, use a table in it or beside it that gives them."""
    folders = [path for path in paths if path.is_dir()]
    if not folders or all(episode.season is not None for episode in results.episodes):
        return results

    from speakingparts.bechdel.results import Results
    from speakingparts.bechdel.seasons import Seasons, read_seasons
    from speakingparts.study.survey import seasons_table_near

    table = seasons_table_near(folders, files)
    if table is None:
        return results
    complain(f"Took the seasons from {table}. --metadata names another table.")
    return Results(map(Seasons.of(files, read_seasons(table)).apply, results))


def _write(
    results: "Results",
    comparison: "Comparison",
    pipeline: "Pipeline",
    folder: Path,
    films: Path | None,
    edits: Path | None,
    notes: list[str],
) -> None:
    from speakingparts.characters.casts.facts import read_titles
    from speakingparts.report import verdict_groups
    from speakingparts.report.comparison import write_comparison
    from speakingparts.report.groups import GroupWriter
    from speakingparts.report.page import write_section
    from speakingparts.report.site import Section, Site
    from speakingparts.report.verdict_groups import write_blind_check

    writer = GroupWriter(folder)
    draws = bool(comparison.groups or results.episodes[1:]) or comparison.whole.has_intervals
    written = [write_comparison(writer, comparison, pipeline.config, pipeline.method, draws)]
    for caution in written[0].notes:
        complain(caution)
    if results.episodes:
        written.append(verdict_groups.write_episodes(writer, results))
        written.append(verdict_groups.write_series(writer, results))
    if draws:
        written.append(verdict_groups.write_pass_rates(writer, comparison))
    written.append(verdict_groups.write_speech(writer, results))
    written.append(verdict_groups.write_scenes(writer, results))
    if any(result.checked for result in results.scored):
        written += write_blind_check(writer, results, edits)
    written.append(verdict_groups.write_verdicts(writer, results))
    titles = read_titles(films) if films else {}
    write_section(
        Site(folder), Section("Bechdel test", written, notes, results=results, titles=titles)
    )
