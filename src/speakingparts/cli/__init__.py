"""The `speakingparts` command. Each subcommand imports the heavy parts only when it runs."""

import io
import sys

import typer

from speakingparts.cli.bechdel import bechdel
from speakingparts.cli.options import USAGE_ERROR, complain
from speakingparts.cli.parse import parse
from speakingparts.cli.voices import voices
from speakingparts.errors import SpeakingPartsError

app = typer.Typer(
    help="Who says what in transcripts, screenplays and novels.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (parse, bechdel, voices):
    app.command(no_args_is_help=True)(command)


def main() -> None:
    """Run the command line. A user's mistake gets a message, not a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except SpeakingPartsError as error:
        complain(f"Error: {error}")
        sys.exit(USAGE_ERROR)
