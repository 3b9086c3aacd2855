"""What shows that a dialogue is for the stage, the radio or the screen."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice, takewhile

from speakingparts.characters.names.words import words_of
from speakingparts.readers.play.headings import Part, heading_in
from speakingparts.readers.play.lines import lines_of
from speakingparts.readers.play.words import is_personal

_SLUG = re.compile(r"(?:INT|EXT)(?<!\w...)(?:ERIOR)?\b")
_CAMERA_TERM = re.compile(r"CLOSE(?:[ -]?UP| ON| SHOT)|ANGLE ON|CAMERA|LONG SHOT")
_SCREEN_TERM = re.compile(
    rf"{_CAMERA_TERM.pattern}|FADE (?:IN|OUT|TO)\b(?! BLACK)|CUT TO|DISSOLVE|TEASER|COLD OPEN"
    r"|COMMERCIAL BREAK|Commercial Break|(?:OPENING|END) CREDITS|Opening [Cc]redits"
)
_STAGE_TERM = re.compile(
    r"Lights (?:up|down|fade|rise)|LIGHTS (?:UP|DOWN|FADE|RISE)|Blackout\.|BLACKOUT|AT RISE"
    r"|CURTAIN\W*\n|Curtain\W*\n|downstage|upstage|stage (?:left|right)|Exeunt|CHORUS"
    r"|Enter [A-Z]|Exit [A-Z]"
)
_RADIO_CUE = re.compile(
    r"\n[ \t]*+(?:\d{1,4}\.?[ \t]++[A-Z]{2}[A-Z .]{0,20}+[:\t]|S?FX|GRAMS|SOUND:)"
)
_MAY_BE_A_HEADING = re.compile(
    r"\n[^\w\n]{0,80}+_?(?=[A-Z])(?i:(?:the )?(?:first |second |third |list of )?"
    r"(?:act|scene|dramatis|characters|persons|people|cast of))[^\n]{0,80}"
)
# One such word can turn up anywhere.
_LEAST_TERMS = 2
_LEAST_SLUGS = 3
_LEAST_STAGE_TERMS = 3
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
        if heading and (heading.part is not Part.PERSONS or _lists_some(speakers, below)):
            parts.add(heading.part)
    return Divisions(
        acts=Part.ACT in parts, scenes=Part.SCENE in parts, persons=Part.PERSONS in parts
    )


def _lists_some(speakers: Collection[str], text: str) -> bool:
    entries = takewhile(lambda line: line.text[0] != "[", lines_of(text))
    return any(
        not is_personal(entry.text) and any(word in speakers for word in words_of(entry.text))
        for entry in entries
    )


def has_slug_lines(text: str, least: int = _LEAST_SLUGS) -> bool:
    """Tell whether a text has a screenplay's scene headings."""
    return _has_at_least(least, _SLUG, text)


def has_camera_terms(text: str) -> bool:
    """Tell whether it speaks of shots. Radio has fades and cuts too, but none of these."""
    return _has_at_least(_LEAST_TERMS, _CAMERA_TERM, text)


def has_screen_terms(text: str) -> bool:
    """Tell whether it speaks of cuts, the camera or credits."""
    return _has_at_least(_LEAST_TERMS, _SCREEN_TERM, text)


def has_stage_terms(text: str) -> bool:
    """Tell whether it speaks of lights, the curtain or entrances."""
    return _has_at_least(_LEAST_STAGE_TERMS, _STAGE_TERM, text)


def has_radio_cues(text: str) -> bool:
    """Tell whether any cues are numbered, or call for effects."""
    return _has_at_least(_LEAST_TERMS, _RADIO_CUE, text)


def _has_at_least(count: int, pattern: re.Pattern[str], text: str) -> bool:
    return len(list(islice(pattern.finditer(text), count))) == count
