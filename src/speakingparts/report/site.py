"""A folder of static pages that needs no network and nothing outside itself."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from speakingparts.files.atomic import replacing, write_text

HOME = "index.html"


@dataclass(frozen=True)
class Section:
    """The results for one corpus. It gets a page, and pages below that.

    Attributes:
        title: Its heading.
        groups: Groups of the catalogue, each with the folder that holds its files and an ending
            for its labels.
        notes: What a reader should know first.
        reproduces: Which of the papers' corpora this is, if any.
        demonstration: Whether it is the bundled sample.
        name: Its page's name. Without one, it is the site's home.
        evidence: The rows of `Rows.evidence`, for the pages of works.
        titles: Of works, where they differ from the names.
    """

    title: str
    groups: Sequence[tuple[str, Path | str, str]]
    notes: Sequence[str] = ()
    reproduces: str | None = None
    demonstration: bool = False
    name: str = ""
    evidence: Iterable[Sequence[str]] = ()
    titles: Mapping[str, str] = field(default_factory=dict)

    def folder_of(self, group: str) -> Path | None:
        return next((Path(folder) for name, folder, _ in self.groups if name == group), None)

    def page(self, *below: object) -> str:
        """Return the path of its page, or of one below it, from the site's root."""
        parts = [_slug(str(part)) for part in (self.name, *below) if part != ""]
        return f"pages/{'.'.join(parts)}.html" if parts else HOME


class Site:
    """Writes pages under a root. Every link is given from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._templates = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters["percent"] = lambda share: "" if share is None else f"{share:.0%}"

    def write(self, page: str, template: str, **values: object) -> None:
        root = "../" * page.count("/")
        html = self._templates.get_template(template).render(root=root, page=page, **values)
        write_text(self.root / page, html)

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
