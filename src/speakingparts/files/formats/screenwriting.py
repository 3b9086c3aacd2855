"""The script in a screenwriting program's file: Highland, Fade In, Celtx or Trelby."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.formats.paragraphs import Look, StyledParagraph, typeset
from speakingparts.files.limits import check_paragraphs
from speakingparts.files.markup import PageParser, check_elements, parse_xml
from speakingparts.files.source import Extracted, Source, refusing_damage
from speakingparts.files.text import decode, fold_space, split_lines


def is_highland(source: Source) -> bool:
    """Tell a Highland file, which is Fountain in a zipped TextBundle."""
    return bool(_scripts(source))


def extract_highland(source: Source) -> Extracted:
    """Return the Fountain text. Earlier revisions lie deeper in the bundle."""
    with refusing_damage(source.path, "Highland file"):
        data = source.archive.read(min(_scripts(source), key=len))
    return Extracted(decode(source.path, data))


def _scripts(source: Source) -> list[str]:
    return [name for name in source.members if name.rpartition("/")[2] == "text.fountain"]


_DOCUMENT = "document.xml"
_BARE = re.compile(rb"<document[^<>]{1,200}Open Screenplay Format")
_SNIFFED = 512
# The format's first version wrote these into the text.
_EMPHASIS = re.compile(r"</?[biu]>")


def is_fade_in(source: Source) -> bool:
    """Tell a Fade In file, which is Open Screenplay Format, zipped or on its own."""
    if source.members:
        return _DOCUMENT in source.members
    return _BARE.search(source.data[:_SNIFFED]) is not None


def extract_fade_in(source: Source) -> Extracted:
    """Return the script, without its title page."""
    with refusing_damage(source.path, "Fade In file"):
        xml = source.archive.read(_DOCUMENT) if source.members else source.data
    script = parse_xml(source.path, xml, paragraphs=["para"]).find("paragraphs")
    if script is None:
        cause = f"Its {_DOCUMENT} is not a script as Fade In writes it"
        raise InputError(source.path, cause, "Export it as Fountain, Final Draft or DOCX")
    return typeset(source.path, map(_fade_in_paragraph, script.iterfind("para")))


def _fade_in_paragraph(para: Element) -> StyledParagraph:
    # Versions differ in the case of attributes.
    settings = {
        key.lower(): value for style in para.iterfind("style") for key, value in style.items()
    }
    element = settings.get("basestylename") or settings.get("basestyle") or settings.get("name", "")
    text = "".join(run.text or "" for run in para.iterfind("text"))
    text = _EMPHASIS.sub("", text).replace("<br>", "\n")
    return _styled(text, element)


_SCRIPT = re.compile(r"script[^/]*\.html")
_REMEDY = "In Celtx, export the script as text or PDF"


def is_celtx(source: Source) -> bool:
    """Tell a Celtx project by its index."""
    return "project.rdf" in source.members


def extract_celtx(source: Source) -> Extracted:
    """Return the project's one script: a web page in which a paragraph's class is its element."""
    with refusing_damage(source.path, "Celtx project"):
        pages = [source.archive.read(name) for name in source.members if _SCRIPT.fullmatch(name)]
    check_paragraphs(source.path, b"".join(pages), rb"<[pP][\s/>]")
    check_elements(source.path, *pages)
    scripts = [found for page in pages if (found := _celtx_paragraphs(decode(source.path, page)))]
    if len(scripts) != 1:
        raise InputError(source.path, f"It is a Celtx project with {len(scripts)} scripts", _REMEDY)
    return typeset(source.path, scripts[0])


def _celtx_paragraphs(page: str) -> list[StyledParagraph]:
    script = _Script()
    script.feed(page)
    script.close()
    return [
        _styled(text, element)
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


_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?#Version \d{1,2}[ \r]{0,3}\n[#.>+&|]")
_LAST_LINE = "."
_LINE_ENDS = {">": " ", "+": " ", "&": "", "|": "\n", _LAST_LINE: ""}
_ELEMENTS = {
    "\\": "Scene Heading",
    ".": "Action",
    "_": "Character",
    ":": "Dialogue",
    "(": "Parenthetical",
    "/": "Transition",
    "=": "Shot",
    "@": "Act Break",
    "%": "Note",
}


def is_trelby(source: Source) -> bool:
    """Tell a Trelby file by its first lines."""
    return _SIGNATURE.match(source.data) is not None


def extract_trelby(source: Source) -> Extracted:
    """Return the script, without its settings and its title page."""
    check_paragraphs(source.path, source.data, rb"\n[.|]")
    return typeset(source.path, _trelby_paragraphs(source))


def _trelby_paragraphs(source: Source) -> Iterator[StyledParagraph]:
    """Each line opens with a mark for its end, and one for its element."""
    pieces, element, in_settings = [], "", False
    for number, whole in enumerate(split_lines(source.text), start=1):
        line = whole.rstrip("\r")
        if line.startswith("#"):
            in_settings = line.startswith("#Begin-")
        elif line.strip() and not in_settings:
            if line[0] not in _LINE_ENDS or line[1:2] not in _ELEMENTS:
                cause = f"Line {number} is not as Trelby writes it"
                raise InputError(source.path, cause, "Export it as Fountain or Final Draft")
            element = _ELEMENTS[line[1]]
            pieces += [line[2:], _LINE_ENDS[line[0]]]
            if line[0] == _LAST_LINE:
                yield _styled("".join(pieces), element)
                pieces = []
    yield _styled("".join(pieces), element)


def _styled(text: str, element: str) -> StyledParagraph:
    """These programs show a scene's heading in capitals, however it was typed."""
    is_heading = element.lower().replace(" ", "") == "sceneheading"
    return StyledParagraph(text.upper() if is_heading else text, Look(style=element))
