"""A file of any supported format to the text in it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from speakingparts.errors import InputError
from speakingparts.files.books import chapters_in, check_chapters
from speakingparts.files.folders import work_name
from speakingparts.files.formats import BOOK, FileFormat, format_of
from speakingparts.files.formats.manuscripts import without_markdown
from speakingparts.files.limits import check_size
from speakingparts.files.source import Source
from speakingparts.files.text import check_lines, read_bytes, split_lines
from speakingparts.model import Turn
from speakingparts.model.turns import Unspoken

# A letter with the combining accents that follow it.
_COMPOSABLE = re.compile(r".[\u0300-\u036f]{1,8}")


class Chapter(NamedTuple):
    """A file of a book, by its path within the folder, and where it starts in the joined text."""

    name: str
    start: int
    line: int
    document: "Document"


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
        chapters: For a folder that is one book, its files.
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
    chapters: tuple[Chapter, ...] = ()

    @property
    def name(self) -> str:
        return work_name(self.path)

    @property
    def is_verbatim(self) -> bool:
        """Whether offsets into `text` have a counterpart in the decoded file."""
        return self.format.is_verbatim

    def placed(self, turns: list[Turn]) -> tuple[Turn, ...]:
        """Move turns from their lines and offsets in `text` to their places in the file."""
        if self.page_starts or self.source_lines or self.chapters:
            turns = [replace(turn, **self._place_of(turn.line, turn.heading)) for turn in turns]
        if not self.shifts:
            return tuple(turns)
        return tuple(replace(t, start=self._at(t.start), end=self._at(t.end)) for t in turns)

    def placed_unspoken(self, unspoken: Sequence[Unspoken]) -> Sequence[Unspoken]:
        """Do the same for the other elements."""
        if not (self.page_starts or self.source_lines or self.chapters):
            return unspoken
        return [one._replace(**self._place_of(one.line, one.heading)) for one in unspoken]

    def _place_of(self, line: int, heading: str = "") -> dict[str, Any]:
        if self.chapters:
            chapter = self.chapters[bisect_right(self.chapters, line, key=lambda c: c.line) - 1]
            line -= chapter.line - 1
            heading = ": ".join(filter(None, (chapter.name, heading)))
            return {"line": line, "heading": heading} | chapter.document._place_of(line)
        if self.page_starts:
            page = bisect_right(self.page_starts, line)
            return {"page": page, "printed_page": "".join(self.printed_pages[page - 1 : page])}
        return {"line": self.source_lines[line - 1]} if self.source_lines else {}

    def _at(self, offset: int | None) -> int | None:
        passed = bisect_right(self.shifts, offset or 0, key=lambda shift: shift[0])
        return offset + self.shifts[passed - 1][1] if offset and passed else offset


def read_document(path: Path) -> Document:
    """Read a file, going by its content before its name, or a folder as the chapters of a book."""
    if path.is_dir():
        return _joined(path)
    source = Source(path, read_bytes(path))
    file_format = format_of(source)
    document = Document(path, file_format, **vars(file_format.extract(source)))
    if file_format.has_lines:
        check_lines(path, document.text)
    return _with_accents_composed(document)


def _joined(folder: Path) -> Document:
    """A chapter that cannot be read stops the book, whose verdict might hang on it."""
    files = chapters_in(folder)
    check_chapters(folder, files)
    texts, chapters, start, line = [], [], 0, 1
    for file in files:
        name = file.relative_to(folder).as_posix().encode(errors="replace").decode()
        try:
            document = read_document(file)
        except InputError as error:
            cause = f"Its chapter {name} cannot be read. {error.reason.rstrip('.')}"
            raise InputError(folder, cause, "Or move that file out of it") from error
        text = "\n".join(split_lines(without_markdown(document.text))) + "\n\n"
        texts.append(text)
        chapters.append(Chapter(name, start, line, document))
        start, line = start + len(text), line + text.count("\n")
    check_size(folder, start)
    return Document(folder, BOOK, "".join(texts), chapters=tuple(chapters))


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
