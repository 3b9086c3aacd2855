"""`speakingparts voices`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from speakingparts.cli.guess import MODEL_FILE
from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    ConfigOption,
    EditsOption,
    FoldersOption,
    JsonOption,
    KindOption,
    Paths,
    complain,
    say,
    warn_of_unused,
)
from speakingparts.model import Kind, Method, Work

if TYPE_CHECKING:
    import pandas as pd

    from speakingparts.backends.embedding.settings import EmbeddingModel
    from speakingparts.pipeline import Pipeline
    from speakingparts.report.groups import Group
    from speakingparts.voices.portraits import Portraits
    from speakingparts.voices.settings import VoicesSettings


class _Request(NamedTuple):
    works: Sequence[Work]
    speakers: Sequence[str]
    encoder: "EmbeddingModel"
    cache: Path | None
    settings: "VoicesSettings"


def voices(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the report and the model here.")],
    speakers: Annotated[
        str, typer.Option(metavar="A,B,...", help="By default, those who speak most.")
    ] = "",
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="Compare groups, not speakers: by gender, or by a column of --characters.",
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A sentence-transformers name or folder. By default, all-MiniLM-L6-v2.",
        ),
    ] = None,
    kind: KindOption = None,
    folders: FoldersOption = None,
    cache: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep embeddings here for later runs.")
    ] = None,
    int8: Annotated[
        bool, typer.Option("--int8", help="Embed faster, and slightly less exactly.")
    ] = False,
    characters: CharactersOption = None,
    edits: EditsOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find who sounds alike, and what marks each speaker's voice or each group's.

    \b
    Examples:
      speakingparts voices series.csv --speakers Ann,Bo --out voices
      speakingparts voices novel.epub --out voices
      speakingparts voices episodes --by gender --out voices
    """
    from speakingparts.backends.embedding.settings import EmbeddingModel
    from speakingparts.cli.output import OutputFolder
    from speakingparts.pipeline import Pipeline
    from speakingparts.report.catalogue import VOICES_GROUPS, file_names

    # Single speakers are taken as the paper takes them. For groups, "Ann (off)" has to be Ann.
    steps: dict[str, Any] = {} if by else {"labels": Method.PUBLISHED}
    pipeline = Pipeline(folders=folders, config=config, characters=characters, edits=edits, **steps)
    files = pipeline.registry.find_files(
        paths, kind, tables_beside_texts=not by, in_use=[characters, edits, config]
    )
    inputs = [*files, characters, edits, config, *pipeline.config.named_files()]
    output = OutputFolder(out, "voices --by" if by else "voices", inputs)
    tables = file_names("group_voices") if by else [MODEL_FILE, *file_names(*VOICES_GROUPS)]
    output.check(["index.html", *tables])
    works = _read(files, kind, pipeline)
    warn_of_unused(edits, pipeline, are_used=any(work.edits for work in works))
    if not works:
        raise typer.Exit(SOME_UNREADABLE)

    configured = pipeline.config.embedding_models or [EmbeddingModel()]
    encoder = EmbeddingModel(name=model) if model else configured[0]
    encoder = encoder.model_copy(update={"int8": int8 or encoder.int8})
    names = [name.strip() for name in speakers.split(",") if name.strip()]
    request = _Request(works, names, encoder, cache, pipeline.config.voices)
    with output.writing() as folder:
        if by:
            pairs, told = _compare_groups(request, by, characters, folder), list[str]()
        else:
            pairs, told = _compare_speakers(request, folder)
    if as_json:
        print(pairs.to_json(orient="records", double_precision=4, indent=1))
    else:
        cells = pairs.astype(object).where(pairs.notna(), "") if by else pairs
        if told:
            say(*told, f"What marks each voice is in {out / 'index.html'}", "")
        say(cells.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
    if len(works) < len(files):
        raise typer.Exit(SOME_UNREADABLE)


def _read(files: Sequence[Path], kind: str | None, pipeline: "Pipeline") -> Sequence[Work]:
    from speakingparts.files.folders import work_name

    works, paths = pipeline.read_all(*files, kind=kind), {work_name(file): file for file in files}
    for file in works.unreadable:
        complain(f"{paths[file.name]}: {file.reason}")
    for work in works:
        if notes := work.notes if kind else [f"Read as a {work.kind}.", *work.notes]:
            complain(f"{paths[work.name]}: {' '.join(notes)}")
    return works


def _compare_speakers(request: _Request, out: Path) -> tuple["pd.DataFrame", list[str]]:
    from speakingparts.voices.lines import select_lines

    works, speakers, encoder, cache, settings = request
    lines = select_lines(works, speakers)  # a wrong name should not wait for PyTorch

    from speakingparts.report.groups import GroupWriter
    from speakingparts.report.voices_groups import write_comparison
    from speakingparts.report.voices_view import likeness_in_words
    from speakingparts.voices.analysis import compare
    from speakingparts.voices.meanings import mark_references
    from speakingparts.voices.portraits import portray

    portraits = portray(works, speakers, settings)
    result, guesser, scores = compare(lines, encoder, cache, settings)
    result = result.with_portraits(portraits)
    guesser.save(out / MODEL_FILE)
    marks = mark_references(lines, works)
    groups = write_comparison(GroupWriter(out), result, scores, marks, settings)
    _write_page("Voices", groups, request, out, portraits)
    return result.pairs, likeness_in_words(portraits)


def _compare_groups(
    request: _Request, columns: Sequence[str], table: Path | None, out: Path
) -> "pd.DataFrame":
    from speakingparts.characters.traits import Grouping
    from speakingparts.voices.group_lines import select_group_lines

    works, speakers, encoder, cache, settings = request
    groupings = [Grouping.read(column, table) for column in columns]
    samples = [select_group_lines(works, one, settings.seed, speakers) for one in groupings]

    import pandas as pd

    from speakingparts.backends.embedding.vectors import embed
    from speakingparts.report.group_voices import write_group_voices
    from speakingparts.report.groups import GroupWriter
    from speakingparts.voices.groups import compare_groups

    compared = {
        one.by: compare_groups(one, embed(one.texts, encoder, cache), settings) for one in samples
    }
    _write_page("Voices of groups", [write_group_voices(GroupWriter(out), compared)], request, out)
    return pd.concat([one.pairs for one in compared.values()], ignore_index=True)


def _write_page(
    topic: str,
    groups: Sequence["Group"],
    request: _Request,
    out: Path,
    portraits: "Portraits | None" = None,
) -> None:
    from speakingparts.report.page import write_section
    from speakingparts.report.site import Section, Site
    from speakingparts.report.voices_pages import write_lines_pages

    notes = [f"Embedded with {request.encoder.name}."]
    if any(work.kind == Kind.NOVEL for work in request.works):
        notes.append("A novel's speakers are estimated, and some are wrong.")
    first, *others = request.works
    title = f"{topic}: {first.name}" + (f" and {len(others)} more" if others else "")
    site, section = Site(out), Section(title, groups, notes)
    lead = write_lines_pages(section, site, portraits) if portraits else {}
    write_section(site, section, **lead)
