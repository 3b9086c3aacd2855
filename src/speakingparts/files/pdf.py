"""A PDF's text layer as plain text with its layout: indents, columns and blank lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import tau
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_PDF_PAGES, check_count
from speakingparts.files.source import Extracted, Source

# PDFium writes a hyphen at the end of a line as one of these, and joins the two lines.
_LINE_END_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
# A scan often has a stamp or a page number as text, but not this many words on an average page.
_LEAST_WORDS_PER_PAGE = 8
# In points. Scripts are set in 12-point type, so rows are much further apart than this.
_SAME_ROW = 5
# In radians. Watermarks run diagonally across the page.
_MOST_TILT = 0.3


class _Word(NamedTuple):
    left: float
    right: float
    bottom: float
    text: str


def extract_pdf(source: Source) -> Extracted:
    """Return the text layer."""
    return Extracted(pdf_text(source.path, source.data))


def pdf_text(path: Path, data: bytes) -> str:
    """Lay the words of each page out on a grid of characters."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            check_count(path, len(document), MOST_PDF_PAGES, "pages")
            pages = [_rows(list(_words(page.get_textpage()))) for page in document]
    except pypdfium2.PdfiumError as error:
        cause = "The PDF is damaged or needs a password"
        raise InputError(path, cause, "Export it again without one") from error
    words = [word for page in pages for row in page for word in row]
    if len(words) < _LEAST_WORDS_PER_PAGE * len(pages) or not words:
        cause = "The PDF has no text layer, so it is probably a scan"
        raise InputError(path, cause, "Run OCR on it, or export it from the writing program")

    pitch = median((word.right - word.left) / len(word.text) for word in words) or 1
    steps = Counter(round(a[0].bottom - b[0].bottom) for page in pages for a, b in pairwise(page))
    usual = [step for step, count in steps.items() if step > 0 and 10 * count >= steps.total()]
    leading, margin = min(usual, default=12), min(word.left for word in words)
    lines = []
    for page in pages:
        for above, row in zip([None, *page], page, strict=False):
            distance = round((above[0].bottom - row[0].bottom) / leading) if above else 2
            lines += [""] * min(distance - 1, 2) + [_line(row, margin, pitch)]
    return "\n".join(lines) + "\n"


def _words(page: Any) -> Iterator[_Word]:

    from pypdfium2.raw import FPDFText_GetCharAngle

    index, end = 0, 0
    text = page.get_text_range()
    for match in _WORD.finditer(text):
        index += match.start() - end
        end, last = (
            match.end(),
            min(index + len(match[0].encode("utf-16-le")) // 2, page.count_chars()) - 1,
        )
        if index <= last and not _MOST_TILT < FPDFText_GetCharAngle(page, index) < tau - _MOST_TILT:
            left, bottom, *_ = page.get_charbox(index, loose=True)
            word = re.sub(f"[{_LINE_END_HYPHENS}]", "-", match[0])
            yield _Word(left, page.get_charbox(last, loose=True)[2], bottom, word)
        index = last + 1


def _rows(words: list[_Word]) -> list[list[_Word]]:
    rows: list[list[_Word]] = []
    for word in sorted(words, key=lambda word: -word.bottom):
        if not rows or rows[-1][0].bottom - word.bottom > _SAME_ROW:
            rows.append([])
        rows[-1].append(word)
    return [sorted(row) for row in rows]


def _line(row: list[_Word], margin: float, pitch: float) -> str:
    line, right = "", margin
    for word in row:
        is_column = not line or word.left - right > 2.5 * pitch
        spaces = (
            max(round((word.left - margin) / pitch) - len(line), 3 * bool(line)) if is_column else 1
        )
        line, right = line + " " * spaces + word.text, word.right
    return line
