"""Errors that are the input's fault, and so are shown without a traceback."""

from collections.abc import Iterable
from pathlib import Path


class SpeakingPartsError(Exception):
    """Something that the user can put right."""


class InputError(SpeakingPartsError):
    """A file cannot be used. The message names the file, the cause and the remedy."""

    def __init__(self, path: Path | str, cause: str, remedy: str) -> None:
        super().__init__(path, cause, remedy)
        self.path = path
        self.reason = f"{cause}. {remedy}."

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class NotEnoughDataError(SpeakingPartsError):
    """An analysis needs more data than it was given. The message says how much."""


class ChoiceError(SpeakingPartsError, ValueError):
    """There is no kind, step or table of that name. The message lists those that there are."""

    def __init__(self, what: str, given: object, choices: Iterable[str]) -> None:
        super().__init__(what, given, list(map(str, choices)))

    def __str__(self) -> str:
        what, given, choices = self.args
        return f"There is no {what} {given!r}. Choose from {', '.join(choices)}."
