"""A file of any supported format to the text in it."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from speakingparts.files.folders import suffix_of, work_name
from speakingparts.files.text import check_lines, decode, read_bytes
from speakingparts.model import Turn

_SNIFFED_BYTES = 2048
# A letter with the combining accents that follow it.
_COMPOSABLE = re.compile(r".[\u0300-\u036f]{1,8}")


class Format(Enum):
    """How a work is stored."""

    TEXT = auto()
    FOUNTAIN = auto()
    FINAL_DRAFT = auto()
    PDF = auto()
    HTML = auto()
    EBOOK = auto()  # EPUB or DOCX


@dataclass(frozen=True)
class Document:
    """The text of a file, with its accents composed. For Final Draft, that is its XML.

    Attributes:
        path: The file.
        format: How it is stored.
        text: What readers work on.
        shifts: Each offset from which the file is ahead of `text`, and by how much.
    """

    path: Path
    format: Format
    text: str
    shifts: tuple[tuple[int, int], ...] = ()

    @property
    def name(self) -> str:
        return work_name(self.path)

    @property
    def is_verbatim(self) -> bool:
        """Whether offsets into `text` have a counterpart in the decoded file."""
        return self.format in (Format.TEXT, Format.FOUNTAIN)

    def placed(self, turns: list[Turn]) -> tuple[Turn, ...]:
        """Move turns' offsets from `text` to the decoded file."""
        if not self.shifts:
            return tuple(turns)
        return tuple(replace(t, start=self._at(t.start), end=self._at(t.end)) for t in turns)

    def _at(self, offset: int | None) -> int | None:
        passed = bisect_right(self.shifts, offset or 0, key=lambda shift: shift[0])
        return offset + self.shifts[passed - 1][1] if offset and passed else offset


def read_document(path: Path) -> Document:
    """Read a file, going by its content before its name."""
    document = _as_stored(path)
    if document.format is not Format.FINAL_DRAFT:
        check_lines(path, document.text)
    shifts = [(0, 0)]

    def compose(run: re.Match[str]) -> str:
        composed = unicodedata.normalize("NFC", run[0])
        if lost := len(run[0]) - len(composed):
            ahead = shifts[-1][1] + lost
            shifts.append((run.end() - ahead, ahead))
        return composed

    if unicodedata.is_normalized("NFC", document.text):
        return document
    text = _COMPOSABLE.sub(compose, document.text)
    return replace(document, text=text, shifts=tuple(shifts))


def _as_stored(path: Path) -> Document:
    data, suffix = read_bytes(path), suffix_of(path)
    if b"%PDF-" in data[:1024]:
        from speakingparts.files.pdf import pdf_text

        return Document(path, Format.PDF, pdf_text(path, data))
    if data.startswith(b"PK\x03\x04"):
        from speakingparts.files.ebooks import ebook_text

        return Document(path, Format.EBOOK, ebook_text(path, data))
    text = decode(path, data)
    head = text[:_SNIFFED_BYTES]
    if "<FinalDraft" in head or suffix == ".fdx":
        return Document(path, Format.FINAL_DRAFT, text)
    # Scraped scripts keep a few tags at the top, and are plain text all the same.
    is_page = re.match(r"(?i)\s*<(?:!doctype html|html)", head) and "</" in text[-_SNIFFED_BYTES:]
    if suffix in (".html", ".htm", ".xhtml") or is_page:
        from speakingparts.files.markup import html_text

        return Document(path, Format.HTML, html_text(text))
    return Document(
        path, Format.FOUNTAIN if suffix in (".fountain", ".spmd") else Format.TEXT, text
    )
