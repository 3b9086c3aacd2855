"""Labels from the paragraph styles of a word processor or a screenwriting program."""

import re
from functools import lru_cache
from itertools import pairwise

from speakingparts.files.documents import Document
from speakingparts.files.lines import Line, lines_of
from speakingparts.language.lexicon import WORDS
from speakingparts.readers.headings import DIVISION, INT_OR_EXT
from speakingparts.readers.screenplay.headings import (
    level_by_name,
    with_sections,
    without_scene_numbers,
)
from speakingparts.readers.screenplay.lines import Label, Labelled
from speakingparts.readers.screenplay.shapes import in_capitals, is_parenthetical, written_name

_LABELS = {
    "slug": Label.SLUG,
    "act": Label.OTHER,
    "action": Label.ACTION,
    "cue": Label.CUE,
    "dialogue": Label.DIALOGUE,
    "parenthetical": Label.OTHER,
    "other": Label.OTHER,
}
_ELEMENTS = {name: element for element in _LABELS for name in WORDS[f"{element}_styles"]}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A novel that quotes a page of script has fewer of its lines in a script's styles.
_LEAST_STYLED = 0.3
_LONGEST_DIVISION = 80


@lru_cache(maxsize=256)
def element_of(style: str) -> str | None:
    """Return the element of a script that a style is named for.

    >>> [element_of(style) for style in ("Slug Line", "SP_CharacterName2", "Normal")]
    ['slug', 'cue', None]
    """
    words = (word.lower() for word in _WORD.findall(style))
    return _ELEMENTS.get("".join(word for word in words if word not in WORDS["style_fillers"]))


def has_script_styles(document: Document) -> bool:
    """Tell whether styles mark the cues and their speeches, through much of the text."""
    elements = [element for style in document.styles.values() if (element := element_of(style))]
    spoken = [element for element in elements if element != "parenthetical"]
    if ("cue", "dialogue") not in pairwise(spoken):
        return False
    filled = sum(bool(line) for line in document.text.split("\n"))
    return len(elements) >= _LEAST_STYLED * filled


def label_by_styles(document: Document) -> Labelled:
    """Label each line by its style. A line in no style of a script goes by its place and form."""
    lines = [_without_heading_mark(line) for line in lines_of(document.text)]
    elements = [element_of(document.styles.get(line.number, "")) for line in lines]
    speakers = {
        written_name(line.text).upper()
        for line, element in zip(lines, elements, strict=True)
        if element == "cue"
    }
    labelled: Labelled = []
    levels = {}
    awaits_speech = False
    for index, (line, element) in enumerate(zip(lines, elements, strict=True)):
        is_above_speech = elements[index + 1 : index + 2] in (["dialogue"], ["parenthetical"])
        element = element or _unstyled(line.text, speakers, awaits_speech, is_above_speech)
        if element == "dialogue" and is_parenthetical(line.text):
            element = "parenthetical"
        if element == "parenthetical" and not line.text.startswith("("):
            line = line._replace(text=f"({line.text})")  # some programs only draw the brackets
        if element == "act" or (element == "slug" and DIVISION.match(line.text)):
            levels[index], element = level_by_name(line.text), "act"
        awaits_speech = element in ("cue", "parenthetical") and (awaits_speech or element == "cue")
        labelled.append((line, _LABELS[element]))
    return with_sections(labelled, levels)


def _without_heading_mark(line: Line) -> Line:
    text = line.text.removeprefix("# ")
    return line._replace(text=text, start=line.end - len(text))


def _unstyled(text: str, speakers: set[str], awaits_speech: bool, is_above_speech: bool) -> str:
    if awaits_speech:
        return "dialogue"
    if INT_OR_EXT.match(without_scene_numbers(text)):
        return "slug"
    if DIVISION.match(text) and len(text) <= _LONGEST_DIVISION:
        return "act"
    name = written_name(text)
    if name and in_capitals(name) and (name.upper() in speakers or is_above_speech):
        return "cue"
    return "parenthetical" if is_above_speech and is_parenthetical(text) else "action"
