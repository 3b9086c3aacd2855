"""XML from a file, within the limits, and the parser of HTML."""

import re
from collections.abc import Container, Iterator, Sequence
from html.parser import HTMLParser
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring
from xml.parsers import expat

from speakingparts.errors import InputError
from speakingparts.files.limits import (
    MOST_XML_DEPTH,
    MOST_XML_ELEMENTS,
    check_count,
    check_paragraphs,
    too_deep,
)


class PageParser(HTMLParser):
    """Skips a stray `<![` up to the next `>`, as a browser does. Python's parser fails on it."""

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        try:
            return super().parse_marked_section(i, report)
        except AssertionError:
            return self.parse_bogus_comment(i, report)


def parse_xml(path: Path, data: bytes | str, paragraphs: Sequence[str] = ()) -> Element:
    """Parse XML that came from a file. The tags in `paragraphs` count towards that limit."""
    if isinstance(data, str):  # it is decoded already, so the encoding that it declares is void
        data = re.sub(r"^\s*<\?xml[^>]*>", "", data).encode()
    check_elements(path, data)
    if tags := "|".join(paragraphs).encode():
        check_paragraphs(path, data, rb"<(?:[\w.-]++:)?(?:%b)[\s/>]" % tags)
    check_xml(path, data)
    return fromstring(data.lstrip())


def check_elements(path: Path, *pages: bytes) -> None:
    """Refuse XML or HTML with too many elements, without parsing it."""
    count = sum(page.count(b"<") - page.count(b"</") - page.count(b"<\0/") for page in pages)
    check_count(path, count, MOST_XML_ELEMENTS, "XML elements")


def without_namespaces(root: Element) -> Element:
    """Leave tags and attributes their local names, which all versions of a format share."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    return root


def outermost(parent: Element, *tags: str, never_in: Container[str]) -> Iterator[Element]:
    """Yield the elements with these tags, through any wrappers, but not those within each other."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif len(child) and child.tag not in never_in:
            yield from outermost(child, *tags, never_in=never_in)


def check_xml(path: Path, data: bytes) -> None:
    """Refuse XML that is not well formed, declares entities, or is nested too deep."""
    depth = 0

    def refuse(cause: str) -> None:
        raise InputError(path, cause, "Export it again")

    def close_element(name: str) -> None:
        nonlocal depth
        depth -= 1

    def open_element(name: str, attributes: object) -> None:
        nonlocal depth
        depth += 1
        if depth > MOST_XML_DEPTH:
            raise too_deep(path, "XML")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.EndElementHandler = open_element, close_element
    parser.EntityDeclHandler = lambda *_: refuse("Its XML declares entities")
    parser.SkippedEntityHandler = lambda name, _: refuse(f"Its XML has the unknown entity {name}")
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        refuse(f"It is not valid XML ({error})")
