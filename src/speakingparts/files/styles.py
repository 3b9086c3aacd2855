"""How a word processor sets a paragraph, and how its styles inherit that from each other."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

# A column is a tenth of an inch, as on a typewriter.
TWIPS_PER_COLUMN = 144
# Unicode keeps this code for a program's own use, so that no text has it.
ITALICS = "\ufdd0"
_COLUMNS_PER_UNIT = {"in": 10, "cm": 10 / 2.54, "mm": 1 / 2.54, "pt": 10 / 72, "pc": 10 / 6}
_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,20})([a-z]{0,2})")
_HEADING_STYLE = re.compile(r"(?i)heading")
# Real chains have a handful. This also ends a circle of styles.
_MOST_ANCESTORS = 20


@dataclass(frozen=True, slots=True)
class Look:
    """The settings of a paragraph or of a run of text. Lengths are in columns.

    Attributes:
        style: The name of the style, as its user sees it.
        left: The indent of the whole paragraph.
        first_line: How much further in its first line starts.
        alignment: "center", "right" or "end". Anything else is flush left.
        space_before: The room above it.
        space_after: The room below it.
        is_heading: Whether it is in the document's outline.
        caps: Whether it shows in capitals, however it was typed.
        italic: Whether it is in italics, as directions often are.
        hidden: Whether it does not show at all.
    """

    style: str = ""
    left: float = 0
    first_line: float = 0
    alignment: str = ""
    space_before: float = 0
    space_after: float = 0
    is_heading: bool = False
    caps: bool = False
    italic: bool = False
    hidden: bool = False

    def shown(self, text: str) -> str:
        """Return text as it appears on the page, between two `ITALICS` if it is in those."""
        if self.hidden:
            return ""
        text = text.upper() if self.caps else text
        return f"{ITALICS}{text}{ITALICS}" if self.italic and text.strip() else text


@dataclass(frozen=True)
class Style:
    """The fields of `Look` that a style sets, and the id of the style that gives it the others."""

    parent: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)


def styled(look: Look, style_id: str, styles: Mapping[str, Style]) -> Look:
    """Apply a style, with all that it inherits."""
    settings: dict[str, Any] = {}
    for _ in range(_MOST_ANCESTORS):
        if not style_id or style_id not in styles:
            break
        settings = {**styles[style_id].settings, **settings}
        style_id = styles[style_id].parent
    return replace(look, **settings) if settings else look


def named(name: str) -> dict[str, Any]:
    """Return the settings that a paragraph style has by its name alone."""
    if _HEADING_STYLE.match(name):
        return {"style": name, "is_heading": True}
    return {"style": name}


def columns(length: str) -> float:
    """Convert a length. A bare number is in twips, and what is no length is 0.

    >>> columns("1.5in"), columns("1440"), columns("auto")
    (15.0, 10.0, 0)
    """
    match = _LENGTH.fullmatch(length)
    if not match:
        return 0
    if not match[2]:
        return float(match[1]) / TWIPS_PER_COLUMN
    return float(match[1]) * _COLUMNS_PER_UNIT.get(match[2], 0)
