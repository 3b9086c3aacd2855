"""Labels from a script's own marks: those of Fountain, of Final Draft, and paragraph styles."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.lines import Line, lines_of
from speakingparts.files.markup import parse_xml
from speakingparts.files.text import fold_space, split_lines
from speakingparts.language.lexicon import WORDS
from speakingparts.readers.headings import DIVISION, INT_OR_EXT, SectionKind, heading_in
from speakingparts.readers.screenplay.headings import (
    level_by_name,
    with_sections,
    without_scene_numbers,
)
from speakingparts.readers.screenplay.shapes import (
    Label,
    Labelled,
    Shape,
    in_capitals,
    is_parenthetical,
    is_shot,
    shape_of,
    written_name,
)

_BONEYARD = re.compile(r"/\*.*?\*/", re.DOTALL)
_BLANK_LINE = r"(?:\r\n|\n|\r(?!\n))(?!  [\r\n])[^\S\r\n]*+[\r\n]"
_NOTE = re.compile(rf"\[\[(?:(?!\[\[|\]\]|{_BLANK_LINE}).)*+\]\]", re.DOTALL)
_TITLE_KEY = re.compile(
    r"(?i:title|credit|authors?|source|draft date|date|contact|copyright|notes|revision|format):"
)
_FOUNTAIN_SLUG = re.compile(r"\.[^\W_]|[*_]{0,3}(?i:(?:INT|EXT|EST|INT\.?/EXT|EXT\.?/INT|I/E)[. ])")
_SECTION = re.compile(r"#+")
# Within a speech, "#1 fan" and "!!!" are still speech.
_ENDS_SPEECH = re.compile(r"#{1,6} |===|![^\W\d]")
_DEEPEST_SECTION = 6
# In words. A longer line of capitals above another line is emphatic action.
_LONGEST_NAME = 6


def label_fountain(text: str) -> Labelled:
    """Label each line. Notes and the boneyard are not part of the script."""
    labelled: Labelled = []
    levels = {}
    in_list_of_persons = False
    for block in _blocks(text):
        if not labelled and _TITLE_KEY.match(block[0].text):
            labelled += [(line, Label.OTHER) for line in block]
            continue
        for line, label in _label_block(block):
            if label is Label.OTHER and (section := _section(line.text)):
                levels[len(labelled)], title = section
                line, in_list_of_persons = line._replace(text=title or "#"), _lists_persons(title)
            elif label is Label.SLUG:
                in_list_of_persons = False
            elif in_list_of_persons:
                label = Label.ACTION
            labelled.append((line, label))
    return with_sections(labelled, levels)


def _lists_persons(title: str) -> bool:
    heading = heading_in(Line(0, 0, 0, title, after_blank=True))
    return heading is not None and heading.part is SectionKind.PERSONS


def _visible(text: str) -> str:
    """Blank out the boneyard and the notes. An opening mark that nothing closes is text."""

    def blank(hidden: re.Match[str]) -> str:
        return re.sub(r"[^\r\n]", " ", hidden[0])

    closed = text.rfind("*/") + 2
    return _NOTE.sub(blank, _BONEYARD.sub(blank, text[:closed]) + text[closed:])


def _blocks(text: str) -> Iterator[list[Line]]:
    """Yield the lines between blank lines. A hidden line is not blank, nor is one of two spaces."""
    blank = {n: line for n, line in enumerate(split_lines(text), start=1) if not line.strip()}
    kept_open = {number for number, line in blank.items() if line.rstrip("\r") == "  "}
    if 2 * len(kept_open) > len(blank):  # an editor has left them, and they mean nothing
        kept_open = set()
    ends = blank.keys() - kept_open
    block: list[Line] = []
    for line in lines_of(_visible(text)):
        if block and not ends.isdisjoint(range(block[-1].number, line.number)):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _label_block(lines: list[Line]) -> Iterator[tuple[Line, Label]]:
    """A cue opens its block, or stands straight under a heading, a synopsis or a transition."""
    may_be_cue, in_speech = True, False
    for line in lines:
        text, is_last = line.text, line is lines[-1]
        if in_speech and not _ENDS_SPEECH.match(text):
            if spoken := _without_mark(line, "~"):
                yield spoken, Label.OTHER if is_parenthetical(spoken.text) else Label.DIALOGUE
            continue
        in_speech = False
        if may_be_cue and _FOUNTAIN_SLUG.match(text):
            yield _without_mark(line, ".") or line, Label.SLUG
        elif text[0] in "#=" or (may_be_cue and (_section(text) or _is_transition(text, is_last))):
            may_be_cue = True
            yield line, Label.OTHER
        elif may_be_cue and not is_last and _is_cue(text) and (cue := _without_mark(line, "@")):
            in_speech = True
            yield cue, Label.CUE
        else:
            may_be_cue = False
            yield line, Label.ACTION


def _without_mark(line: Line, mark: str) -> Line | None:
    """Return a line without the mark that forces its element, unless nothing is left."""
    text = line.text.removeprefix(mark).lstrip()
    return line._replace(text=text, start=line.end - len(text)) if text else None


def _section(text: str) -> tuple[int, str] | None:
    """Return a section's level and title. Plays also centre "ACT ONE", or just write it."""
    if marks := _SECTION.match(text):
        return min(marks.end(), _DEEPEST_SECTION), text.strip("#*_ \t")
    title = text.strip("><*_.: ")
    if DIVISION.fullmatch(title) and (title.isupper() or text[0] == ">"):
        return level_by_name(title), title
    return None


def _is_transition(text: str, is_last: bool) -> bool:
    if text[0] == ">":
        return text[-1] != "<"
    if text[0] in "!@" or not text.isupper():
        return False
    return text.endswith("TO:") or (not is_last and shape_of(text) is Shape.TRANSITION)


def _is_cue(text: str) -> bool:
    if text[0] == "@":
        return True
    name = text.partition("(")[0].strip()
    is_caption = ":" in name and is_shot(name.partition(":")[0])
    return (
        name.isupper()
        and len(name.split()) <= _LONGEST_NAME
        and name[0] not in "!>~"
        and name[-1] != "!"
        and not is_caption
    )


_LABEL_OF_TYPE = {
    "Scene Heading": Label.SLUG,
    "Action": Label.ACTION,
    "General": Label.ACTION,
    "Shot": Label.ACTION,
    "Character": Label.CUE,
    "Dialogue": Label.DIALOGUE,
    "Lyrics": Label.DIALOGUE,
}


def label_final_draft(document: Document) -> Labelled:
    """Make each paragraph a line. Its number is its place among the paragraphs."""
    content = parse_xml(document.path, document.text, paragraphs=["Paragraph"]).find("Content")
    if content is None:
        raise InputError(document.path, "It has no script content", "Save it again as .fdx")
    labelled, awaits_speech = [], False
    for number, paragraph in enumerate(_paragraphs(content), start=1):
        if text := fold_space("".join(run.text or "" for run in paragraph.findall("Text"))):
            element = paragraph.get("Type", "Action")
            label = _LABEL_OF_TYPE.get(element, Label.OTHER)
            # A template may have types of its own, such as Singing. Under a cue, they are speech.
            if awaits_speech and label is Label.OTHER and element != "Parenthetical":
                label = Label.DIALOGUE
            awaits_speech = label is Label.CUE or (awaits_speech and label is Label.OTHER)
            labelled.append((Line(number, 0, 0, text), label))
    return labelled


def _paragraphs(content: Element) -> Iterator[Element]:
    """Yield the script's paragraphs, those of dual dialogue too, but not those of notes."""
    for paragraph in content.findall("Paragraph"):
        yield from paragraph.findall("DualDialogue/Paragraph") or [paragraph]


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
    lines = [_without_mark(line, "# ") or line for line in lines_of(document.text)]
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
