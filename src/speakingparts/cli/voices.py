"""`speakingparts voices`."""

from pathlib import Path
from typing import Annotated

import typer

from speakingparts.cli.options import SOME_UNREADABLE, KindOption, Paths, complain, make_folder
from speakingparts.model import Method, Work


def voices(
    paths: Paths,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Write tables, figures and a page here.")
    ],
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
) -> None:
    """Find what sets each speaker's lines apart.

    Example: speakingparts voices series.csv --speakers Ann,Bo --out voices
    """
    from speakingparts.api import compare_voices
    from speakingparts.evaluation.voices_tables import voices_tables
    from speakingparts.files.folders import TRANSCRIPT_SUFFIXES, find_works, read_each
    from speakingparts.reading import read_work
    from speakingparts.report.page import Section, write_page
    from speakingparts.report.voices_figures import voices_figures
    from speakingparts.report.writing import write_figures, write_tables
    from speakingparts.voices.settings import DEFAULT_MODEL

    files = find_works(paths, TRANSCRIPT_SUFFIXES)
    make_folder(out)
    works = []
    for file, work in zip(
        files,
        read_each(files, lambda path: read_work(path, kind, Method.BEST)),
        strict=True,
    ):
        if isinstance(work, Work):
            works.append(work)
        for note in work.notes if isinstance(work, Work) else [work.reason]:
            complain(f"{file}: {note}")
    if not works:
        raise typer.Exit(SOME_UNREADABLE)

    names = [name.strip() for name in speakers.split(",") if name.strip()]
    result = compare_voices(works, speakers=names, model=model or DEFAULT_MODEL, cache=cache)
    write_tables(voices_tables(result, {}, None), out)
    write_figures(voices_figures(result, {}), out)
    write_page(
        out / "index.html", "Voices", [Section(model or DEFAULT_MODEL, [("voices", out, "")])]
    )
    print(result.pairs.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
    if len(works) < len(files):
        raise typer.Exit(SOME_UNREADABLE)
