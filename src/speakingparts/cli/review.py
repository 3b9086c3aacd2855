"""`speakingparts review`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from speakingparts.cli.options import CharactersOption, ConfigOption, FoldersOption, KindOption, say


def review(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files or folders to open at the start.", metavar="[PATH...]"),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default 8765, or any that is free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
    edits: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep corrections here, and not in your data folder."),
    ] = None,
    blind: Annotated[
        bool, typer.Option("--blind", help="Show no verdict until a blind check is done.")
    ] = False,
    kind: KindOption = None,
    folders: FoldersOption = None,
    characters: CharactersOption = None,
    config: ConfigOption = None,
) -> None:
    """Open a page on which to read a script's evidence, correct it and hand it on.

    \b
    Examples:
      speakingparts review
      speakingparts review script.pdf --edits script.edits.json
    """
    import secrets
    from contextlib import nullcontext

    from speakingparts.edits.file import EditsFile
    from speakingparts.pipeline import Pipeline
    from speakingparts.review import server
    from speakingparts.review.library import Library
    from speakingparts.review.sources import OnDisk

    pipeline = Pipeline(folders=folders, config=config, characters=characters)
    pipeline.registry.of_kind(kind)
    # Each path on its own, because two drafts may have one name.
    files = [file for path in paths or () for file in pipeline.find_files([path], kind)]
    edits_file = EditsFile((edits or _own_edits()).absolute())
    edits_file.read()
    with server.listen(port) as listener:
        library = Library(pipeline, edits_file, kind)
        library.awaits_check = blind
        opened = [library.open(OnDisk(file)) for file in files]
        secret = secrets.token_urlsafe()
        say(
            f"The review page is at {server.address_of(listener, secret)}",
            f"Corrections are saved in {edits_file.path}",
            "Press Ctrl-C to stop.",
        )
        sys.stdout.flush()
        page = "/check" if library.is_blind else opened[0].url if len(opened) == 1 else "/"
        first = server.address_of(listener, secret, page)
        with nullcontext() if no_browser else server.shown_in_browser(first):
            server.serve(server.create_app(library, secret), listener)
        library.stop()


def _own_edits() -> Path:
    """Return the same file from any folder. It quotes scripts, so only its owner may look in."""
    from platformdirs.unix import Unix

    from speakingparts.files.atomic import cannot_write

    folder = Unix("speakingparts").user_data_path
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    return folder / "edits.json"
