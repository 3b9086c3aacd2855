"""A word processor's paragraphs and their styles, to plain text that keeps the layout."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.limits import MOST_PARAGRAPHS, check_count
from speakingparts.files.source import Extracted
from speakingparts.files.speech_tables import as_speeches, could_be_name
from speakingparts.files.text import ITALICS, fold_space, without_soft_breaks

# A column is a tenth of an inch, as on a typewriter.
TWIPS_PER_COLUMN = 144
_COLUMNS_PER_UNIT = {"in": 10, "cm": 10 / 2.54, "mm": 1 / 2.54, "pt": 10 / 72, "pc": 10 / 6}
_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,20})([a-z]{0,2})")
_HEADING_STYLE = re.compile(r"(?i)heading")
# Real chains have a handful. This also ends a circle of styles.
_MOST_ANCESTORS = 20
_PAGE_WIDTH = 60
_CONTENTS_STYLE = re.compile(r"(?i)(?:toc|contents) ?\d")
_JOINT_IN_ITALICS = re.compile(rf"(?<=[^{ITALICS}]){ITALICS}( ?){ITALICS}")
_IN_ITALICS = re.compile(rf"{ITALICS}(\s*+)([^{ITALICS}]*[^{ITALICS}\s])(\s*){ITALICS}")
_SENTENCE_END = re.compile(r"[.!?…—–*-][\"'”’»」]{0,2}$")
# Where fewer paragraphs than this stand apart from the one above, the gaps are breaks of scene.
_LEAST_GAPS = 0.1
# Where this many paragraphs break off without a full stop, they are cues or wrapped lines.
_LEAST_UNFINISHED = 0.3
# A heading style that is on this many paragraphs, and keeps saying the same, is used for cues.
_MOST_HEADINGS = 0.2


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


@dataclass(frozen=True, slots=True)
class StyledParagraph:
    """A paragraph, with a line feed for each line break within it.

    Its `text` may have `ITALICS`. Typesetting takes them out, and keeps them in `emphasised`.
    """

    text: str
    look: Look = field(default_factory=Look)
    emphasised: str = ""


Cell = list[StyledParagraph]
Row = list[Cell]


def typeset(path: Path, paragraphs: Iterable[StyledParagraph]) -> Extracted:
    """Give each paragraph a line, indented as on the page, with headings as in Markdown.

    A blank line parts paragraphs, unless the writer kept some together, as a cue and its speech.
    """
    given = list(islice(paragraphs, MOST_PARAGRAPHS + 1))
    count = sum(paragraph.text.count("\n") + 1 for paragraph in given)
    check_count(path, count, MOST_PARAGRAPHS, "paragraphs")
    filled, after_empty = _without_empty(given)
    if not filled:
        raise InputError(path, "It has no text", "If its pages are pictures, run OCR on them")
    cue_styles = _heading_styles_of_cues(filled)
    lines: list[str] = []
    emphasised: list[str] = []
    styles: dict[int, str] = {}
    for paragraph, has_gap in zip(filled, [False, *_gaps(filled, after_empty)], strict=True):
        look = paragraph.look
        own = marked = [f"# {fold_space(paragraph.text)}"]
        if not look.is_heading or look.style in cue_styles:
            own = _lines(paragraph)
            marked = _with_italics(own, paragraph.emphasised)
        lines += [""] * has_gap + own
        emphasised += [""] * has_gap + marked
        if look.style:
            numbered = enumerate(own, start=len(lines) - len(own) + 1)
            styles |= {number: look.style for number, line in numbered if line}
    text, with_italics = ("\n".join(some) + "\n" for some in (lines, emphasised))
    return Extracted(text, styles=styles, emphasised=with_italics if with_italics != text else "")


def _with_italics(lines: list[str], emphasised: str) -> list[str]:
    """Return a paragraph's lines, indented as they are, with `_italics_` marked."""
    if ITALICS not in emphasised:
        return lines
    joined = _JOINT_IN_ITALICS.sub(r"\1", emphasised)
    marked = _IN_ITALICS.sub(r"\1_\2_\3", joined).replace(ITALICS, "").strip("\n").split("\n")
    if len(marked) != len(lines):
        return lines
    margins = (line[: len(line) - len(line.lstrip())] for line in lines)
    return [margin + line.strip() for margin, line in zip(margins, marked, strict=True)]


def _without_empty(
    paragraphs: Iterable[StyledParagraph],
) -> tuple[list[StyledParagraph], list[bool]]:
    """Return the paragraphs with text, and for each but the first whether one above had none."""
    filled, after_empty, was_empty = [], [], False
    for paragraph in paragraphs:
        emphasised = without_soft_breaks(paragraph.text)
        text = emphasised.replace(ITALICS, "")
        if text.strip() and not _CONTENTS_STYLE.match(paragraph.look.style):
            filled.append(StyledParagraph(text.rstrip().lstrip("\n"), paragraph.look, emphasised))
            after_empty.append(was_empty or text.startswith("\n"))
        was_empty = not text.rpartition("\n")[2].strip()
    return filled, after_empty[1:]


def _gaps(paragraphs: Sequence[StyledParagraph], after_empty: Sequence[bool]) -> list[bool]:
    """Tell for each paragraph but the first whether a blank line goes above it."""
    pairs = list(pairwise(paragraphs))
    by_hand = [
        is_after_empty or above.look.is_heading != below.look.is_heading
        for (above, below), is_after_empty in zip(pairs, after_empty, strict=True)
    ]
    by_spacing = [
        has_gap or above.look.space_after > 0 or below.look.space_before > 0
        for (above, below), has_gap in zip(pairs, by_hand, strict=True)
    ]
    if _keep_lines_together(paragraphs, by_spacing):
        return by_spacing
    if _keep_lines_together(paragraphs, after_empty):
        return by_hand
    return [not _is_within_speech(above, below) for above, below in pairs]


def _keep_lines_together(paragraphs: Sequence[StyledParagraph], gaps: Sequence[bool]) -> bool:
    """Tell whether the gaps mark the real paragraphs, and what lies between them is lines."""
    close = [above.text for above, has_gap in zip(paragraphs, gaps, strict=False) if not has_gap]
    unfinished = sum(not _SENTENCE_END.search(text[-3:]) for text in close)
    has_both = min(sum(gaps), len(close)) >= _LEAST_GAPS * len(gaps)
    return has_both and unfinished >= _LEAST_UNFINISHED * len(close)


def _is_within_speech(above: StyledParagraph, below: StyledParagraph) -> bool:
    """Under a cue or a parenthetical, a speech steps back towards the margin, but not to it."""
    if above.look.is_heading or below.look.is_heading:
        return False
    leads_on = above.text.partition("(")[0].isupper() or above.text.endswith(")")
    is_aside = below.text.lstrip().startswith("(")
    start_above, start_below = _start(above), _start(below)
    return (leads_on and start_above > start_below > 0) or (
        is_aside and start_below > start_above > 0
    )


def _heading_styles_of_cues(paragraphs: Sequence[StyledParagraph]) -> set[str]:
    texts = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.look.is_heading:
            texts[paragraph.look.style].append(paragraph.text)
    return {
        style
        for style, said in texts.items()
        if len(said) >= _MOST_HEADINGS * len(paragraphs) and len(said) >= 2 * len(set(said))
    }


def _start(paragraph: StyledParagraph) -> int:
    """Return the column of a paragraph's first letter."""
    first = _lines(paragraph)[0].expandtabs()
    return len(first) - len(first.lstrip())


def _lines(paragraph: StyledParagraph) -> list[str]:
    look = paragraph.look
    lines: list[str] = []
    for line in paragraph.text.split("\n"):
        if look.alignment == "center":
            indent = (_PAGE_WIDTH - len(line)) / 2
        elif look.alignment in ("right", "end"):
            indent = _PAGE_WIDTH - len(line)
        else:
            indent = look.left if lines else look.left + look.first_line
        lines.append((" " * min(round(indent), _PAGE_WIDTH) + line).rstrip())
    return lines


def table_paragraphs(rows: Sequence[Row]) -> Iterator[StyledParagraph]:
    """Yield a paragraph for each row that is a speech. Others give their cells one after another.

    So does dual dialogue, in which each cell has both a cue and its speech.
    """
    cells = [[[part.text for part in cell if part.text.strip()] for cell in row] for row in rows]
    speeches = as_speeches([[fold_space(" ".join(cell)) for cell in row] for row in cells])
    for row, texts, speech in zip(rows, cells, speeches, strict=True):
        if speech is None or all(len(cell) > 1 and could_be_name(cell[0]) for cell in texts):
            yield from (part for cell in row for part in cell if part.text.strip())
        elif speech:
            yield StyledParagraph(speech)
