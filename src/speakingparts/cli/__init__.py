"""The `speakingparts` command. Each subcommand imports the heavy parts only when it runs."""

import io
import logging
import re
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from speakingparts.cli.bechdel import bechdel
from speakingparts.cli.guess import guess
from speakingparts.cli.options import USAGE_ERROR, complain
from speakingparts.cli.parse import parse
from speakingparts.cli.review import review
from speakingparts.cli.study import init, run
from speakingparts.cli.voices import voices
from speakingparts.errors import SpeakingPartsError
from speakingparts.machine import collect_garbage_seldom

app = typer.Typer(
    help="""Who says what in transcripts, screenplays, plays and novels.

    \b
    Examples:
      speakingparts bechdel script.pdf
      speakingparts review
      speakingparts voices series.csv --out voices
      speakingparts init my-study
    """,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class _Command(TyperCommand):
    """A command that refuses an empty argument, which as a path would be the current folder."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if any(re.fullmatch(r"(--[\w-]+=)?", argument) for argument in args):
            raise typer.BadParameter("An argument is empty. For the current folder, give a dot.")
        return super().parse_args(ctx, args)


for command in (parse, bechdel, voices):
    app.command(cls=_Command, no_args_is_help=True)(command)
app.command(no_args_is_help=True)(guess)
app.command(cls=_Command)(init)
app.command(cls=_Command)(review)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(run)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"speakingparts {version('speakingparts')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


def main() -> None:
    """Run the command line. A user's mistake gets a message, not a traceback."""
    collect_garbage_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("speakingparts").addHandler(_Complaints())
    try:
        app()
    except SpeakingPartsError as error:
        complain(f"Error: {error}")
        sys.exit(USAGE_ERROR)
