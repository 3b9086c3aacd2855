"""The script in a Celtx project: a web page in which each paragraph's class is its element."""

import re

from speakingparts.errors import InputError
from speakingparts.files.archives import refusing_damage
from speakingparts.files.formats.paragraphs import StyledParagraph, typeset
from speakingparts.files.limits import check_paragraphs
from speakingparts.files.markup import PageParser, check_elements
from speakingparts.files.source import Extracted, Source
from speakingparts.files.styles import Look
from speakingparts.files.text import decode, fold_space

_SCRIPT = re.compile(r"script[^/]*\.html")
_REMEDY = "In Celtx, export the script as text or PDF"


def recognises(source: Source) -> bool:
    """Tell a Celtx project by its index."""
    return "project.rdf" in source.members


def extract(source: Source) -> Extracted:
    """Return the project's one script."""
    with refusing_damage(source.path, "Celtx project"):
        pages = [source.archive.read(name) for name in source.members if _SCRIPT.fullmatch(name)]
    check_paragraphs(source.path, b"".join(pages), rb"<[pP][\s/>]")
    check_elements(source.path, *pages)
    scripts = [found for page in pages if (found := _paragraphs(decode(source.path, page)))]
    if len(scripts) != 1:
        raise InputError(source.path, f"It is a Celtx project with {len(scripts)} scripts", _REMEDY)
    return typeset(source.path, scripts[0])


def _paragraphs(page: str) -> list[StyledParagraph]:
    script = _Script()
    script.feed(page)
    script.close()
    return [
        StyledParagraph(text.upper() if element == "sceneheading" else text, Look(style=element))
        for element, pieces in script.paragraphs
        if (text := fold_space("".join(pieces)))
    ]


class _Script(PageParser):
    """Collects each paragraph's class and text."""

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[tuple[str, list[str]]] = []
        self.is_open = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "p":
            self.paragraphs.append((dict(attrs).get("class") or "", []))
            self.is_open = True
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self.is_open = self.is_open and tag != "p"

    def handle_data(self, data: str) -> None:
        if self.is_open:
            self.paragraphs[-1][1].append(data)
