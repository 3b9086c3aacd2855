"""A screenplay in any format to a Work."""

import re
from collections import Counter
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document, Format, read_document
from speakingparts.files.text import fold_space
from speakingparts.characters.names.words import is_named
from speakingparts.model import Character, Kind, Method, Work
from speakingparts.readers.screenplay import neighbours
from speakingparts.readers.screenplay import indentation
from speakingparts.readers.screenplay.characters import describe_characters
from speakingparts.readers.screenplay.final_draft import label_final_draft
from speakingparts.readers.screenplay.fountain import label_fountain
from speakingparts.readers.screenplay.lines import Label, Labelled, lines_of
from speakingparts.readers.screenplay.repair import repaired_lines
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.readers.screenplay.shapes import written_name
from speakingparts.readers.screenplay.turns import Contents, gather
from speakingparts.characters.cue_variants import main_cues

_DESCRIPTOR = re.compile(r"[(\[].*|\s(?:V\.?O|O\.?[SC]|CONT['’]?D)\b.*", re.IGNORECASE)
# Even a film with hardly any talk has a speech in every few thousand characters of action.
_MOST_ACTION_PER_TURN = 1500
# In prose, headings pass for cues, but unlike speakers they do not come back.
_LEAST_TURNS_PER_SPEAKER = 1.5


def read_screenplay(path: Path, method: Method, settings: ScreenplaySettings) -> Work:
    """Read a screenplay's file."""
    return parse_screenplay(read_document(path), method, settings)


def label_screenplay(document: Document, method: Method, settings: ScreenplaySettings) -> Labelled:
    """Label the lines. Where a format marks its elements, both methods trust the marks."""
    if document.format is Format.FINAL_DRAFT:
        return label_final_draft(document)
    if document.format is Format.FOUNTAIN:
        return label_fountain(document.text)
    if method is Method.PUBLISHED:
        lines = lines_of(document.text)
        return list(zip(lines, indentation.label_lines(lines, settings), strict=True))
    lines = repaired_lines(document.text)
    return list(zip(lines, neighbours.label_lines(lines), strict=True))


def label_whole_lines(
    document: Document, method: Method, settings: ScreenplaySettings
) -> list[tuple[int, Label, str]]:
    """Return each line's number, label and text. One with several parts gets its last's label."""
    labelled = label_screenplay(document, method, settings)
    label_of = {line.number: label for line, label in labelled}
    lines = (
        [line for line, _ in labelled]
        if document.format is Format.FINAL_DRAFT
        else lines_of(document.text)
    )
    return [(line.number, label_of.get(line.number, Label.OTHER), line.text) for line in lines]


def parse_screenplay(document: Document, method: Method, settings: ScreenplaySettings) -> Work:
    """Find the turns and the characters."""
    name, source = document.name, document.text if document.is_verbatim else None
    labelled = label_screenplay(document, method, settings)
    cues = [line.text for line, label in labelled if label is Label.CUE]
    if method is Method.PUBLISHED:
        contents = gather(name, labelled, {cue: _without_descriptors(cue) for cue in cues}, source)
        speakers = Counter(turn.speaker for turn in contents.turns).most_common()
        characters = tuple(Character(speaker, named=is_named(speaker)) for speaker, _ in speakers)
    else:
        written = {cue: written_name(cue).upper().rstrip(".") for cue in cues}
        main_cue = main_cues([written[cue] for cue in cues if written[cue]])
        contents = gather(
            name, labelled, {cue: main_cue.get(written[cue], "") for cue in cues}, source
        )
        characters = describe_characters(contents, main_cue)
    _check_is_script(document, method, contents, len(characters))
    return Work(name, Kind.SCREENPLAY, method, document.placed(contents.turns), characters)


def _without_descriptors(cue: str) -> str:
    """Line 3 of Algorithm 3.1."""
    return fold_space(_DESCRIPTOR.sub("", cue)).strip(" *:^").upper()


def _check_is_script(document: Document, method: Method, contents: Contents, speakers: int) -> None:
    turns = len(contents.turns)
    is_marked = document.format in (Format.FOUNTAIN, Format.FINAL_DRAFT)
    if not turns and method is Method.PUBLISHED and not is_marked:
        cause = "No dialogue was found: the published parser needs indented dialogue and cues"
        raise InputError(document.path, cause, "Use the method `best`")
    has_scenes = any(turn.scene for turn in contents.turns)
    sparse = sum(map(len, contents.action)) > _MOST_ACTION_PER_TURN * turns
    only_headings = not has_scenes and turns < _LEAST_TURNS_PER_SPEAKER * speakers
    if not turns or (not is_marked and (sparse or only_headings)):
        cause = (
            f"It does not read as a screenplay: {turns} speeches under a speaker's name were found"
        )
        remedy = "Check that the file is the script, with its line breaks, or give another --kind"
        raise InputError(document.path, cause, remedy)
