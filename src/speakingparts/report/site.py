"""A folder of static pages that needs no network and nothing outside itself."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from speakingparts.bechdel.results import Result
from speakingparts.files.atomic import replacing, write_text
from speakingparts.model import Unreadable
from speakingparts.report.findings import KeyFigure, what_differs
from speakingparts.report.groups import Group
from speakingparts.report.templating import render

HOME = "index.html"


@dataclass(frozen=True)
class Section:
    """The results for one corpus. It gets a page, and pages below that.

    Attributes:
        title: Its heading.
        groups: Its tables and figures.
        notes: What a reader should know first.
        reproduces: Which of the papers' corpora this is, if any.
        demonstration: Whether it is the bundled sample.
        name: Its page's name. Without one, it is the site's home.
        results: For the pages of works. They are gone through once.
        titles: Of works, where they differ from the names.
    """

    title: str
    groups: Sequence[Group]
    notes: Sequence[str] = ()
    reproduces: str | None = None
    demonstration: bool = False
    name: str = ""
    results: Iterable[Result | Unreadable] = ()
    titles: Mapping[str, str] = field(default_factory=dict)

    def group(self, name: str) -> Group | None:
        return next((group for group in self.groups if group.name == name), None)

    @property
    def all_notes(self) -> list[str]:
        return [*self.notes, *(note for group in self.groups for note in group.notes)]

    @property
    def answers(self) -> list[tuple[str, str]]:
        return [answer for group in self.groups for answer in group.answers]

    @cached_property
    def networks(self) -> dict[str, Path]:
        """The file of each work's network and of each series', by name."""
        return {name: g.folder / file for g in self.groups for name, file in g.networks.items()}

    @property
    def findings(self) -> list[KeyFigure]:
        """How many works pass is the finding only of a section that has no other."""
        others = [f for group in self.groups if group.name != "pass_rates" for f in group.findings]
        return others or [finding for group in self.groups for finding in group.findings]

    @property
    def what_differs(self) -> str:
        """In data or protocol, between the columns of the findings."""
        return what_differs(self.reproduces, *(g.name for g in self.groups if g.findings))

    def page(self, *below: object) -> str:
        """Return the path of its page, or of one below it, from the site's root."""
        parts = [_slug(str(part)) for part in (self.name, *below) if part != ""]
        return f"pages/{'.'.join(parts)}.html" if parts else HOME


class Site:
    """Writes pages under a root. Every link is given from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def write(self, page: str, template: str, **values: object) -> None:
        root = "../" * page.count("/")
        write_text(self.root / page, render(template, root=root, page=page, **values))

    def place_of(self, file: Path) -> Path:
        """Return where the site has a file of results. Those beside the site go under `files`."""
        file = file.parent.resolve() / file.name
        if file.is_relative_to(self.root):
            return file
        is_beside = file.is_relative_to(self.root.parent)
        inner = file.relative_to(self.root.parent) if is_beside else Path(*file.parts[-4:])
        return self.root / "files" / inner

    def link(self, file: Path) -> str:
        """Return a link to a file, which is copied in if it is outside."""
        place = self.place_of(file)
        if not file.parent.resolve().is_relative_to(self.root):
            with replacing(place) as draft:
                shutil.copyfile(file, draft)
        return quote(place.relative_to(self.root).as_posix())


def _slug(name: str) -> str:
    """A file name for any name, and a different one for each, also where case does not count."""
    plain = re.sub(r"[^a-z0-9_-]+", "-", name.lower())[:60]
    return plain if plain == name else f"{plain}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"
