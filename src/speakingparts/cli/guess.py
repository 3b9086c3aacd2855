"""`speakingparts guess`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from speakingparts.cli.options import JsonOption, print_json, say

MODEL_FILE = "model.json"
_NO_CLUE = "This line gives nothing to go on: any of the speakers could say it."


def guess(
    model: Annotated[
        Path, typer.Argument(metavar="MODEL", help="The folder that `voices` wrote, or its model.")
    ],
    lines: Annotated[
        list[str] | None, typer.Argument(metavar="[LINE...]", help="By default, standard input.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Name the likely speaker of a new line, with probabilities.

    The probabilities take every speaker as equally likely beforehand. If a line gives nothing to
    go on, it says so.

    Example: speakingparts guess voices "Who moved my charts?"
    """
    from speakingparts.voices.wording_model import Guesser

    guesser = Guesser.load(model / MODEL_FILE if model.is_dir() else model)
    given = lines or ([] if sys.stdin.isatty() else list(sys.stdin))
    if not (texts := [line.strip() for line in given if line.strip()]):
        raise typer.BadParameter("Give a line, in quotes or on standard input.")

    from speakingparts.backends.embedding.vectors import embed

    guesses = []
    chances = guesser.probabilities(texts, embed(texts, guesser.encoder, None))
    for text, row in zip(texts, chances, strict=True):
        ranked = {guesser.speakers[i]: round(float(row[i]), 4) for i in (-row).argsort()}
        note = "" if guesser.has_a_clue(text, row) else _NO_CLUE
        guesses.append(
            {"text": text, "speaker": next(iter(ranked)), "probabilities": ranked, "note": note}
        )
        if not as_json:
            told = [f"  {chance:4.0%}  {speaker}" for speaker, chance in ranked.items()]
            say(text, *([f"  {note}"] if note else told))
    if as_json:
        print_json(guesses)
