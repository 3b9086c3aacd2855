"""The one place where bytes become text."""

import gzip
import io
import re
import zlib
from bisect import bisect_right
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_BYTES, MOST_LINE_CHARACTERS, check_size
from speakingparts.language.spans import Span

# Marks italics. Unicode keeps this code for a program's own use, so that no text has it.
ITALICS = "\ufdd0"
_GZIP_SIGNATURE = b"\x1f\x8b"
_BINARY_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"{\\rtf": "RTF",
}
# What people save English in. A longer list only adds ways to guess wrongly.
_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "mac-roman",
]
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # as a terminal's log has them
_SOFT_BREAK = re.compile(r"[\u00ad\u200b\u2060\ufeff]")
_LINE_START = r"(?i)(?<![^\r\n])[^\w\r\n]{0,80}"
_GUTENBERG_START = re.compile(
    rf"{_LINE_START}(?:START OF TH\w+ PROJECT GUTENBERG(?:[^*]{{0,300}}\*+|[^\r\n]*)"
    r"|END\*? ?THE SMALL PRINT[^\r\n]*)"
)
_GUTENBERG_END = re.compile(rf"{_LINE_START}END OF (?:THE |THIS )?PROJECT GUTENBERG")


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if it is gzipped, or say why it cannot be had."""
    try:
        check_size(path, path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            data = file.read() if path.is_file() else file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(path, error.strerror or "Cannot be read", "Check the path") from error
    check_size(path, len(data))
    return _unpacked(path, data) if data.startswith(_GZIP_SIGNATURE) else data


def _unpacked(path: Path, packed: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(path, "It is not a whole gzip file", "Copy or pack it again") from error
    check_size(path, len(data), unpacked=True)
    return data


def read_text(path: Path) -> str:
    """Read and decode a file."""
    return decode(path, read_bytes(path))


def decode(path: Path, data: bytes) -> str:
    """Decode a file's bytes, keeping the line ends so that offsets match the source."""
    import chardet

    for signature, description in _BINARY_SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(path, f"It is {description}, not text", "Save it as plain text")
    guess = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    if (encoding := guess["encoding"]) is None:
        raise InputError(path, "It holds binary data, not text", "Save it as UTF-8 plain text")
    return data.decode(encoding, "replace")


def check_lines(path: Path, text: str) -> None:
    """Refuse a line that is too long to be one."""
    end, start = _line_end(text), 0
    while len(text) - start > MOST_LINE_CHARACTERS:
        last_end = text.rfind(end, start, start + MOST_LINE_CHARACTERS + 1)
        if last_end < 0:
            number = text.count(end, 0, start) + 1
            cause = f"Line {number} has more than {MOST_LINE_CHARACTERS:,} characters"
            raise InputError(path, cause, "Save it again with its line breaks")
        start = last_end + 1


def without_licence(text: str) -> Span:
    """Return what lies between Project Gutenberg's header and its licence."""
    opening = _GUTENBERG_START.search(text)
    if opening and _GUTENBERG_END.search(text, 0, opening.start()):
        opening = None  # old editions have their small print at the end
    start = opening.end() if opening else 0
    closing = _GUTENBERG_END.search(text, start)
    return Span(start, closing.start() if closing else len(text))


def fold_space(text: str) -> str:
    """Turn every run of white space into one space."""
    return " ".join(text.split())


def without_soft_breaks(text: str) -> str:
    """Drop soft hyphens and the other invisible marks of where a word may break, or may not."""
    return _SOFT_BREAK.sub("", text)


def with_plain_spaces(text: str) -> str:
    """Turn no-break spaces, and what is invisible, into plain spaces. Offsets stay as they are."""
    for space in "\xa0\u202f\u200b\u200e\u200f\ufeff\0":
        text = text.replace(space, " ")
    return _COLOUR.sub(lambda code: " " * len(code[0]), text)


def printable(text: str) -> str:
    r"""Show control characters, which a terminal would obey, as escapes.

    >>> print(printable("\x1b[2Jgone"))
    \x1b[2Jgone
    """
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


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
