"""Labels from the marks of Fountain, the plain-text screenplay format."""

import re
from itertools import groupby

from speakingparts.readers.screenplay.lines import Label, Labelled, Line, lines_of

_HIDDEN = re.compile(r"/\*.*?(?:\*/|\Z)|\[\[(?:(?!\[\[|\]\]).)*+\]\]", re.DOTALL)
_TITLE_KEY = re.compile(
    r"(?i:title|credit|authors?|source|draft date|date|contact|copyright|notes):"
)
_SLUG = re.compile(r"\.[^\W_]|(?i:(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ])")
# In words. A longer line of capitals above another line is emphatic action.
_LONGEST_NAME = 6


def label_fountain(text: str) -> Labelled:
    """Label each line. Notes and the boneyard are not part of the script."""
    visible = _HIDDEN.sub(lambda match: re.sub(r"[^\r\n]", " ", match[0]), text)
    # A line of two spaces keeps a speech open, and a hidden line does not end one either.
    filled = {line.number for line in lines_of(re.sub(r"(?m)^  (?=\r?$)", "..", text))}
    block_of, block = {}, 0
    for number in sorted(filled):
        block += number - 1 not in filled
        block_of[number] = block

    labelled: Labelled = []
    for _, lines in groupby(lines_of(visible), key=lambda line: block_of[line.number]):
        block_lines = list(lines)
        is_title_page = not labelled and _TITLE_KEY.match(block_lines[0].text)
        labelled += (
            [(line, Label.OTHER) for line in block_lines]
            if is_title_page
            else _label_block(block_lines)
        )
    return labelled


def _label_block(lines: list[Line]) -> Labelled:
    first = lines[0].text
    if _SLUG.match(first):
        return [(lines[0], Label.SLUG), *(_label_block(lines[1:]) if lines[1:] else [])]
    name = first.partition("(")[0]
    if len(lines) > 1 and (
        first[0] == "@"
        or (name.isupper() and len(name.split()) <= _LONGEST_NAME and first[0] not in "!>#=~")
    ):
        cue = (
            lines[0]._replace(text=first[1:], start=lines[0].start + 1)
            if first[0] == "@"
            else lines[0]
        )
        return [(cue, Label.CUE), *((line, _in_speech(line.text)) for line in lines[1:])]
    return [(line, _outside_speech(line.text, alone=len(lines) == 1)) for line in lines]


def _in_speech(text: str) -> Label:
    return (
        Label.OTHER
        if text[0] == "(" and text[-1] == ")" and "(" not in text[1:]
        else Label.DIALOGUE
    )


def _outside_speech(text: str, alone: bool) -> Label:
    is_transition = (text[0] == ">" and text[-1] != "<") or (
        alone and text.isupper() and text.endswith("TO:")
    )
    return Label.OTHER if text[0] in "#=" or (is_transition and text[0] != "!") else Label.ACTION
