"""The text of a Word document, Transitional or Strict, with its tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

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
from speakingparts.files.markup import outermost
from speakingparts.files.source import Extracted, Source, refusing_damage

_MAIN_PART = re.compile(r"word/document\d?\.xml")
_STYLES_PART = "word/styles.xml"
# Tracked deletions, the old place of a move, and the second copy of a text box.
_NOT_SHOWN = frozenset({"del", "moveFrom", "Fallback"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LENGTHS = {
    "left": ("pPr/ind", "left", "start"),
    "first_line": ("pPr/ind", "firstLine"),
    "space_before": ("pPr/spacing", "before"),
    "space_after": ("pPr/spacing", "after"),
}
_SWITCHES = {"caps": "rPr/caps", "italic": "rPr/i", "hidden": "rPr/vanish"}
_BODY_TEXT_LEVEL = "9"
_PARAGRAPHS = ("p", "br", "cr")

_outermost = partial(outermost, never_in=_NOT_SHOWN)


def recognises(source: Source) -> bool:
    """Tell a Word document by its main part."""
    return any(map(_MAIN_PART.fullmatch, source.members))


def extract(source: Source) -> Extracted:
    """Return the body, without headers, footers, notes and comments."""
    with refusing_damage(source.path, "DOCX file"):
        main_part = min(filter(_MAIN_PART.fullmatch, source.members))
        document = source.archive.xml(main_part, _PARAGRAPHS)
        sheet = source.archive.xml(_STYLES_PART) if _STYLES_PART in source.members else Element("")
    return typeset(source.path, _Body.with_styles(sheet).paragraphs(document))


@dataclass(frozen=True)
class _Body:
    """Reads elements by a document's styles."""

    styles: dict[str, Style]
    default_look: Look
    default_style: str

    @classmethod
    def with_styles(cls, sheet: Element) -> "_Body":
        styles, default_look, default_style = {}, Look(), ""
        for defaults in sheet.iterfind("docDefaults/*"):
            default_look = replace(default_look, **_settings(defaults))
        for style in sheet.iterfind("style"):
            style_id, settings = style.get("styleId", ""), _settings(style)
            if style.get("type", "paragraph") == "paragraph":
                settings = named(_value(style, "name") or style_id) | settings
                if style.get("default") in ("1", "true", "on"):
                    default_style = style_id
            styles[style_id] = Style(_value(style, "basedOn"), settings)
        return cls(styles, default_look, default_style)

    def paragraphs(self, parent: Element) -> Iterator[StyledParagraph]:
        carried: list[str] = []  # from paragraphs whose end was deleted
        for block in _outermost(parent, "p", "tbl"):
            if block.tag == "tbl":
                rows = [
                    [list(self.paragraphs(cell)) for cell in _outermost(row, "tc")]
                    for row in _outermost(block, "tr")
                ]
                yield from table_paragraphs(rows)
                continue
            look = self.look_of(block)
            carried += (self.text_of(run, look) for run in _outermost(block, "r"))
            if _NOT_SHOWN.isdisjoint(mark.tag for mark in block.iterfind("pPr/rPr/*")):
                yield StyledParagraph("".join(carried), look)
                carried = []
            for box in _outermost(block, "txbxContent"):
                yield from self.paragraphs(box)
        if text := "".join(carried):
            yield StyledParagraph(text, look)

    def look_of(self, paragraph: Element) -> Look:
        style_id = _value(paragraph, "pPr/pStyle") or self.default_style
        if style_id in self.styles:
            look = styled(self.default_look, style_id, self.styles)
        else:
            look = replace(self.default_look, **named(style_id))
        return replace(look, **_settings(paragraph))

    def text_of(self, run: Element, look: Look) -> str:
        if (properties := run.find("rPr")) is not None:
            look = styled(look, _value(properties, "rStyle"), self.styles)
            look = replace(look, **_switches(run))
        parts = (part.text if part.tag == "t" else _CHARACTERS.get(part.tag) for part in run)
        return look.shown("".join(filter(None, parts)))


def _value(parent: Element, path: str) -> str:
    element = parent.find(path)
    return "" if element is None else element.get("val", "")


def _switches(owner: Element) -> dict[str, Any]:
    return {
        setting: element.get("val") not in ("0", "false", "off")
        for setting, path in _SWITCHES.items()
        if (element := owner.find(path)) is not None
    }


def _settings(owner: Element) -> dict[str, Any]:
    """Return the fields of `Look` that a paragraph or a style sets."""
    settings = _switches(owner)
    for setting, (path, *keys) in _LENGTHS.items():
        for element in owner.iterfind(path):
            for key in filter(element.get, keys):
                settings[setting] = columns(element.attrib[key])
    for indent in owner.iterfind("pPr/ind[@hanging]"):
        settings["first_line"] = -columns(indent.attrib["hanging"])
    if alignment := _value(owner, "pPr/jc"):
        settings["alignment"] = alignment
    if level := _value(owner, "pPr/outlineLvl"):
        settings["is_heading"] = level != _BODY_TEXT_LEVEL
    return settings
