"""`speakingparts voices`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.guess import MODEL_FILE
from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    ConfigOption,
    EditsOption,
    JsonOption,
    KindOption,
    Paths,
    complain,
    say,
    warn_of_unused,
)
from speakingparts.model import Kind, Method, Work

if TYPE_CHECKING:
    from speakingparts.backends.embedding.settings import EmbeddingModel
    from speakingparts.pipeline import Pipeline
    from speakingparts.voices.analysis import Voices
    from speakingparts.voices.settings import VoicesSettings


def voices(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the report and the model here.")],
    speakers: Annotated[
        str, typer.Option(metavar="A,B,...", help="By default, those who speak most.")
    ] = "",
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A sentence-transformers name or folder. By default, all-MiniLM-L6-v2.",
        ),
    ] = None,
    kind: KindOption = None,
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
    """Find what sets each speaker's lines apart.

    \b
    Examples:
      speakingparts voices series.csv --speakers Ann,Bo --out voices
      speakingparts voices novel.epub --out voices
    """
    from speakingparts.backends.embedding.settings import EmbeddingModel
    from speakingparts.cli.output import OutputFolder
    from speakingparts.pipeline import Pipeline
    from speakingparts.report.catalogue import file_names

    # A transcript's speakers are taken as the paper and the workflow take them.
    pipeline = Pipeline(config=config, characters=characters, edits=edits, labels=Method.PUBLISHED)
    files = pipeline.registry.find_files(paths, kind, tables_beside_texts=True)
    inputs = [*files, characters, edits, config, *pipeline.config.named_files()]
    output = OutputFolder(out, "voices", inputs)
    output.check(["index.html", MODEL_FILE, *file_names("voices", "references")])
    works = _read(files, kind, pipeline)
    warn_of_unused(edits, pipeline, are_used=any(work.edits for work in works))
    if not works:
        raise typer.Exit(SOME_UNREADABLE)

    configured = pipeline.config.embedding_models or [EmbeddingModel()]
    encoder = EmbeddingModel(name=model) if model else configured[0]
    encoder = encoder.model_copy(update={"int8": int8 or encoder.int8})
    names = [name.strip() for name in speakers.split(",") if name.strip()]
    with output.writing() as folder:
        pairs = _compare(works, names, encoder, cache, pipeline.config.voices, folder).pairs
    if as_json:
        print(pairs.to_json(orient="records", double_precision=4, indent=1))
    else:
        say(pairs.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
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


def _compare(
    works: Sequence[Work],
    speakers: Sequence[str],
    encoder: "EmbeddingModel",
    cache: Path | None,
    settings: "VoicesSettings",
    out: Path,
) -> "Voices":
    from speakingparts.voices.lines import select_lines

    lines = select_lines(works, speakers)  # a wrong name should not wait for PyTorch

    from speakingparts.report.groups import GroupWriter
    from speakingparts.report.page import write_section
    from speakingparts.report.site import Section, Site
    from speakingparts.report.voices_groups import write_references, write_voices
    from speakingparts.voices.comparison import compare
    from speakingparts.voices.references import mark_references, relate_components

    result, guesser, vectors = compare(lines, encoder, cache, settings)
    guesser.save(out / MODEL_FILE)
    counts = result.component_counts
    references = relate_components(mark_references(lines, works), vectors, counts, settings)
    frequent = counts["component"].head(settings.frequent_components).tolist()
    writer = GroupWriter(out)
    groups = [write_voices(writer, result), write_references(writer, references, frequent)]
    notes = [f"Embedded with {encoder.name}."]
    if any(work.kind == Kind.NOVEL for work in works):
        notes.append("A novel's speakers are estimated, and some are wrong.")
    title = f"Voices: {works[0].name}"
    if len(works) > 1:
        title += f" and {len(works) - 1} more"
    write_section(Site(out), Section(title, groups, notes))
    return result
