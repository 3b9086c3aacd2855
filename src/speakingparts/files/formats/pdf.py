"""A PDF's text layer as plain text: prose in its paragraphs, and a script with its layout."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from statistics import median
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.formats.pdf_prose import (
    is_prose,
    printed_numbers,
    prose_lines,
    without_running_heads,
)
from speakingparts.files.formats.pdf_words import TextLayer, WordRow, usual_leading
from speakingparts.files.formats.reflow import runs_on
from speakingparts.files.limits import MOST_PDF_PAGES, check_count
from speakingparts.files.source import Extracted, Source

# A scan often has a stamp or a page number as text, but not this many words on a page.
_LEAST_WORDS_PER_PAGE = 8
# An illustrated book may have a picture facing every page of text, but hardly more.
_MOST_PICTURES = 0.6
# Control characters, private glyphs and the mark for an unknown one.
_NO_LETTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_MOST_UNKNOWN_GLYPHS = 0.2
# A font without a map may still number its glyphs as ASCII does. Then these words show.
_COMMON_WORD = re.compile(r"(?i)\b(?:the|and|you|of|to|is|was)\b")
_LETTERS_PER_COMMON_WORD = 200
# In letters: a wider gap is between columns, not words.
_WIDEST_SPACE = 2.5
_REMEDY = "Run OCR on it, or export it from the writing program"


@dataclass(frozen=True)
class _Page:
    rows: list[WordRow]
    is_picture: bool
    lacks_character_map: bool


def recognises(source: Source) -> bool:
    """Tell a PDF by its header, unless that is of a file within a zip archive."""
    return b"%PDF-" in source.data[:1024] and not source.members


def extract(source: Source) -> Extracted:
    """Return the text layer without running heads, and the line at which each page starts."""
    read = _read_pages(source)
    _check_is_legible(source.path, read)
    _check_has_text(source.path, read)
    pages = without_running_heads([page.rows for page in read])
    words = [word for page in pages for row in page for word in row.words]
    if not words:
        cause = "The PDF has no text but running heads, so it is probably a scan"
        raise InputError(source.path, cause, _REMEDY)
    pitch = max(median((word.right - word.left) / len(word.text) for word in words), 1)
    lines = prose_lines(pages, pitch) if is_prose(pages) else _grid_lines(pages, pitch)
    return Extracted(
        text="".join(f"{line}\n" for page in lines for line in page),
        page_starts=tuple(accumulate(map(len, lines[:-1]), initial=1)),
        printed_pages=printed_numbers([page.rows for page in read], pages),
    )


def _read_pages(source: Source) -> list[_Page]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(source.data) as document:
            check_count(source.path, len(document), MOST_PDF_PAGES, "pages")
            return [_read_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        cause = "The PDF is damaged or needs a password"
        raise InputError(source.path, cause, "Export it again without one") from error


def _read_page(page: Any) -> _Page:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    layer = TextLayer(page)
    rows = layer.rows()
    is_bare = _count_words(rows) < _LEAST_WORDS_PER_PAGE
    return _Page(
        rows=rows,
        is_picture=is_bare and any(True for _ in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE])),
        lacks_character_map=layer.lacks_character_map(),
    )


def _count_words(rows: list[WordRow]) -> int:
    return sum(len(row.words) for row in rows)


def _check_has_text(path: Path, pages: Sequence[_Page]) -> None:
    printed = [page for page in pages if page.rows or page.is_picture]
    if all(_count_words(page.rows) < _LEAST_WORDS_PER_PAGE for page in printed):
        raise InputError(path, "The PDF has no text layer, so it is probably a scan", _REMEDY)
    pictures = sum(page.is_picture for page in printed)
    if pictures > _MOST_PICTURES * len(printed):
        cause = f"{pictures} of the PDF's pages have no text layer, so it is probably a scan"
        raise InputError(path, cause, _REMEDY)


def _check_is_legible(path: Path, pages: Sequence[_Page]) -> None:
    text = " ".join(row.text for page in pages for row in page.rows)
    printed = [page for page in pages if page.rows]
    is_unmapped = 2 * sum(page.lacks_character_map for page in printed) > len(printed)
    if len(_NO_LETTER.findall(text)) > _MOST_UNKNOWN_GLYPHS * len(text) or (
        is_unmapped and len(_COMMON_WORD.findall(text)) * _LETTERS_PER_COMMON_WORD < len(text)
    ):
        cause = "The PDF's fonts have no character map, so its text is extracted as garbage"
        raise InputError(path, cause, _REMEDY)


def _grid_lines(pages: Sequence[list[WordRow]], pitch: float) -> list[list[str]]:
    """Lay the words of each page out on a grid of characters."""
    leading, margin = usual_leading(pages), min(row.left for page in pages for row in page)
    lines: list[list[str]] = []
    above = None
    for page in pages:
        lines.append([])
        for row in page:
            if above and row is not page[0]:
                blanks = min(round((above.baseline - row.baseline) / leading) - 1, 2)
            else:
                blanks = 0 if above and runs_on(above.text, row.text) else 1
            lines[-1] += [""] * blanks + [_grid_line(row, margin, pitch)]
            above = row
    return lines


def _grid_line(row: WordRow, margin: float, pitch: float) -> str:
    line, right = "", margin
    for word in row.words:
        spaces = 1
        if not line or word.left - right > _WIDEST_SPACE * pitch:
            spaces = max(round((word.left - margin) / pitch) - len(line), 3 if line else 0)
        line, right = line + " " * spaces + word.text, word.right
    return line
