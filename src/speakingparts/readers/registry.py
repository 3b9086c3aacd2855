"""The registry of readers, and the choice among them. A new kind is a module and an entry here."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from speakingparts.errors import ChoiceError, InputError, SpeakingPartsError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.folders import files_in, find_works
from speakingparts.model import Kind
from speakingparts.readers.novel.reader import NOVEL
from speakingparts.readers.play.fountain import FOUNTAIN_PLAY
from speakingparts.readers.play.reader import PLAY
from speakingparts.readers.play.tei import TEI_PLAY
from speakingparts.readers.protocols import Reader
from speakingparts.readers.screenplay.reader import SCREENPLAY
from speakingparts.readers.subtitles.reader import SUBTITLES
from speakingparts.readers.transcript.segments import TRANSCRIPT_SEGMENTS
from speakingparts.readers.transcript.table import TRANSCRIPT_TABLE
from speakingparts.readers.transcript.text import TRANSCRIPT_TEXT

READERS = (
    TRANSCRIPT_SEGMENTS,
    TRANSCRIPT_TABLE,
    SUBTITLES,
    TEI_PLAY,
    FOUNTAIN_PLAY,
    SCREENPLAY,
    PLAY,
    TRANSCRIPT_TEXT,
    NOVEL,
)


class Registry:
    """The user's readers and ours. Of two that fit equally well, the earlier reads."""

    def __init__(self, own: Iterable[Reader] = ()) -> None:
        self.readers = (*own, *READERS)
        for reader in self.readers:
            if not isinstance(reader, Reader):
                raise SpeakingPartsError(
                    f"{reader!r} is not a Reader. Give Reader(kind, fit, read)."
                )

    @property
    def kinds(self) -> list[str]:
        return sorted({str(reader.kind) for reader in self.readers})

    def of_kind(self, kind: str | None) -> Sequence[Reader]:
        """Return the readers of a kind, or all of them for None."""
        if kind is not None and kind not in self.kinds:
            raise ChoiceError("kind", kind, self.kinds)
        return [reader for reader in self.readers if kind in (None, reader.kind)]

    def choose(self, document: Document, kind: str | None = None) -> Reader:
        """Return the reader that fits a document best."""
        readers = self.of_kind(kind)
        if len(readers) == 1:
            return readers[0]
        if kind is None and document.format is not formats.TABLE and not document.text.strip():
            raise InputError(document.path, "It is empty", "Check that it was saved")
        best, best_fit = readers[0], readers[0].fit(document)
        for reader in readers[1:]:
            if reader.most_fit > best_fit and (fit := reader.fit(document)) > best_fit:
                best, best_fit = reader, fit
        return best

    def find_files(
        self, paths: Sequence[Path], kind: str | None = None, tables_beside_texts: bool = False
    ) -> list[Path]:
        """Return each file given, and the works in each folder given.

        Tables that lie beside texts are usually about them. So they are left out, unless they are
        asked for or the kind is transcript.
        """
        own = {suffix for reader in self.of_kind(kind) for suffix in reader.suffixes}
        texts = formats.TEXT_SUFFIXES | own
        has_texts = any(files_in(path, texts) for path in paths if path.is_dir())
        if has_texts and not tables_beside_texts and kind != Kind.TRANSCRIPT:
            return find_works(paths, texts)
        return find_works(paths, formats.ALL_SUFFIXES | own)
