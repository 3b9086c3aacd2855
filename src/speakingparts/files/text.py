"""The one place where bytes become text."""

import codecs
import re
from bisect import bisect_right
from pathlib import Path

from speakingparts.errors import InputError

_BINARY_SIGNATURES = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip archive", b"\x1f\x8b": "gzipped"}
_SNIFFED_BYTES = 4096
# Stray NULs turn up in scraped text, but no text in an 8-bit encoding has this many.
_MOST_NULS = 0.02


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def read_bytes(path: Path) -> bytes:
    """Return a file's content, or say why it cannot be had."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, error.strerror or "Cannot be read", "Check the path") from error


def read_text(path: Path) -> str:
    """Read and decode a file."""
    return decode(path, read_bytes(path))


def decode(path: Path, data: bytes) -> str:
    """Decode a file's bytes, keeping the line ends so that offsets match the source.

    UTF-16 is known by its byte order mark. Anything else is UTF-8, and bytes that are not valid
    there are Windows-1252, which also covers files that mix the two.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    for signature, description in _BINARY_SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(path, f"It is {description}, not text", "Save it as plain text")
    head = data[:_SNIFFED_BYTES]
    if head.count(0) > _MOST_NULS * len(head):
        raise InputError(path, "It holds binary data, not text", "Save it as UTF-8 plain text")
    return data.decode("utf-8-sig", "windows-1252")


def fold_space(text: str) -> str:
    """Turn every run of white space into one space."""
    return " ".join(text.split())


def split_lines(text: str) -> list[str]:
    """Split at line feeds only, or at carriage returns if the text has no line feed."""
    return text.split(_line_end(text))


def _line_end(text: str) -> str:
    return "\n" if "\n" in text else "\r"


class LineIndex:
    """Finds the 1-based line of an offset."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer(_line_end(text), text))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset)
