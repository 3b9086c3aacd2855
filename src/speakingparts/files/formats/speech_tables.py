"""A table within a document to paragraphs. A row of name and speech becomes `Name: speech`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from speakingparts.files.formats.paragraphs import StyledParagraph
from speakingparts.files.text import could_be_name, fold_space
from speakingparts.language.lexicon import WORDS

Cell = list[StyledParagraph]
Row = list[Cell]

_SPEAKER_HEADERS = WORDS["speaker_headers"]
_TIME = re.compile(r"[\[(]?(\d{1,2}(?::\d\d){1,3}(?:[.,]\d{1,3})?)")


def table_paragraphs(rows: Sequence[Row]) -> Iterator[StyledParagraph]:
    """Yield a paragraph for each speech. Other rows give their cells one after the other."""
    texts = [[fold_space(" ".join(part.text for part in cell)) for cell in row] for row in rows]
    header = _speaker_header(texts[0]) if texts else None
    first = 0 if header is None else 1
    name_at = _column_of_names(texts) if header is None else header
    speech_at = None if name_at is None else _longest_column(texts[first:], after=name_at)
    if name_at is None or speech_at is None:
        yield from (part for row in rows for cell in row for part in cell if part.text.strip())
        return
    for row, cells in zip(rows[first:], texts[first:], strict=True):
        if len(cells) > speech_at and cells[speech_at] and could_be_name(cells[name_at]):
            yield StyledParagraph(_speech(cells, name_at, speech_at))
        else:
            yield from (part for cell in row for part in cell if part.text.strip())


def _speaker_header(cells: Sequence[str]) -> int | None:
    for column, cell in enumerate(cells[:-1]):
        if cell and set(cell.lower().rstrip(":").split()) <= _SPEAKER_HEADERS:
            return column
    return None


def _column_of_names(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the first column in which most cells could be names."""
    lead: Counter[int] = Counter()
    for cells in rows:
        for column, cell in enumerate(cells[:-1]):
            if cell:
                lead[column] += 1 if could_be_name(cell) else -1
    return min((column for column in lead if lead[column] > 0), default=None)


def _longest_column(rows: Sequence[Sequence[str]], after: int) -> int | None:
    lengths: Counter[int] = Counter()
    for cells in rows:
        for column, cell in enumerate(cells):
            if column > after and not _TIME.match(cell):
                lengths[column] += len(cell)
    return max(lengths, key=lengths.__getitem__, default=None)


def _speech(cells: Sequence[str], name_at: int, speech_at: int) -> str:
    """Keep the row's first timestamp. Its other cells, such as a line number, are not speech."""
    speech = f"{cells[name_at].rstrip(':')}: {cells[speech_at]}"
    for column, cell in enumerate(cells):
        if column != speech_at and (time := _TIME.match(cell)):
            return f"[{time[1]}] {speech}"
    return speech
