"""`speakingparts voices`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.guess import MODEL_FILE
from speakingparts.cli.options import (
    SOME_UNREADABLE,
    CharactersOption,
    ConfigOption,
    JsonOption,
    KindOption,
    Paths,
    complain,
    given,
    make_folder,
    say,
)
from speakingparts.model import Kind, Method, Work

if TYPE_CHECKING:
    from speakingparts.backends.embedding.settings import EmbeddingModel
    from speakingparts.cli.batch import Scorer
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
    from speakingparts.cli.batch import prepare
    from speakingparts.files.folders import TRANSCRIPT_SUFFIXES, find_works

    files = find_works(paths, TRANSCRIPT_SUFFIXES)
    make_folder(out)
    scorer = prepare(files, kind, Method.BEST, config, [], [], given(characters))
    works = _read(files, scorer)
    if not works:
        raise typer.Exit(SOME_UNREADABLE)

    configured = scorer.config.embedding_models or [EmbeddingModel()]
    encoder = EmbeddingModel(name=model) if model else configured[0]
    encoder = encoder.model_copy(update={"int8": int8 or encoder.int8})
    names = [name.strip() for name in speakers.split(",") if name.strip()]
    pairs = _compare(works, names, encoder, cache, scorer.config.voices, out).pairs
    if as_json:
        print(pairs.to_json(orient="records", double_precision=4, indent=1))
    else:
        say(pairs.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
    if len(works) < len(files):
        raise typer.Exit(SOME_UNREADABLE)


def _read(files: Sequence[Path], scorer: "Scorer") -> list[Work]:
    from speakingparts.files.folders import read_each
    from speakingparts.machine import progress
    from speakingparts.readers.transcript.reader import read_transcript

    def read(file: Path) -> Work:
        """A transcript's speakers are taken as the paper and the workflow take them."""
        work = scorer.read(file)
        if work.kind is not Kind.TRANSCRIPT:
            return work
        return replace(read_transcript(file, Method.PUBLISHED), method=Method.BEST)

    works = []
    results = read_each(progress(files, "Reading", "files"), read)
    for file, work in zip(files, results, strict=True):
        if isinstance(work, Work):
            works.append(scorer.sources.assign(work))
            detected = [] if scorer.kind else [f"Read as a {work.kind}."]
            notes = [*detected, *works[-1].notes]
        else:
            notes = [work.reason]
        if notes:
            complain(f"{file}: {' '.join(notes)}")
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

    from speakingparts.report.outputs import write_references
    from speakingparts.report.page import write_section
    from speakingparts.report.site import Section, Site
    from speakingparts.report.voices_figures import voices_figures
    from speakingparts.report.voices_tables import voices_tables
    from speakingparts.report.writing import write_figures, write_tables
    from speakingparts.voices.comparison import compare
    from speakingparts.voices.references import mark_references, relate_components

    result, guesser, vectors = compare(lines, encoder, cache, settings)
    guesser.save(out / MODEL_FILE)
    write_tables(voices_tables(result, {}, None), out)
    write_figures(voices_figures(result, {}), out)
    counts = result.component_counts
    references = relate_components(mark_references(lines, works), vectors, counts, settings)
    write_references(references, counts["component"][: settings.frequent_components].tolist(), out)
    notes = [f"Embedded with {encoder.name}."]
    if any(work.kind is Kind.NOVEL for work in works):
        notes.append("A novel's speakers are estimated, and some are wrong.")
    title = f"Voices: {works[0].name}" + f" and {len(works) - 1} more" * (len(works) > 1)
    write_section(Site(out), Section(title, [("voices", out, ""), ("references", out, "")], notes))
    return result
