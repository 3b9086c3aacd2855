"""A file of any supported format to the text in it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from speakingparts.files.folders import work_name
from speakingparts.files.formats import FileFormat, format_of
from speakingparts.files.source import Source
from speakingparts.files.text import check_lines, read_bytes
from speakingparts.model import Turn
from speakingparts.model.turns import Unspoken

# A letter with the combining accents that follow it.
_COMPOSABLE = re.compile(r".[\u0300-\u036f]{1,8}")


@dataclass(frozen=True)
class Document:
    """The text of a file, with its accents composed. For Final Draft, that is its XML.

    A table has no text: its reader opens `path`.

    Attributes:
        path: The file.
        format: How it is stored.
        text: What readers work on.
        shifts: Each offset from which the file is ahead of `text`, and by how much.
        page_starts: In a PDF, the 1-based line of `text` at which each page starts.
        styles: In a word processor's file, the name of the paragraph style, by 1-based line.
        emphasised: The same lines with `**bold**`, `_italic_` and `[direction]`, if it has any.
        source_lines: In a web page, the line of the HTML at which each line of `text` starts.
        printed_pages: In a PDF whose pages are numbered, the number that each bears.
    """

    path: Path
    format: FileFormat
    text: str
    shifts: tuple[tuple[int, int], ...] = ()
    page_starts: tuple[int, ...] = ()
    styles: Mapping[int, str] = field(default_factory=dict)
    emphasised: str = ""
    source_lines: tuple[int, ...] = ()
    printed_pages: Sequence[str] = ()

    @property
    def name(self) -> str:
        return work_name(self.path)

    @property
    def is_verbatim(self) -> bool:
        """Whether offsets into `text` have a counterpart in the decoded file."""
        return self.format.is_verbatim

    def placed(self, turns: list[Turn]) -> tuple[Turn, ...]:
        """Move turns from their lines and offsets in `text` to their places in the file."""
        if self.page_starts or self.source_lines:
            turns = [replace(turn, **self._place_of(turn.line)) for turn in turns]
        if not self.shifts:
            return tuple(turns)
        return tuple(replace(t, start=self._at(t.start), end=self._at(t.end)) for t in turns)

    def placed_unspoken(self, unspoken: Sequence[Unspoken]) -> Sequence[Unspoken]:
        """Do the same for the other elements."""
        if not self.page_starts and not self.source_lines:
            return unspoken
        return [one._replace(**self._place_of(one.line)) for one in unspoken]

    def _place_of(self, line: int) -> dict[str, Any]:
        if self.page_starts:
            page = bisect_right(self.page_starts, line)
            return {"page": page, "printed_page": "".join(self.printed_pages[page - 1 : page])}
        return {"line": self.source_lines[line - 1]}

    def _at(self, offset: int | None) -> int | None:
        passed = bisect_right(self.shifts, offset or 0, key=lambda shift: shift[0])
        return offset + self.shifts[passed - 1][1] if offset and passed else offset


def read_document(path: Path) -> Document:
    """Read a file, going by its content before its name."""
    source = Source(path, read_bytes(path))
    file_format = format_of(source)
    document = Document(path, file_format, **vars(file_format.extract(source)))
    if file_format.has_lines:
        check_lines(path, document.text)
    return _with_accents_composed(document)


def _with_accents_composed(document: Document) -> Document:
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
    emphasised = unicodedata.normalize("NFC", document.emphasised)
    return replace(document, text=text, emphasised=emphasised, shifts=tuple(shifts))
