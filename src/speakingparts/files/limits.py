"""Limits on input, far above real use, past which a file is refused before it costs much."""

import re
from itertools import islice
from pathlib import Path

from speakingparts.errors import InputError

# Also for what a gzip file, a zip archive or a Parquet file unpacks to. A long novel has 3 MB.
MOST_BYTES = 200 * 2**20
# Some scraped scripts have lost every line break, which makes lines of 200,000 characters.
MOST_LINE_CHARACTERS = 2_000_000
MOST_PDF_PAGES = 5000
# Also for JSON, and the groups of RTF.
MOST_XML_DEPTH = 200
# In XML that is read whole, and in HTML. Word needs some hundred thousand for a long novel.
MOST_XML_ELEMENTS = 5_000_000
# In the file of a word processor or a screenwriting program. A long novel has 15,000.
MOST_PARAGRAPHS = 1_000_000
MOST_TABLE_CELLS = 30_000_000


def check_size(path: Path, size: int, unpacked: bool = False) -> None:
    """Refuse more than `MOST_BYTES`."""
    if size > MOST_BYTES:
        cause = f"It {'unpacks to' if unpacked else 'is'} more than {MOST_BYTES >> 20} MB"
        raise InputError(path, cause, "Split it into smaller files")


def check_count(path: Path, count: int, most: int, what: str) -> None:
    """Refuse more than `most` of something."""
    if count > most:
        raise InputError(path, f"It has more than {most:,} {what}", "Split it into smaller files")


def too_deep(path: Path, what: str) -> InputError:
    """Return the refusal of XML, JSON or RTF that is nested past `MOST_XML_DEPTH`."""
    cause = f"Its {what} is nested more than {MOST_XML_DEPTH} deep"
    return InputError(path, cause, "Export it again")


def check_paragraphs(path: Path, data: bytes, mark: bytes) -> None:
    """Refuse too many paragraphs before any is parsed. The pattern `mark` matches once for each."""
    marks = islice(re.finditer(mark, data), MOST_PARAGRAPHS + 1)
    check_count(path, sum(1 for _ in marks), MOST_PARAGRAPHS, "paragraphs")
