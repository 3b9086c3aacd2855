"""`speakingparts init` and `speakingparts run`: the workflow, from an installed package."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from speakingparts.cli.options import say
from speakingparts.errors import InputError

if TYPE_CHECKING:
    from speakingparts.study.survey import FoundCorpus

_CONFIG = Path("config.yaml")
_PROFILE = Path("profiles/slurm/config.yaml")


def _workflow_root() -> Path:
    """A wheel carries the workflow. An editable install finds it in the checkout."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The study's folder. By default, this one.")
    ] = Path(),
    works: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH...]", help="Files or folders of works. By default, DIR."),
    ] = None,
    voices: Annotated[
        bool, typer.Option(help="Compare the characters' voices, which takes minutes.")
    ] = True,
    papers: Annotated[
        bool, typer.Option("--papers", help="Write every setting, and the papers' corpora.")
    ] = False,
) -> None:
    """Start a study of your works, with a short config that is ready to run.

    \b
    Examples:
      speakingparts init                    (in the folder that holds them)
      speakingparts init my-study episodes  (and leave that folder as it is)
      speakingparts init my-study one-show other-show --no-voices
      speakingparts init --papers my-study
    """
    from speakingparts.files.atomic import write_text

    if papers and (works or not voices):
        raise typer.BadParameter("--papers takes no PATH and no --no-voices. Edit its config.")
    if folder.is_file():
        remedy = f"Name a folder for the study first: speakingparts init my-study {folder}"
        raise InputError(folder, "It is not a folder", remedy)
    for file in (folder / _CONFIG, folder / _PROFILE):
        if os.path.lexists(file):
            raise InputError(file, "It is there already", "Choose another folder, or move it away")
    root = _workflow_root()
    config = (
        (root / _CONFIG).read_text("utf-8")
        if papers
        else _short_config(folder, works or [], voices)
    )
    write_text(folder / _PROFILE, (root / "workflow" / _PROFILE).read_text("utf-8"))
    write_text(folder / _CONFIG, config)
    say(f"Wrote {folder / _CONFIG}. In that folder, `speakingparts run` makes the report.")


def _short_config(folder: Path, works: Sequence[Path], voices: bool) -> str:
    from speakingparts.study.survey import config_for, config_without_works, survey

    may_hold_works = folder.is_dir() and not works and not _has_the_papers_corpora(folder)
    corpora: list[FoundCorpus] = []
    for path in [folder] if may_hold_works else works:
        if found := survey(path):
            say(*_described(found, path))
        elif works:
            cause = "No transcript, screenplay, play or novel was found there"
            raise InputError(path, cause, "`speakingparts parse FILE` says why one cannot be read")
        corpora += found
    if corpora:
        return config_for(corpora, folder, voices)
    say(
        "No works of your own were found, so this study is of the sample, and of the papers' "
        "corpora once they are fetched. Its config shows how to list your own."
    )
    return config_without_works()


def _has_the_papers_corpora(folder: Path) -> bool:
    from speakingparts.config.schema import read_config

    shipped = read_config(_workflow_root() / _CONFIG)
    paths = (corpus.path for corpus in shipped.corpora if not corpus.sample)
    return any((folder / shipped.data_dir / path).exists() for path in paths)


def _described(corpora: Sequence["FoundCorpus"], given: Path) -> Iterator[str]:
    from speakingparts.readers.registry import passed_over
    from speakingparts.study.survey import title_of

    used: list[Path] = []
    for found in corpora:
        files = f"{len(found.files)} file(s) of the kind {found.kind} at {found.path}"
        yield f"Found {files}, as the corpus {title_of(found)}."
        if found.metadata:
            yield f"Took {found.metadata} for a table about them."
        if found.characters:
            yield f"Took {found.characters} for a table of their characters."
        used += filter(None, (*found.files, found.metadata, found.characters))
    if given.is_dir():
        yield from passed_over(given, used)


def run(context: typer.Context) -> None:
    """Run the workflow in this folder. Any arguments go to Snakemake.

    \b
    Examples:
      speakingparts run
      speakingparts run fetch
      speakingparts run --cores 8 --config data_dir=/path/to/corpora
    """
    from speakingparts.study.launch import STUDY_CONFIG_VARIABLE

    if not _CONFIG.exists():
        remedy = "Go to a study's folder, or make one with `speakingparts init DIR`"
        raise InputError(_CONFIG.absolute(), "There is no such file", remedy)
    # Options that take lists would swallow what follows them, so the user's come last.
    ours = ["--cores", "all", "--snakefile", str(_workflow_root() / "Snakefile")]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = os.environ | {STUDY_CONFIG_VARIABLE: str(_CONFIG.absolute()), "PATH": path}
    os.execve(
        sys.executable, [sys.executable, "-m", "snakemake", *ours, *context.args], environment
    )
