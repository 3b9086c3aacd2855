"""What goes into a file format's extractor, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from speakingparts.files.text import decode


@dataclass(frozen=True)
class Source:
    """A file's bytes, before its format is known."""

    path: Path
    data: bytes

    @cached_property
    def text(self) -> str:
        return decode(self.path, self.data)


@dataclass(frozen=True)
class Extracted:
    """A file's text, with what its format says beyond that. `Document` explains the fields."""

    text: str
    page_starts: tuple[int, ...] = ()
    styles: Mapping[int, str] = field(default_factory=dict)
    markup: str = ""
