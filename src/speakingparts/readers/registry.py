"""The choice of a reader for each document, and of the files in a folder that are works."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from speakingparts.errors import ChoiceError, InputError, SpeakingPartsError
from speakingparts.files import books, formats
from speakingparts.files.books import Folders
from speakingparts.files.documents import Document, read_document
from speakingparts.files.folders import (
    contents_of,
    files_in,
    find_works,
    named_apart,
    suffix_of,
    without_tables,
)
from speakingparts.files.text import printable
from speakingparts.model import Kind, Work
from speakingparts.readers.novel import reader as novel
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.survey import kind_by_format, kind_of

# How well our readers claim to explain a text, against a user's own. Prose has its own measure.
_OWN_FORMAT, _HAS_CUES, _ANOTHER_KIND = 1, 0.8, 0.01
# A study's folder may hold its works, beside these.
_CONFIGS = (".yaml", ".yml")
_MOST_NAMED = 20


def _read(kind: Kind, document: Document, steps: ReadingSteps) -> Work:
    """Import a kind's reader only when it is needed, since its patterns take long to compile."""
    if kind is Kind.NOVEL:
        return novel.read(document, steps)
    if kind is Kind.SCREENPLAY:
        from speakingparts.readers.screenplay import reader as screenplay

        return screenplay.read(document, steps)
    if kind is Kind.PLAY:
        from speakingparts.readers.play import reader as play

        return play.read(document, steps)
    from speakingparts.readers.transcript import reader as transcript

    return transcript.read(document, steps)


def _fit(kind: Kind, document: Document) -> float:
    if kind_of(document) is not kind:
        return _ANOTHER_KIND
    if kind is Kind.NOVEL:
        return novel.fit(document)
    return _OWN_FORMAT if kind_by_format(document) else _HAS_CUES


_OURS = {kind: Reader(kind, partial(_fit, kind), partial(_read, kind)) for kind in Kind}


class Registry:
    """The user's readers and ours. Of two that fit equally well, the user's reads.

    `folders` says whether a folder of prose is one book.
    """

    def __init__(self, own: Iterable[Reader] = (), folders: str = Folders.AUTO) -> None:
        if folders not in list(Folders):
            raise ChoiceError("folders", folders, Folders)
        self.own, self.folders = tuple(own), Folders(folders)
        for reader in self.own:
            if not isinstance(reader, Reader):
                raise SpeakingPartsError(
                    f"{reader!r} is not a Reader. Give Reader(kind, fit, read)."
                )

    @property
    def kinds(self) -> list[str]:
        return sorted({str(reader.kind) for reader in self.of_kind(None)})

    def of_kind(self, kind: str | None) -> Sequence[Reader]:
        """Return the readers of a kind, or all of them for None."""
        if kind is not None and kind not in self.kinds:
            raise ChoiceError("kind", kind, self.kinds)
        return [reader for reader in (*self.own, *_OURS.values()) if kind in (None, reader.kind)]

    def choose(self, document: Document, kind: str | None = None) -> Reader:
        """Return our reader of the document's kind, unless one of the user's fits as well."""
        if kind is None and document.format is not formats.TABLE and not document.text.strip():
            raise InputError(document.path, "It is empty", "Check that it was saved")
        readers = self.of_kind(kind) if kind else [*self.own, _OURS[kind_of(document)]]
        return max(readers, key=lambda one: one.fit(document)) if readers[1:] else readers[0]

    def find_files(
        self,
        paths: Sequence[Path],
        kind: str | None = None,
        tables_beside_texts: bool = False,
        in_use: Sequence[Path | str | None] = (),
    ) -> list[Path]:
        """Return each file given, and the works in each folder given. Warn of what else they hold.

        Args:
            paths: Files and folders.
            kind: Whose suffixes count, beside those of every format.
            tables_beside_texts: Take those too. Otherwise they count only as transcripts, since
                they are usually about the texts.
            in_use: Files that the run has another use for, such as its table of characters.
        """
        own = {suffix for reader in self.of_kind(kind) for suffix in reader.suffixes}
        texts, files = formats.TEXT_SUFFIXES | own, []
        for path in paths:
            takes_tables = tables_beside_texts or kind == Kind.TRANSCRIPT
            is_of_texts = not takes_tables and path.is_dir() and files_in(path, texts)
            whole = self.books_in(path, kind) if path.is_dir() else {}
            files += find_works([path], texts if is_of_texts else formats.ALL_SUFFIXES | own, whole)
        known = [*files, *(Path(file) for file in in_use if file)]
        for folder in filter(Path.is_dir, paths):
            for note in passed_over(folder, known):
                logging.getLogger(__name__).warning("%s", printable(note))
        return without_tables(named_apart(files), in_use)

    def books_in(self, folder: Path, kind: str | None = None) -> dict[Path, list[Path]]:
        """Return the folders at or under this one that are one book each, with their own files."""
        if self.is_book(folder, kind):
            return {folder: books.files_of_book(folder)}
        inside = (
            file.relative_to(folder).parts for file in files_in(folder, formats.TEXT_SUFFIXES)
        )
        below = sorted({folder / parts[0] for parts in inside if parts[1:]})
        return {book: own for one in below for book, own in self.books_in(one, kind).items()}

    def is_book(self, folder: Path, kind: str | None = None) -> bool:
        """Tell a folder of chapters from one of separate stories, or of a series' episodes."""
        if self.folders is Folders.SEPARATE or kind not in (None, Kind.NOVEL):
            return False
        chapters = books.chapters_in(folder)
        if self.folders is Folders.BOOK or not books.are_numbered(chapters):
            return self.folders is Folders.BOOK and bool(chapters)
        texts: list[str] = []
        for file in chapters:
            with suppress(InputError):  # which reading the book, or the file, will report
                document = read_document(file)
                if not texts and self.choose(document, kind).kind != Kind.NOVEL:
                    return False
                if books.are_called_chapters(chapters):
                    return True
                texts.append(document.text)
        return bool(texts) and books.read_as_chapters(chapters, texts)


def passed_over(folder: Path, known: Iterable[Path], why: str = "") -> Iterator[str]:
    """Yield a sentence for each sort of thing in a folder that is none of these files."""
    files = (file for one in known for file in (books.chapters_in(one) if one.is_dir() else [one]))
    real, by_reason = {file.resolve() for file in files}, defaultdict(list)
    for path in contents_of(folder):
        if path.resolve() not in real and suffix_of(path) not in _CONFIGS:
            by_reason[why or _why_passed_over(path)].append(path.relative_to(folder).as_posix())
    for reason, names in by_reason.items():
        more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
        yield f"{folder}: Passed over {', '.join(names[:_MOST_NAMED])}{more}. {reason}."


def _why_passed_over(path: Path) -> str:
    if not path.exists():
        return "A link leads nowhere"
    if path.is_dir():
        return "A program's project, a closed folder or a link to a folder above is not entered"
    if suffix_of(path) in {*formats.TABLE_SUFFIXES, ".json"}:
        return "Tables and JSON in a folder are often about the works. Name one to have it read"
    if suffix_of(path) in formats.TEXT_SUFFIXES and path.stem.lower() != "readme":
        return "Notes and front matter are no chapters of a book. Name one to have it read"
    return (
        "Such files are not taken for works. Name one to have it read, or to learn how to save it"
    )
