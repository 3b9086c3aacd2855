"""Where an opened work comes from: a path on the command line, or files dropped on the page."""

import hashlib
import tempfile
from collections.abc import AsyncIterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from speakingparts.files.folders import work_name
from speakingparts.files.limits import check_size

_RESERVED = '<>:"|?*'  # by Windows
_MOST_BYTES_IN_A_NAME = 200
_LETTERS_OF_A_KEY = 12


@dataclass(frozen=True)
class OnDisk:
    """A file that the user named, or a folder that is one book."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.name.encode(errors="replace").decode()

    @property
    def origin(self) -> str:
        return f"in {self.path.absolute().parent}".encode(errors="replace").decode()

    @property
    def saved(self) -> float:
        """When it was last written, or 0 if that cannot be told."""
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0

    @property
    def key(self) -> str:
        return _key_of(bytes(self.path.resolve()))

    @contextmanager
    def as_file(self) -> Iterator[Path]:
        yield self.path


@dataclass(frozen=True)
class Dropped:
    """A file that came from the browser. It is kept in memory."""

    name: str
    data: bytes = field(repr=False)
    origin: str
    saved: float = 0

    @property
    def path(self) -> Path:
        """Only its name is known."""
        return Path(self.name)

    @property
    def key(self) -> str:
        return _key_of(self.name.encode(), b"/", self.data)

    @contextmanager
    def as_file(self) -> Iterator[Path]:
        with in_a_folder([self]) as folder:
            yield folder / self.name


@dataclass(frozen=True)
class DroppedBook:
    """Chapters that were dropped together, in their order. They stand for a folder."""

    chapters: Sequence[Dropped]

    @property
    def name(self) -> str:
        """A browser does not tell the name of the folder that they came from."""
        first, last = self.chapters[0], self.chapters[-1]
        return safe_name(f"{work_name(first.path)} to {work_name(last.path)}")

    @property
    def path(self) -> Path:
        return Path(self.name)

    @property
    def origin(self) -> str:
        return self.chapters[0].origin

    @property
    def saved(self) -> float:
        return max(chapter.saved for chapter in self.chapters)

    @property
    def key(self) -> str:
        return _key_of(*(chapter.key.encode() for chapter in self.chapters))

    def as_file(self) -> AbstractContextManager[Path]:
        return in_a_folder(self.chapters, self.name)


Source = OnDisk | Dropped | DroppedBook


@contextmanager
def in_a_folder(files: Sequence[Dropped], name: str = "dropped") -> Iterator[Path]:
    """Put files in a private folder, only for as long as the readers need a path."""
    with tempfile.TemporaryDirectory(prefix="speakingparts-") as private:
        folder = Path(private, name)
        folder.mkdir()
        for file in files:
            (folder / file.name).write_bytes(file.data)
        yield folder


def safe_name(given: str) -> str:
    """Return a name that can only be that of a file inside a folder.

    >>> safe_name("../../draft 2.pdf"), safe_name("C:\\\\a\\\\b?.txt"), safe_name("..")
    ('draft 2.pdf', 'b_.txt', 'untitled')
    """
    letters = given.replace("\\", "/").rpartition("/")[2]
    name = "".join(c if c.isprintable() and c not in _RESERVED else "_" for c in letters)
    # The end is kept, because the suffix tells some formats.
    short = name.encode()[-_MOST_BYTES_IN_A_NAME:].decode(errors="ignore")
    return short.strip(". ") or "untitled"


async def received(name: str, announced: int, chunks: AsyncIterable[bytes]) -> bytes:
    """Gather an upload, and refuse it as soon as it is known to be too large."""
    check_size(Path(name), announced)
    data = bytearray()
    async for chunk in chunks:
        data += chunk
        check_size(Path(name), len(data))
    return bytes(data)


def _key_of(*parts: bytes) -> str:
    """Name a work in addresses, in the same way after a restart."""
    return hashlib.sha256(b"".join(parts)).hexdigest()[:_LETTERS_OF_A_KEY]
