"""What goes into a file format's extractor, and what comes out.

What goes in is bytes, which for EPUB, DOCX, ODT, xlsx and some screenplays are a zip archive.
"""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.limits import check_size
from speakingparts.files.markup import parse_xml, without_namespaces
from speakingparts.files.text import decode

ZIP_SIGNATURE = b"PK\x03\x04"
_UNZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)
DAMAGE = (*_UNZIP_ERRORS, KeyError, OSError, ValueError)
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
        """Parse a member, without its namespaces."""
        return without_namespaces(parse_xml(self.path, self.read(name), paragraphs))


@contextmanager
def refusing_damage(path: Path, what: str) -> Iterator[None]:
    """Refuse an archive that is cut short, corrupt, or lacks a part that its format needs."""
    try:
        yield
    except DAMAGE as error:
        cause = f"It is not a whole {what}: a part is missing or damaged"
        raise InputError(path, cause, "Copy or export it again") from error


@dataclass(frozen=True)
class Source:
    """A file's bytes, before its format is known."""

    path: Path
    data: bytes

    @cached_property
    def text(self) -> str:
        return decode(self.path, self.data)

    @cached_property
    def archive(self) -> Archive:
        with refusing_damage(self.path, "zip archive"):
            return Archive(self.path, self.data)

    @property
    def members(self) -> Sequence[str]:
        """The names of the files in it, if it is a zip archive."""
        return self.archive.names if self.data.startswith(ZIP_SIGNATURE) else ()


@dataclass(frozen=True)
class Extracted:
    """A file's text, with what its format says beyond that. `Document` explains the fields."""

    text: str
    page_starts: tuple[int, ...] = ()
    printed_pages: Sequence[str] = ()
    styles: Mapping[int, str] = field(default_factory=dict)
    emphasised: str = ""
    source_lines: tuple[int, ...] = ()
