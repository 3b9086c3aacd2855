"""A folder of static pages that needs no network, and each table and figure made ready for it."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from speakingparts.bechdel.results import Result
from speakingparts.files.atomic import replacing, write_text
from speakingparts.model import Unreadable
from speakingparts.report import read_toml, verdict_view
from speakingparts.report.catalogue import Exhibit, exhibits
from speakingparts.report.groups import DEMONSTRATION, Group, KeyFigure
from speakingparts.report.layout import ShownTable, in_words, latex_table, lay_out_table, terms_in

HOME = "index.html"
TEMPLATES = Path(__file__).with_name("templates")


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
    def remarks(self) -> list[str]:
        return [note for group in self.groups for note in group.notes]

    @property
    def answers(self) -> list[tuple[str, str]]:
        return [answer for group in self.groups for answer in group.answers]

    @cached_property
    def networks(self) -> dict[str, Path]:
        """The file of each work's network and of each series', by name."""
        return {name: g.folder / file for g in self.groups for name, file in g.networks.items()}

    @property
    def findings(self) -> list[KeyFigure]:
        return [finding for group in self.groups for finding in group.findings]

    @property
    def sentences(self) -> list[str]:
        """What was found. For a paper's corpus, how it compares with the paper comes first."""
        own = [sentence for group in self.groups for sentence in group.sentences]
        compared = [finding.sentence for finding in self.findings if finding.sentence]
        return [*compared, *own] if self.reproduces else [*own, *compared]

    @property
    def methods(self) -> str:
        return "".join(group.methods for group in self.groups)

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
        html = _environment().get_template(template).render(root=root, page=page, **values)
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


def what_differs(*keys: str | None) -> str:
    """Return what `findings.toml` says of these groups and of these corpora of the papers."""
    notes = read_toml("findings.toml")
    return " ".join(notes[key] for key in keys if key in notes)


@dataclass(frozen=True)
class View:
    """An exhibit as shown. One that is only for download has neither `table` nor `image`.

    Attributes:
        title: What it shows.
        number: Its number in a paper, if it has one.
        leads: Whether it is a main result, and opens its page.
        is_key: Whether the front page has it for the corpus of a paper.
        shortfall: Why it could not be made.
    """

    anchor: str
    title: str
    caption: str
    links: dict[str, str]
    number: str = ""
    table: ShownTable | None = None
    image: str | None = None
    leads: bool = False
    is_key: bool = False
    shortfall: str = ""


def views_of(section: Section, site: Site) -> Iterator[View]:
    """Yield a section's exhibits. A table that is shown whole also gets a LaTeX file."""
    for group in section.groups:
        for exhibit in exhibits(group.name):
            if group.undrawn.get(exhibit.name) != "":
                yield _view(exhibit, group, section, site)


def _view(exhibit: Exhibit, group: Group, section: Section, site: Site) -> View:
    files = [group.folder / name for name in exhibit.files]
    links = {file.suffix[1:].upper(): site.link(file) for file in files}
    table, shortfall = None, group.undrawn.get(exhibit.name, "")
    if not exhibit.figure and not exhibit.download_only:
        table = lay_out_table(group.tables[exhibit.name])
        shortfall = table.shortfall
    if table and not shortfall and table.total == len(table.rows):
        caption = f"{exhibit.title or exhibit.label}. {exhibit.caption}"
        caption += f" {DEMONSTRATION}." if section.demonstration else ""
        tex = site.place_of(files[0]).with_suffix(".tex")
        write_text(tex, latex_table(table.header, [row.cells for row in table.rows], caption))
        links["LaTeX"] = site.link(tex)
    label = exhibit.labels.get(section.reproduces or "", exhibit.label)
    return View(
        anchor=re.sub(r"\W+", "-", f"{group.name} {exhibit.name} {group.variant}".strip()),
        title=(exhibit.title or label)
        + (f", by {in_words(group.variant)}" if group.variant else ""),
        number=label if exhibit.title else "",
        caption=exhibit.caption,
        links=links,
        table=table,
        image=links.get("PNG"),
        leads=exhibit.lead and not shortfall,
        is_key=exhibit.key and not shortfall,
        shortfall=shortfall,
    )


def new_environment(*folders: Path) -> Environment:
    """Return the templates of these folders and then the report's, with the words of a verdict."""
    environment = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"counted": verdict_view.counted, "in_short": verdict_view.in_short}
    environment.globals |= {
        "at_stake": verdict_view.at_stake,
        "conditions": verdict_view.conditions,
        "headline_of": verdict_view.headline_of,
    }
    return environment


@cache
def _environment() -> Environment:
    environment = new_environment()
    environment.filters["percent"] = lambda share: "" if share is None else f"{share:.0%}"
    environment.filters |= {"terms_in": terms_in, "with_code": _with_code}
    return environment


def _with_code(message: str) -> Markup:
    """Set as code what a message for the terminal has in backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))
