"""HTML, of a web page or of a book, to text."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from speakingparts.files.markup import PageParser, check_elements
from speakingparts.files.source import Extracted, Source
from speakingparts.files.text import could_be_name, without_soft_breaks
from speakingparts.language.lexicon import WORDS

_HEADINGS = frozenset({"h1", "h2", "h3"})
_BLOCKS = _HEADINGS | {"p", "div", "h4", "h5", "h6", "li", "tr", "blockquote", "section", "pre"}
_HIDDEN = frozenset({"script", "style", "title", "nav"})
_VOID = frozenset({"br", "hr", "img", "input", "link", "meta", "wbr"})
_PAGE_NUMBER = re.compile(r"(?i)\W{0,3}(?:p(?:g|age)?\W{0,2})?(?:\d{1,4}|[ivxlc]{1,8})\W{0,3}")
# A cell in more pieces than this holds more than a name.
_MOST_PIECES_OF_A_NAME = 12


class _Part(Enum):
    """What the markup says that an element is."""

    STORY = auto()
    APPARATUS = auto()
    PAGE_MARK = auto()


class _Region(NamedTuple):
    """An open element that is a part. It ends when fewer than `depth` of its tag are open."""

    tag: str
    depth: int
    part: _Part


def _part_of(tag: str, attributes: dict[str, str | None]) -> _Part | None:
    declared = f"{attributes.get('epub:type') or ''} {attributes.get('role') or ''}"
    types = {word.rpartition(":")[2].removeprefix("doc-") for word in declared.split()}
    if tag in _HIDDEN:
        return _Part.APPARATUS
    if types & WORDS["story_types"] and tag != "a":
        return _Part.STORY
    if types & WORDS["apparatus_types"]:
        return _Part.APPARATUS
    if "pagebreak" in types or "pagenum" in (attributes.get("class") or "").split():
        return _Part.PAGE_MARK
    return None


class _Page(PageParser):
    """Collects the running text, and apart from it what is preformatted."""

    def __init__(self) -> None:
        super().__init__()
        self.flowing: list[str] = []
        self.preformatted: list[str] = []
        self.open: Counter[str] = Counter()
        self.regions = [_Region("", 0, _Part.STORY)]
        self.in_pre = False
        self.first_cells: list[int] | None = None  # where a row's cells start, up to its speaker
        self.awaits_speech = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open[tag] += 1
        part = _part_of(tag, dict(attrs))
        is_hidden = self.regions[-1].part is _Part.APPARATUS
        if part and tag not in _VOID and not (is_hidden and part is _Part.PAGE_MARK):
            self.regions.append(_Region(tag, self.open[tag], part))
        if self.regions[-1].part is not _Part.APPARATUS and part is not _Part.PAGE_MARK:
            self.lay_out(tag)

    def lay_out(self, tag: str) -> None:
        self.in_pre = self.in_pre or tag == "pre"
        if tag == "tr":
            self.first_cells, self.awaits_speech = [], False
        if tag == "br":
            self.flowing.append("\n")
            if self.in_pre:
                self.preformatted.append("\n")
        elif tag == "hr":
            self.flowing.append("\n\n* * *\n\n")
        elif tag == "td":
            self.start_cell()
        elif tag == "th":
            self.flowing.append(" ")
        elif tag in _BLOCKS and not self.awaits_speech:
            self.flowing.append("\n\n# " if tag in _HEADINGS else "\n\n")

    def start_cell(self) -> None:
        """A name in one cell and text in the next become `Name: speech`."""
        start = self.first_cells[-1] if self.first_cells else len(self.flowing)
        is_short = len(self.flowing) - start <= _MOST_PIECES_OF_A_NAME
        if is_short and could_be_name(name := "".join(self.flowing[start:]).strip()):
            self.flowing[start:] = [f" {name.rstrip(':')}: "]
            self.first_cells, self.awaits_speech = None, True
        elif self.first_cells is not None:
            self.first_cells.append(len(self.flowing))
            self.flowing.append(" ")
        else:
            self.flowing.append(" ")

    def handle_endtag(self, tag: str) -> None:
        region = self.regions[-1]
        if (region.tag, region.depth) == (tag, self.open[tag]):
            self.regions.pop()
        self.open[tag] -= 1
        self.in_pre = self.in_pre and tag != "pre"
        self.awaits_speech = self.awaits_speech and tag != "tr"
        if tag in _BLOCKS and region.part is not _Part.PAGE_MARK:
            self.flowing.append("\n\n")

    def handle_data(self, data: str) -> None:
        part = self.regions[-1].part
        if part is _Part.APPARATUS or (part is _Part.PAGE_MARK and _PAGE_NUMBER.fullmatch(data)):
            return
        data = without_soft_breaks(data)
        if self.awaits_speech:
            data = data.lstrip()
            self.awaits_speech = not data
        if self.in_pre:
            self.preformatted.append(data)
        self.flowing.append(data if self.in_pre else re.sub(r"[ \t\r\n]+", " ", data))


def extract_page(source: Source) -> Extracted:
    """Return the text of a file that is a web page."""
    check_elements(source.path, source.data)
    return Extracted(html_text(source.text), markup=source.text)


def html_text(markup: str) -> str:
    """Return a page's text with a blank line between blocks, and headings as in Markdown.

    A page that is mostly preformatted, as a saved screenplay is, gives only that part. What the
    markup calls front or back matter, a note or a page number is left out.
    """
    page = _Page()
    page.feed(markup)
    page.close()
    flowing, preformatted = "".join(page.flowing), "".join(page.preformatted)
    if 2 * len(preformatted.split()) > len(flowing.split()):
        return preformatted
    return (
        re.sub(
            r"\n{3,}", "\n\n", "\n".join(line.strip(" ") for line in flowing.split("\n"))
        ).strip()
        + "\n"
    )
