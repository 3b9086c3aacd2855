"""A file of any supported format to the text in it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from speakingparts.files.text import decode, read_bytes

_SNIFFED_BYTES = 2048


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
    """The text of a file. For Final Draft, that is its XML."""

    path: Path
    format: Format
    text: str

    @property
    def is_verbatim(self) -> bool:
        """Whether offsets into `text` are offsets into the decoded file."""
        return self.format in (Format.TEXT, Format.FOUNTAIN)


def read_document(path: Path) -> Document:
    """Read a file, going by its content before its name."""
    data, suffix = read_bytes(path), path.suffix.lower()
    if b"%PDF-" in data[:1024]:
        from speakingparts.files.pdf import pdf_text

        return Document(path, Format.PDF, pdf_text(path))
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
