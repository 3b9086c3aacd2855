"""What goes into a file format's extractor, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from speakingparts.files.archives import SIGNATURE, Archive, refusing_damage
from speakingparts.files.text import decode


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
        return self.archive.names if self.data.startswith(SIGNATURE) else ()


@dataclass(frozen=True)
class Extracted:
    """A file's text, with what its format says beyond that. `Document` explains the fields."""

    text: str
    page_starts: tuple[int, ...] = ()
    printed_pages: Sequence[str] = ()
    styles: Mapping[int, str] = field(default_factory=dict)
    emphasised: str = ""
    source_lines: tuple[int, ...] = ()
