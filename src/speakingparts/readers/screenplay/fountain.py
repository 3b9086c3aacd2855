"""Labels from the marks of Fountain, the plain-text screenplay format."""

import re
from collections.abc import Iterator

from speakingparts.files.lines import Line, lines_of
from speakingparts.files.text import split_lines
from speakingparts.readers.headings import DIVISION
from speakingparts.readers.screenplay.headings import level_by_name, with_sections
from speakingparts.readers.screenplay.lines import Label, Labelled
from speakingparts.readers.screenplay.shapes import Shape, is_parenthetical, is_shot, shape_of

_BONEYARD = re.compile(r"/\*.*?\*/", re.DOTALL)
_BLANK_LINE = r"(?:\r\n|\n|\r(?!\n))(?!  [\r\n])[^\S\r\n]*+[\r\n]"
_NOTE = re.compile(rf"\[\[(?:(?!\[\[|\]\]|{_BLANK_LINE}).)*+\]\]", re.DOTALL)
_TITLE_KEY = re.compile(
    r"(?i:title|credit|authors?|source|draft date|date|contact|copyright|notes|revision|format):"
)
_SLUG = re.compile(r"\.[^\W_]|[*_]{0,3}(?i:(?:INT|EXT|EST|INT\.?/EXT|EXT\.?/INT|I/E)[. ])")
_SECTION = re.compile(r"#+")
# Within a speech, "#1 fan" and "!!!" are still speech.
_ENDS_SPEECH = re.compile(r"#{1,6} |===|![^\W\d]")
_LIST_OF_PERSONS = re.compile(
    r"(?i)(?:the )?(?:cast|cast of characters|characters|dramatis person(?:ae|æ)|persons)\W{0,2}"
)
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
    return _LIST_OF_PERSONS.fullmatch(title) is not None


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
        if may_be_cue and _SLUG.match(text):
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
