"""The zip archives that EPUB, DOCX and xlsx files are."""

import io
import zipfile
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element

from speakingparts.files.limits import check_size
from speakingparts.files.markup import parse_xml

SIGNATURE = b"PK\x03\x04"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError)


class Archive:
    """Counts what is unpacked, and refuses before it is too much."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self._zip, self._unpacked = path, zipfile.ZipFile(io.BytesIO(data)), 0
        self.names = self._zip.namelist()

    def read(self, name: str) -> bytes:
        size = self._zip.getinfo(name).file_size
        self._unpacked += size
        check_size(self.path, self._unpacked, unpacked=True)
        with self._zip.open(name) as member:
            return member.read(size)

    def xml(self, name: str) -> Element:
        return parse_xml(self.path, self.read(name))
