"""The text of an OpenDocument text file, zipped or flat, with its tracked changes accepted."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.formats.paragraphs import (
    Look,
    Style,
    StyledParagraph,
    columns,
    named,
    styled,
    table_paragraphs,
    typeset,
)
from speakingparts.files.markup import outermost, parse_xml, without_namespaces
from speakingparts.files.source import Extracted, Source, refusing_damage

_FLAT = re.compile(rb"mimetype=[\"']application/vnd\.oasis\.opendocument\.text")
_SNIFFED = 8192  # the root of a flat file first declares some forty namespaces
_MANIFEST = "META-INF/manifest.xml"
_NOT_SHOWN = frozenset({"tracked-changes", "note", "annotation", "table-of-content", "ruby-text"})
# Within a paragraph, these hold no text of its own.
_DRAWN = frozenset({"frame", "custom-shape", "g", "number"})
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_LENGTHS = {
    "left": "margin-left",
    "first_line": "text-indent",
    "space_before": "margin-top",
    "space_after": "margin-bottom",
}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_ESCAPE = re.compile(r"_([0-9a-f]{2})_")
_MOST_SPACES = 80
_PARAGRAPHS = ("p", "h", "line-break")

_outermost = partial(outermost, never_in=_NOT_SHOWN)


def recognises(source: Source) -> bool:
    """Tell an OpenDocument file. `extract` refuses those that are no text."""
    if members := source.members:
        return "content.xml" in members and ("mimetype" in members or _MANIFEST in members)
    return source.data.startswith(b"<") and bool(_FLAT.search(source.data[:_SNIFFED]))


def extract(source: Source) -> Extracted:
    """Return the body, without headers, footers, notes and comments."""
    parts = _parts(source)
    text = parts[-1].find("body/text")
    if text is None:
        cause = "It is an OpenDocument spreadsheet, drawing or presentation, not a text"
        raise InputError(source.path, cause, "Save a table as xlsx or CSV, and a text as ODT")
    return typeset(source.path, _Body(dict(_styles(parts))).paragraphs(text))


def _parts(source: Source) -> list[Element]:
    """Return the XML of the styles, if they are apart, and of the content."""
    if not source.members:
        return [without_namespaces(parse_xml(source.path, source.data, _PARAGRAPHS))]
    with refusing_damage(source.path, "ODT file"):
        if _MANIFEST in source.members and b"encryption-data" in source.archive.read(_MANIFEST):
            raise InputError(source.path, "It is locked with a password", "Save it without one")
        names = [name for name in ("styles.xml", "content.xml") if name in source.members]
        return [source.archive.xml(name, _PARAGRAPHS) for name in names]


def _styles(parts: Iterable[Element]) -> Iterator[tuple[str, Style]]:
    """An automatic style holds what was set by hand, so it goes by the name of its parent."""
    for part in parts:
        for path in ("styles/style", "automatic-styles/style"):
            for style in part.iterfind(path):
                family, name = style.get("family", "paragraph"), style.get("name", "")
                parent, settings = style.get("parent-style-name", ""), _settings(style)
                if family == "paragraph" and path == "styles/style":
                    settings |= named(style.get("display-name") or _unescaped(name))
                elif family == "paragraph":
                    settings |= named(_unescaped(parent))
                yield f"{family} {name}", Style(f"{family} {parent}", settings)


def _unescaped(name: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), name)


def _settings(style: Element) -> dict[str, Any]:
    """Return the fields of `Look` that a style sets."""
    given = {key: value for properties in style for key, value in properties.items()}
    settings: dict[str, Any] = {
        setting: columns(given[key]) for setting, key in _LENGTHS.items() if key in given
    }
    if "text-align" in given:
        settings["alignment"] = given["text-align"]
    if "text-transform" in given:
        settings["caps"] = given["text-transform"] == "uppercase"
    if "font-style" in given:
        settings["italic"] = given["font-style"] != "normal"
    if "display" in given:
        settings["hidden"] = given["display"] == "none"
    return settings


@dataclass(frozen=True)
class _Body:
    """Reads elements by a document's styles, whose ids are their family and their name."""

    styles: dict[str, Style]

    def paragraphs(self, parent: Element) -> Iterator[StyledParagraph]:
        for block in _outermost(parent, "p", "h", "table"):
            if block.tag == "table":
                rows = [
                    [list(self.paragraphs(cell)) for cell in _outermost(row, "table-cell")]
                    for row in _outermost(block, "table-row")
                ]
                yield from table_paragraphs(rows)
                continue
            name = block.get("style-name", "")
            look = styled(Look(**named(_unescaped(name))), f"paragraph {name}", self.styles)
            if block.tag == "h":
                look = replace(look, is_heading=True)
            pieces = list(self.pieces(block, look))
            # White space at the start counts only where it is an element.
            yield StyledParagraph("".join([pieces[0].lstrip(" "), *pieces[1:]]), look)
            yield from self.paragraphs(block)  # those of its text boxes

    def pieces(self, parent: Element, look: Look) -> Iterator[str]:
        yield look.shown(_WHITE_SPACE.sub(" ", parent.text or ""))
        for child in parent:
            if child.tag == "s":
                count = child.get("c", "")[:9]
                yield " " * (min(int(count), _MOST_SPACES) if count.isdecimal() else 1)
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag not in _NOT_SHOWN | _DRAWN | {"p", "h", "table"}:
                style_id = f"text {child.get('style-name', '')}"
                yield from self.pieces(child, styled(look, style_id, self.styles))
            yield look.shown(_WHITE_SPACE.sub(" ", child.tail or ""))
