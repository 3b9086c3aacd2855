"""The labels that a script's lines can have, and what a line looks like on its own."""

import re
from enum import Enum, StrEnum, auto
from functools import lru_cache

from speakingparts.files.lines import Line
from speakingparts.language.lexicon import WORDS
from speakingparts.readers.headings import SCENE_NUMBER, SLUG_LINE


class Label(StrEnum):
    """The line labels of the thesis (3.2)."""

    SLUG = "S"
    ACTION = "N"
    CUE = "C"
    DIALOGUE = "D"
    OTHER = "M"


# Loops over every line use these. In Python 3.11, `Label.CUE` takes ten times as long as a name.
SLUG, ACTION, CUE, DIALOGUE, OTHER = Label


Labelled = list[tuple[Line, Label]]


class Shape(Enum):
    """The forms that a line can have."""

    TEXT = auto()
    SLUG = auto()
    TRANSITION = auto()
    FURNITURE = auto()  # page numbers, headers, CONTINUED, remains of a web page
    BRACKET = auto()  # opens a parenthetical
    NAME = auto()  # could be a cue


# For loops over every line, like the labels above.
TEXT, SLUG_SHAPE, TRANSITION, FURNITURE, BRACKET, NAME = Shape

_SLUG = re.compile(rf"{SLUG_LINE.pattern}|[\W_]{{0,60}}{SCENE_NUMBER}?(?:SCENE|Scene)(?: \d|:|$)")
_TIME_OF_DAY = re.compile(
    r"[-–—,.]\s{0,3}\(?(?:DAY|NIGHT|MORNING|EVENING|AFTERNOON|DAWN|DUSK|SUNSET|CONTINUOUS|LATER)\b"
)
_TRANSITION = re.compile(
    r"\W{0,3}(?:[A-Z]{2,12} ){0,2}(?:CUT|DISSOLVE|FADE|WIPE|IRIS(?= (?:IN|OUT|TO|DOWN|UP)\b))S?"
    r"(?: [A-Z]{2,8}){0,3}\W{0,5}$"
    r"|[A-Z ]{2,25} TO ?:$|\W{0,3}(?:THE END|BLACKOUT)\W{0,3}$"
    r"|(?i:(?:cut|dissolve) to|fade (?:in|out)):$"
)
_FURNITURE = re.compile(
    rf"[\W_\d]{{1,120}}$|(?i:p\.|page|pg\.?)? ?{SCENE_NUMBER}{{1,2}}\W{{0,3}}$"
    rf"|{SCENE_NUMBER}?\(?\s?(?:CONTINUED|Continued|OMITTED|OMIT)\b[^a-z]{{0,120}}$"
    r"|(?i:\(\s?(?:more|cont['’]?d|continued)\.?\s?\))$"
    r"|<!--|//-->|</?(?i:html|head|body|pre|script|title|b)\b|if \(window|top\.location"
)
_PAGE_HEADER = re.compile(
    r"(?i:\brev(?:\.|ised|isions?)\b|\bdraft\b).{0,60}\d|\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\)?(?:\s|$)"
    r"|\S\s{6,120}\d{1,3}[A-Z]?\.$"
)
_EXTENSION = re.compile(
    r"\s?[(\[{].*|\s(?:V[./]?\s?O|O[./]?\s?[SC]|CONT['’]?D|CONT|CONTINUED)\b\.?(?:\s.*)?$",
    re.IGNORECASE,
)
_CUE_ONLY = re.compile(r"(?i)\b(?:V[./]?O|O[./]?[SC]|CONT\W{0,3}D|CONT|OFF|VOICE)\b")
_NAME = re.compile(r"(?:\d{1,2}(?:ST|ND|RD|TH|st|nd|rd|th) )?[^\W\d_][\w .,'’#/&\"-]{0,37}")
_MIXED_CASE_PART = re.compile(
    r"\b(?:Ma?c|De|Di|Du|La|Le|Van|Von|d['’]|de |van |von |and |\d+[a-z]{2})"
)
# Most lines are ruled out at once: they have a lower-case word early on, and no digit or bracket.
_PROSE = re.compile(
    r"(?![Ii]nt\b|[Ee]xt\b)(?:[\w'’.,\"-]++ ){0,3}?[a-z]{3}(?<!and|van|von)[^\d(\[<:]*+"
)
# As in "ANN (24) sits up", where a cue's extension would end the line.
_INTRODUCTION = re.compile(r"\([^()]*\),? [a-z]+ [a-z][^()]*$")
_LONGEST_CUE = 70
_MOST_NAME_WORDS = 5


def shape_of(text: str) -> Shape:
    """Classify a line, given without its margins."""
    return TEXT if _PROSE.fullmatch(text) else _shape_of_unusual(text)


@lru_cache(maxsize=8192)
def _shape_of_unusual(text: str) -> Shape:
    if _SLUG.match(text):
        return SLUG_SHAPE
    if _FURNITURE.match(text):
        return TEXT if text.startswith(("..", "…", "?", "--")) and len(text) < 6 else FURNITURE
    if text[0] in "([":
        return BRACKET
    if _TRANSITION.match(text):
        return TRANSITION
    if text.isupper() and _TIME_OF_DAY.search(text.partition("(")[0]):
        return SLUG_SHAPE
    if len(text) < 120 and _PAGE_HEADER.search(text):
        return FURNITURE
    return _name_or_text(text)


def _name_or_text(text: str) -> Shape:
    if len(text.partition("[")[0]) > _LONGEST_CUE or text[-1] in ",?!":
        return TEXT
    if _INTRODUCTION.search(text):
        return TEXT
    name = written_name(text)
    if not _NAME.fullmatch(name) or name.count(" ") >= _MOST_NAME_WORDS:
        return TEXT
    if in_capitals(name):
        return NAME
    return NAME if name.replace(" and ", " ").istitle() and name[-1].isalnum() else TEXT


@lru_cache(maxsize=8192)
def written_name(cue: str) -> str:
    """Return a cue without its extensions, such as (V.O.) and (CONT'D).

    >>> written_name("McCOY  (V.O.) (CONT'D)"), written_name("Ada O.S."), written_name("ADA:")
    ('McCOY', 'Ada', 'ADA')
    """
    return " ".join(_EXTENSION.sub("", cue).split()).strip(" *:^_")


def in_capitals(name: str) -> bool:
    """Tell whether a name is in capitals, allowing for McCOY and de WITT."""
    return name.isupper() or _MIXED_CASE_PART.sub("", name).isupper()


def has_extension(cue: str) -> bool:
    """Tell whether a cue has one of the extensions that only cues have."""
    return _CUE_ONLY.search(cue) is not None


def is_parenthetical(text: str) -> bool:
    """Tell whether a line is one bracket and nothing else."""
    return text[0] == "(" and text[-1] == ")" and "(" not in text[1:]


def directs_camera(text: str) -> bool:
    """Tell whether a heading only changes the view of the same scene."""
    return not WORDS["camera_words"].isdisjoint(text.lower().replace(":", " ").split())


@lru_cache(maxsize=8192)
def is_shot(name: str) -> bool:
    """Tell whether a line in capitals reads like a shot heading and not like a speaker.

    >>> [is_shot(line) for line in ("CLOSE ON ADA", "ADA'S POV", "ADA", "MAN ON SCREEN")]
    [True, True, False, False]
    """
    words = name.lower().rstrip(".").split() or [""]
    if len(words) > 2 and words[-2] in ("on", "in", "at") and words[0] not in WORDS["shot_openers"]:
        return False
    if len(words) == 1 and words[0] in WORDS["shots_that_are_names"]:
        return False
    opens = words[0] in WORDS["shot_openers"]
    return opens or words[-1] in WORDS["shot_closers"] or " - " in name or "--" in name
