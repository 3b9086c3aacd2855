"""A quick look for acts, scenes and a list of persons, without reading the play."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

from speakingparts.language.words import words_of
from speakingparts.readers.play.headings import SectionKind, heading_in
from speakingparts.readers.play.lines import lines_of
from speakingparts.readers.play.words import is_personal

_MAY_BE_A_HEADING = re.compile(
    r"\n[^\w\n]{0,80}+_?(?=[A-Z])(?i:(?:the )?(?:first |second |third |list of )?"
    r"(?:act|scene|dramatis|characters|persons|people|cast of))[^\n]{0,80}"
)
_START_OF_A_LIST = 800


@dataclass(frozen=True)
class Divisions:
    """Which of a play's headings a text has."""

    acts: bool
    scenes: bool
    persons: bool


def divisions_of(text: str, speakers: Collection[str]) -> Divisions:
    """Look for headings. A list of persons has to have some of the words in `speakers`."""
    text = "\n" + (text if "\n" in text else text.replace("\r", "\n"))
    parts = set()
    for match in _MAY_BE_A_HEADING.finditer(text):
        heading = heading_in(next(lines_of(match[0][1:])))
        below = text[match.end() : match.end() + _START_OF_A_LIST]
        if heading and (heading.part is not SectionKind.PERSONS or _lists_some(speakers, below)):
            parts.add(heading.part)
    return Divisions(
        acts=SectionKind.ACT in parts,
        scenes=SectionKind.SCENE in parts,
        persons=SectionKind.PERSONS in parts,
    )


def _lists_some(speakers: Collection[str], text: str) -> bool:
    entries = takewhile(lambda line: line.text[0] != "[", lines_of(text))
    return any(
        not is_personal(entry.text) and any(word in speakers for word in words_of(entry.text))
        for entry in entries
    )
