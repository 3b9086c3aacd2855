"""The one place where bytes become text."""

import codecs
import gzip
import io
import re
import zlib
from bisect import bisect_right
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_LINE_CHARACTERS, check_size

_BINARY_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"{\\rtf": "RTF",
}
_BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SNIFFED_BYTES = 4096
_BLOCK_BYTES = 2**20
# Stray NULs turn up in scraped text, but no text in an 8-bit encoding has this many.
_MOST_NULS = 0.02


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if it is gzipped, or say why it cannot be had."""
    try:
        check_size(path, path.stat().st_size)
        with path.open("rb") as file:
            data = _at_most(path, file)
    except OSError as error:
        raise InputError(path, error.strerror or "Cannot be read", "Check the path") from error
    try:
        is_packed = data.startswith(b"\x1f\x8b")
        return _at_most(path, gzip.GzipFile(fileobj=io.BytesIO(data)), True) if is_packed else data
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(path, "It is not a whole gzip file", "Copy or pack it again") from error


def _at_most(path: Path, file: io.BufferedIOBase, unpacked: bool = False) -> bytes:
    blocks: list[bytes] = []
    while block := file.read(_BLOCK_BYTES):
        check_size(path, len(blocks) * _BLOCK_BYTES + len(block), unpacked)
        blocks.append(block)
    return b"".join(blocks)


def read_text(path: Path) -> str:
    """Read and decode a file."""
    return decode(path, read_bytes(path))


def decode(path: Path, data: bytes) -> str:
    """Decode a file's bytes, keeping the line ends so that offsets match the source.

    UTF-16 is known by its byte order mark, or by a NUL in every other byte. Anything else is
    UTF-8, and bytes that are not valid there are Windows-1252, which also covers mixed files.
    """
    for marks, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return data.decode(encoding, "replace")
    for signature, description in _BINARY_SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(path, f"It is {description}, not text", "Save it as plain text")
    head = data[:_SNIFFED_BYTES]
    if head.count(0) <= _MOST_NULS * len(head):
        return data.decode("utf-8-sig", "windows-1252")
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 and min(even, odd) <= _MOST_NULS * len(head):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    raise InputError(path, "It holds binary data, not text", "Save it as UTF-8 plain text")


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


def fold_space(text: str) -> str:
    """Turn every run of white space into one space."""
    return " ".join(text.split())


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
