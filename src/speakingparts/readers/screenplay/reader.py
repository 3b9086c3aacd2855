"""A screenplay in any format to a Work."""

import re
from itertools import islice

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.text import split_lines
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.screenplay.indentation import SLUG_KEYWORD
from speakingparts.readers.screenplay.parsers import (
    ParserStep,
    label_screenplay,
    marks_its_elements,
)
from speakingparts.readers.screenplay.shapes import written_name
from speakingparts.readers.screenplay.turns import Contents, Script

_CUE = re.compile(r"[^\W\d][\w .'’#/&-]{1,29}")
# In a screenplay about one line in four is a cue; in prose a chapter heading is far rarer.
_LEAST_CUES = 0.08
_LEAST_SLUGS = 3
# Even a film with hardly any talk has a speech in every few thousand characters of action.
_MOST_ACTION_PER_TURN = 1500
# In prose, headings pass for cues, but unlike speakers they do not come back.
_LEAST_TURNS_PER_SPEAKER = 1.5


def fit(document: Document) -> float:
    """A format for scripts is sure. Slug lines come next, and then cues that recur."""
    if marks_its_elements(document):
        return 1
    if len(list(islice(SLUG_KEYWORD.finditer(document.text), _LEAST_SLUGS))) == _LEAST_SLUGS:
        return 0.9
    lines = [line.strip() for line in split_lines(document.text) if line.strip()]
    cues = [line for line in lines if line[:2].isupper() and _is_cue(line)]
    recurring = len(cues) - len(set(map(written_name, cues)))
    has_slug = any(SLUG_KEYWORD.match(line) for line in lines)
    return 0.7 if has_slug or recurring >= _LEAST_CUES * len(lines) else 0


def _is_cue(line: str) -> bool:
    name = line.partition("(")[0].partition(":")[0].strip()
    return name.isupper() and _CUE.fullmatch(name) is not None


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the turns and the characters."""
    script = Script(
        name=document.name,
        labelled=label_screenplay(document, steps.parser),
        source=document.text if document.is_verbatim else None,
    )
    contents, characters = steps.cues(script)
    _check_is_script(document, steps.parser, contents, len(characters))
    turns = document.placed(contents.turns)
    return Work(document.name, Kind.SCREENPLAY, turns=turns, characters=characters)


def _check_is_script(
    document: Document, parser: ParserStep, contents: Contents, speakers: int
) -> None:
    turns, is_marked = len(contents.turns), marks_its_elements(document)
    if not turns and not is_marked and (needs := getattr(parser, "needs", None)):
        raise InputError(document.path, f"No dialogue was found: {needs}", "Use the method `best`")
    has_scenes = any(turn.scene for turn in contents.turns)
    sparse = sum(map(len, contents.action)) > _MOST_ACTION_PER_TURN * turns
    only_headings = not has_scenes and turns < _LEAST_TURNS_PER_SPEAKER * speakers
    if not turns or (not is_marked and (sparse or only_headings)):
        cause = (
            f"It does not read as a screenplay: {turns} speeches under a speaker's name were found"
        )
        remedy = "Check that the file is the script, with its line breaks, or give another --kind"
        raise InputError(document.path, cause, remedy)


SCREENPLAY = Reader(Kind.SCREENPLAY, fit, read)
