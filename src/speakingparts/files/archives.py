"""The zip archives that EPUB, DOCX, ODT, xlsx and some screenwriting files are."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.limits import check_size
from speakingparts.files.markup import parse_xml

SIGNATURE = b"PK\x03\x04"
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, RuntimeError)
_ENCRYPTED = 1  # a flag of a member


class Archive:
    """Counts what is unpacked, and refuses before it is too much."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self._zip, self._unpacked = path, zipfile.ZipFile(io.BytesIO(data)), 0
        self.names = self._zip.namelist()

    def read(self, name: str) -> bytes:
        entry = self._zip.getinfo(name)
        if entry.flag_bits & _ENCRYPTED:
            raise InputError(self.path, "It is locked with a password", "Save it without one")
        size = entry.file_size
        self._unpacked += size
        check_size(self.path, self._unpacked, unpacked=True)
        with self._zip.open(name) as member:
            return member.read(size)

    def xml(self, name: str, paragraphs: Sequence[str] = ()) -> Element:
        return parse_xml(self.path, self.read(name), paragraphs)


@contextmanager
def refusing_damage(path: Path, what: str) -> Iterator[None]:
    """Refuse an archive that is cut short, corrupt, or lacks a part that its format needs."""
    try:
        yield
    except (*DAMAGE, OSError, ValueError) as error:
        cause = f"It is not a whole {what}: a part is missing or damaged"
        raise InputError(path, cause, "Copy or export it again") from error
