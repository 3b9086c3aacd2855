"""The shapes that a cue can have. `cue_styles` decides which of these lines are cues."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from speakingparts.files.text import fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.readers.play.words import any_of, name_words


class Face(Enum):
    """How the name is set."""

    CAPITALS = auto()
    MIXED = auto()
    MARKED = auto()  # italic, bold or small capitals


class Ending(Enum):
    """What parts the name from the speech."""

    STOP = auto()
    COLON = auto()
    DASH = auto()
    GAP = auto()  # a tab or several spaces
    SPACE = auto()
    LINE_END = auto()
    ASIDE = auto()  # a direction, and nothing else


Style = tuple[Face, Ending]


@dataclass(frozen=True, slots=True)
class Cue:
    """What may be a cue.

    Attributes:
        number: What stands before the name: the 1 of "1 Cit.", or a radio script's count.
        name: As written.
        face: How the name is set.
        ending: What follows it.
        length: Where in its line the speech, or an aside before it, starts.
        stands_alone: Whether the speech starts on a later line.
    """

    number: str
    name: str
    face: Face
    ending: Ending
    length: int
    stands_alone: bool

    @property
    def style(self) -> Style:
        return self.face, self.ending

    @property
    def words(self) -> tuple[str, ...]:
        return name_words(self.name)

    @property
    def is_effect(self) -> bool:
        """Whether it calls for a sound or for music."""
        return self.name.split()[0].lower() in WORDS["effects"]


_UPPER = "A-ZÀ-ÖØ-ÞĆČŁŒŚŠŽ"
_MARK = r"[_*=+~]{1,2}"
_NUMBER = r"(?:(?P<number>\d{1,4}(?:(?i:st|nd|rd|th|d))?)[.)]?\s+)?"
_LINK = any_of(WORDS["links_in_cues"])
_NOT_A_NAME = rf"(?!{any_of(WORDS['not_names_in_plays'] - {'q'})}\b(?!['’]))"
_TITLE = rf"(?:(?=[A-Z])(?:{any_of(WORDS['shortened_titles'])}|[A-Z])\. ?{_NOT_A_NAME})"
_CAPITALS = rf"(?:Ma?c|D[ei']|L[ae])?[{_UPPER}][{_UPPER}'’]*+(?:[-/][{_UPPER}]++)*+(?![^\W\d_])"
_MIXED = rf"[{_UPPER}][^\W\d_]*+(?:['’-][^\W\d_]++)*+"
_COUNTED = r"(?: ?#?\d{1,2}\b)?"
# As in "Dro. E.", one of two Dromios. I, O, A and M more often open the speech.
_INITIAL = r"(?:\. [B-HJ-LNP-Z](?=\. ))?"


def _name(word: str, joint: str) -> str:
    part = rf"{_TITLE}{{0,2}}{word}"
    more = rf"{joint}(?:_?(?:{_LINK}|&)_? ){{0,2}}{part}"
    return rf"(?P<name>{part}(?:{more}){{0,5}}{_COUNTED}{_INITIAL})"


_ASIDE = r",?\s?[_*]?[(\[]|, _[^_]{1,60}(?:\._|_[.:])(?:$|\s+[A-Z][^A-Z])"
_ENDINGS = {
    Ending.STOP: r"\.(?:--|—|(?=$|[\s(\[_]))",
    Ending.COLON: r" ?:(?:--|—)?(?!\d|//)",
    Ending.LINE_END: "$",
    Ending.ASIDE: rf"(?={_ASIDE})",
    Ending.GAP: r"\t|  ",
    Ending.DASH: r" ?(?:--|—|–)(?=\s?\w)| - ",
}
_ENDING = "|".join(f"(?P<{ending.name}>{pattern})" for ending, pattern in _ENDINGS.items())
_WORD_IN_CAPITALS = rf"[{_UPPER}][{_UPPER}'’-]++"
_IN_ITALICS = rf"{_MIXED}(?:\.? (?:{_LINK} (?:the )?[^\W\d_]++|{_MIXED})){{0,4}}{_COUNTED}"
_SHAPES = (
    (
        Face.MARKED,
        re.compile(
            rf"(?=[\d. ]{{0,6}}{_MARK})(?:{_MARK})?{_NUMBER}(?:{_MARK})?"
            rf"(?P<name>{_IN_ITALICS})"
            rf"(?:[.:,]?{_MARK}[.:]?(?:--|—)?(?![^\W_])|[.:,]?(?= ?[(\[]))"
        ),
    ),
    (Face.CAPITALS, re.compile(rf"{_NUMBER}{_name(_CAPITALS, ',? ')}(?:{_ENDING})")),
    (
        Face.CAPITALS,
        re.compile(
            rf"{_NUMBER}(?P<name>{_TITLE}?{_WORD_IN_CAPITALS}(?: {_WORD_IN_CAPITALS}){{0,3}})"
            rf"(?P<SPACE> )(?=[{_UPPER}'‘’\"“])"
        ),
    ),
    (Face.MIXED, re.compile(rf"{_NUMBER}{_name(_MIXED, ' ')}(?:{_ENDING})")),
)
_CLOSED_ASIDE = re.compile(r",?\s?[_*]?[(\[][^()\[\]]{0,200}[)\]][_*]?(?P<after>[.:]?)\s*")
# A stanza's number, or a name that the end of the line has cut off.
_NO_NAME = re.compile(r"^[IVX]{2,}$|(?i:\b(?:mr|mrs|ms|mme|the)$)")
_GOES_ON_IN_CAPITALS = re.compile(r"\. [A-Z][A-Z'’]{2}")
_LONGEST_NAME = 50


def cue_in(text: str, marked_names: Collection[str] = ()) -> Cue | None:
    """Return the cue that a line may start with.

    `marked_names` are those that a web page sets apart, and so need no stop after them.

    >>> [cue_in(line).name for line in ("Mrs. Al. Yes.", "_1 Cit._ Speak.", "LIZA [rising] No.")]
    ['Mrs. Al', 'Cit', 'LIZA']
    """
    if name := _marked_name(text, marked_names):
        return Cue("", name, Face.MIXED, Ending.SPACE, length=len(name), stands_alone=False)
    for face, shape in _SHAPES:
        match = shape.match(text)
        if match and _may_be_a_name(match):
            return _cue(face, match)
    return None


def _may_be_a_name(match: re.Match[str]) -> bool:
    name = match["name"]
    if len(name) > _LONGEST_NAME or _NO_NAME.search(name):
        return False
    words = name.lower().replace(",", " ").split()
    if words[0] in WORDS["not_names_in_plays"] or words[0] in WORDS["stage_words"]:
        return False
    is_title = words[-1] in WORDS["shortened_titles"]
    return not (is_title and _GOES_ON_IN_CAPITALS.match(match.string, match.end("name")))


def _cue(face: Face, match: re.Match[str]) -> Cue:
    text, length = match.string, match.end()
    ending = Ending.STOP if face is Face.MARKED else Ending[str(match.lastgroup)]
    if face is Face.MIXED and match["name"][-3:].isupper() and " " in match["name"]:
        face = Face.CAPITALS  # Sir ANTHONY
    aside = _CLOSED_ASIDE.match(text, length)
    stands_alone = (aside.end() if aside else length) == len(text)
    if face is Face.MARKED:
        if ":" in match[0] or (aside and aside["after"] == ":"):
            ending = Ending.COLON
    elif aside and ending in (Ending.ASIDE, Ending.GAP):
        if aside["after"]:
            ending = Ending.COLON if aside["after"] == ":" else Ending.STOP
        elif stands_alone:
            ending = Ending.LINE_END
    name = fold_space(match["name"].replace("_", ""))
    return Cue(match["number"] or "", name, face, ending, length, stands_alone)


def _marked_name(text: str, marked_names: Collection[str]) -> str | None:
    if not marked_names:
        return None
    words = text[:_LONGEST_NAME].split(" ")
    for count in range(len(words) - 1, 0, -1):
        name = " ".join(words[:count])
        if name in marked_names:
            return name if re.match(rf" +[{_UPPER}'‘’\"“]", text[len(name) :]) else None
    return None
