"""HTML and XML to text."""

import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_XML_DEPTH

_HEADINGS = frozenset({"h1", "h2", "h3"})
_BLOCKS = _HEADINGS | {"p", "div", "h4", "h5", "h6", "li", "tr", "blockquote", "section", "pre"}
_HIDDEN = frozenset({"script", "style", "title", "nav"})


class _Page(HTMLParser):
    """Collects the running text, and apart from it what is preformatted."""

    def __init__(self) -> None:
        super().__init__()
        self.flowing: list[str] = []
        self.preformatted: list[str] = []
        self.hidden_by: str | None = None
        self.in_pre = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HIDDEN and not self.hidden_by:
            self.hidden_by = tag
        self.in_pre = self.in_pre or tag == "pre"
        if tag == "br":
            self.flowing.append("\n")
            self.preformatted += ["\n"] * self.in_pre
        elif tag == "hr":
            self.flowing.append("\n\n* * *\n\n")
        elif tag in _BLOCKS:
            self.flowing.append("\n\n# " if tag in _HEADINGS else "\n\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.hidden_by:
            self.hidden_by = None
        self.in_pre = self.in_pre and tag != "pre"
        if tag in _BLOCKS:
            self.flowing.append("\n\n")

    def handle_data(self, data: str) -> None:
        if self.hidden_by:
            return
        self.flowing.append(data if self.in_pre else re.sub(r"[ \t\r\n]+", " ", data))
        self.preformatted += [data] * self.in_pre


def html_text(markup: str) -> str:
    """Return a page's text with a blank line between blocks, and headings as in Markdown.

    A page that is mostly preformatted, as a saved screenplay is, gives only that part.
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


def parse_xml(path: Path, data: bytes) -> ElementTree.Element:
    """Parse XML that came from a file."""
    check_xml(path, data)
    return ElementTree.fromstring(data.lstrip())


def check_xml(path: Path, data: bytes) -> None:
    """Refuse XML that is not well formed, declares entities, or is nested too deep."""
    depth = 0

    def refuse(cause: str) -> None:
        raise InputError(path, cause, "Export it again")

    def step(by: int) -> None:
        nonlocal depth
        depth += by
        if depth > MOST_XML_DEPTH:
            refuse(f"Its XML is nested more than {MOST_XML_DEPTH} deep")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.EndElementHandler = lambda *_: step(1), lambda _: step(-1)
    parser.EntityDeclHandler = lambda *_: refuse("Its XML declares entities")
    parser.SkippedEntityHandler = lambda name, _: refuse(f"Its XML has the unknown entity {name}")
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        refuse(f"It is not valid XML ({error})")
