"""A TEI file as a tree whose elements know their lines, and the text in such elements."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from speakingparts.files.documents import Document
from speakingparts.files.markup import check_elements, check_xml
from speakingparts.files.text import fold_space

_LINE = "source line"  # no attribute of XML can have this name
_EDITORIAL = frozenset({"note", "fw", "del", "rdg", "figure", "witDetail", "interp"})
_NOT_CHOSEN = frozenset({"sic", "orig", "abbr"})
_SPACED = frozenset({"l", "p", "ab", "lg", "lb", "item", "role", "roleDesc", "forename", "surname"})


def parse_tei(document: Document) -> Element:
    """Parse the file. Tags and attributes lose their namespaces."""
    # The text is already decoded, so its declaration goes. Its line breaks stay.
    declared = re.match(r"\s*(?:<\?xml\s[^>]*>)?\s*", document.text)
    assert declared is not None
    xml = document.text[declared.end() :].encode()
    check_elements(document.path, xml)
    check_xml(document.path, xml)
    lines_above = declared[0].count("\n")
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")

    def start(tag: str, attributes: dict[str, str]) -> None:
        local = {_local(name): value for name, value in attributes.items()}
        builder.start(_local(tag), local | {_LINE: str(parser.CurrentLineNumber + lines_above)})

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(_local(tag))
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(" ")[2]


def line_of(element: Element) -> int:
    """Return the line of an element's opening tag."""
    return int(element.attrib[_LINE])


def text_of(element: Element | None) -> str:
    """Return an element's words, without the editor's."""
    if element is None:
        return ""
    return fold_space("".join(piece for piece in contents(element) if isinstance(piece, str)))


def contents(element: Element, apart: frozenset[str] = frozenset()) -> Iterator[str | Element]:
    """Yield the text within an element. Elements with a tag in `apart` are yielded whole."""
    # Where each word has a tag, <c> holds the spaces, and those between tags are only layout.
    spells_spaces = element.find("c") is not None
    yield element.text or ""
    for child in element:
        if child.tag in apart:
            yield child
        elif child.tag not in _EDITORIAL and not _is_passed_over(child, element):
            is_spaced = child.tag in _SPACED and child.get("break") != "no"
            space = " " if is_spaced else ""
            yield space
            yield from contents(child, apart)
            yield space
        tail = child.tail or ""
        yield tail.strip() if spells_spaces or child.get("break") == "no" else tail


def _is_passed_over(child: Element, parent: Element) -> bool:
    return parent.tag == "choice" and child.tag in _NOT_CHOSEN
