"""The one grammar of cues: every way in which a line may open with a speaker's name.

It only says what a line could be. The text as a whole shows which form its cues really take.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from speakingparts.characters.first_names import is_first_name
from speakingparts.files.lines import Line, LineMarkup
from speakingparts.files.text import fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import any_of, name_words, words_of
from speakingparts.readers.directions import HAPPENINGS
from speakingparts.readers.headings import scene_mark_in


class Face(Enum):
    """How the name is set."""

    CAPITALS = auto()
    MIXED = auto()
    MARKED = auto()  # italic, bold or small capitals, or a heading
    ANY = auto()  # as it was typed, where what follows is a clear enough sign


class Ending(Enum):
    """What parts the name from the speech."""

    STOP = auto()
    COLON = auto()
    DASH = auto()
    GAP = auto()  # a tab or several spaces
    SPACE = auto()
    LINE_END = auto()
    ASIDE = auto()  # a direction, and nothing else
    BRACKET = auto()  # which closes round the name
    QUOTE = auto()  # which opens the speech
    LEARNT = auto()  # some other mark, which the text keeps to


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
        aside: A direction between the name and its ending, which `length` takes in.
        time: A timestamp beside the name, which `length` takes in too.
        end: Where the speech ends, if anything follows it on the line.
    """

    number: str
    name: str
    face: Face
    ending: Ending
    length: int
    stands_alone: bool
    aside: str = ""
    time: str = ""
    end: int | None = None

    def speech_in(self, text: str) -> str:
        return text[self.length : self.end].strip()

    @property
    def style(self) -> Style:
        return self.face, self.ending

    @property
    def words(self) -> tuple[str, ...]:
        return name_words(self.name)

    @property
    def key(self) -> str:
        """What its name has in common with the same name in another case."""
        return self.name.casefold()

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
# An initial that tells two bearers of a name apart. I, O, A and M more often open the speech.
_INITIAL = r"(?:\. [B-HJ-LNP-Z](?=\. ))?"


def _name(word: str, joint: str) -> str:
    part = rf"{_TITLE}{{0,2}}{word}"
    more = rf"{joint}(?:_?(?:{_LINK}|&)_? ){{0,2}}{part}"
    return rf"(?P<name>{part}(?:{more}){{0,5}}{_COUNTED}{_INITIAL}(?:\.(?=:))?)"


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


def printed_cue(text: str) -> Cue | None:
    """Return the cue that a line may start with, as plays print them.

    >>> [printed_cue(s).name for s in ("Mrs. Al. Yes.", "_1 Cit._ Speak.", "LIZA [rising] No.")]
    ['Mrs. Al', 'Cit', 'LIZA']
    """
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


# 0:03, 01:02:03,500, 10:15 AM, and with frames or tenths 01:02:03:12 and 01:02:03-4.
_TIME = r"\d{1,3}:(?:\d\d?:\d\d?(?:[.,:;]\d{1,6}|-\d(?=#))?|\d\d(?:\.\d{1,3})?)(?!\d)(?: ?[AP]M\b)?"
_DATE = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4},? )?"
_SPAN = rf"{_DATE}(?P<time>{_TIME})(?:\s{{0,3}}(?:-{{1,2}}>|[-–—,]|to)\s{{0,3}}{_TIME})?"
# A time or a span of time, in brackets or bare.
STAMP = re.compile(rf"[\[(<#]? ?{_SPAN}(?: ?[\])>#])?")
BRACKETED_STAMP = re.compile(rf" ?[\[(#]{_SPAN}[\])#]")
AFTER_A_STAMP = " \t-–—|:"
# What counts the speeches of a script for radio, dubbing or games.
COUNTER = re.compile(r"#?\d{1,5}(?:[.):]\s++| ?[-–—]\s++|\s++)(?=[^\W\d]|\[)")
# Or a bullet, a dash, an arrow or any other mark that opens neither a name nor a direction.
_BULLET = re.compile(
    rf"{COUNTER.pattern}|(?:\(\d{{1,5}}\)|\d{{1,5}}(?![\w:])|\* |[^\w\[(<{{【\"“‘'*?]){{1,24}}+"
)

_ANY_NAME = r"(?P<name>(?:[^\W\d]|\d(?:st|nd|rd|th|ST|ND|RD|TH) |\?\?)[\w .,'’\"“”&#+/?-]{0,59}+)"
_SHORT_NAME = r"(?P<name>[^\W\d][\w .'’#]{0,39}?)"
# Transcribers mistype the brackets of "[OC]", or leave one out.
_ASIDES = r"(?P<aside>(?: ?[(\[{][^()\[\]{}]{0,120}[)\]}]){0,3}| ?[\[(][\w ]{1,20})"
_WITH_COLON = re.compile(rf"([\[<\"“])?{_ANY_NAME}(?(1)[\]>]?){_ASIDES} ?[:：](?!//)")
_TYPED_SHAPES = {
    Ending.BRACKET: re.compile(rf"[\[<【]{_ANY_NAME}[\]>】]{_ASIDES}(?:\s|$)"),
    Ending.GAP: re.compile(rf"{_SHORT_NAME}{_ASIDES}(?:\t|   )"),
    Ending.DASH: re.compile(rf"{_SHORT_NAME}{_ASIDES}(?: (?:--|[-–—|=>]) |[–—]|> )"),
    Ending.QUOTE: re.compile(rf"{_SHORT_NAME}{_ASIDES},? (?=[\"“「].*[\"”」]$)"),
    Ending.LINE_END: re.compile(rf"[\"“]?{_ANY_NAME}{_ASIDES}$"),
}
_BEFORE_A_STAMP = re.compile(
    r"\[?(?P<name>[^\W\d][\w .,'’#-]{0,49}?)\]?(?: \([^()\d]{1,30}\))?[\s|•·–—-]{1,12}(?=[\[(]?\d)"
)
_OPENS_SPEECH = re.compile(r"[\s.–—-]*+(?=[A-Z\"“‘¿¡(\[])")
_MOST_WORDS_OF_A_NAME = 5
_JOINING = re.compile(r"and|of|the|d[aeiu]|del|della|der|l[ae]|v[ao]n|bin|al|[dl]['’].*")


class Opening(NamedTuple):
    """How a line opens.

    Attributes:
        line: The line.
        text: All of it that follows any bullet, number and time.
        time: That time.
        cues: Each way to read the start of `text` as a cue, in another form each.
    """

    line: Line
    text: str
    time: str
    cues: Sequence[Cue]


def opening_of(line: Line) -> Opening:
    """Find every form of cue that a line could have.

    >>> [cue.ending.name for cue in opening_of(Line(1, 0, 0, "3. [0:07] Ann - Yes: now.")).cues]
    ['COLON', 'DASH']
    """
    text, time = line.text, ""
    if not STAMP.match(text) and (bullet := _BULLET.match(text)):
        text = text[bullet.end() :]
    if ":" in text and (stamp := STAMP.match(text)):
        text, time = text[stamp.end() :].lstrip(AFTER_A_STAMP), stamp["time"]
        text = text.removeprefix(">>").lstrip()
    cues = [cue for cue in (colon_cue(text), *_other_cues(line, text)) if cue]
    return Opening(line, text if cues or time else line.text, time, cues)


def colon_cue(text: str) -> Cue | None:
    """Return the cue of `Name: speech`, or of a name that a time follows in the colon's place.

    >>> [colon_cue(text).name for text in ("Mrs Lee [on radio]: Time: noon.", "Ann Lee  0:03")]
    ['Mrs Lee', 'Ann Lee']
    """
    if ":" not in text and "：" not in text:
        return None
    if timed := _name_then_time(text):
        return timed
    match = _WITH_COLON.match(text)
    if not match or (text[match.end() - 2].isdigit() and text[match.end() :][:1].isdigit()):
        return None
    return _typed_cue(match, Face.ANY, Ending.COLON)


def _typed_cue(match: re.Match[str], face: Face, ending: Ending) -> Cue:
    name, stands_alone = match["name"].strip(), match.end() == len(match.string)
    if match.string[0] in '"“':
        name = name.rstrip('"”')
    return Cue("", name, face, ending, match.end(), stands_alone, match["aside"].strip())


def _other_cues(line: Line, text: str) -> Iterator[Cue]:
    """Without a colon, it takes the look of a name to make a cue."""
    if not text or (text[0].islower() and "\t" not in text):
        return
    for ending, shape in _TYPED_SHAPES.items():
        if (match := shape.match(text)) and _is_a_speakers_name(match["name"].strip(' "”')):
            face = Face.ANY
            if ending is Ending.LINE_END:
                is_marked = line.markup in (LineMarkup.HEADING, LineMarkup.BOLD)
                face = (
                    Face.CAPITALS
                    if match["name"].rstrip(" #0123456789")[-3:].isupper()
                    else Face.MIXED
                )
                face = Face.MARKED if is_marked else face
            if ending is not Ending.LINE_END or not _ends_as_a_sentence(match["name"].strip()):
                yield _typed_cue(match, face, ending)
    bold = text[: max(line.bold - len(line.text) + len(text), 0)].rstrip(".")
    if bold and _is_a_speakers_name(bold) and (gap := _OPENS_SPEECH.match(text, len(bold))):
        yield Cue("", bold, Face.MARKED, Ending.SPACE, gap.end(), stands_alone=False)
    cue = printed_cue(text)
    if cue and cue.ending in (Ending.STOP, Ending.SPACE):
        yield cue
    elif cue and cue.style == (Face.CAPITALS, Ending.ASIDE):  # which stands in for either
        yield from (replace(cue, ending=ending) for ending in (Ending.STOP, Ending.SPACE))


def _ends_as_a_sentence(name: str) -> bool:
    return name[-1] in ",?" or (name[-1] == "." and name[-3:-2] not in (".", " "))


def _name_then_time(text: str) -> Cue | None:
    """Read "Ann Lee  0:03", "Ann (00:03):" and "Ann [00:00:03] Soup?"."""
    name = _BEFORE_A_STAMP.match(text)
    stamp = STAMP.match(text, name.end()) if name else None
    if name and not stamp:  # the digits are the name's, as in "Speaker 1  0:03"
        stamp = STAMP.search(text, name.end(), name.end() + len("00    [00:00:00.000]"))
        number = text[name.end() : stamp.start()].strip(AFTER_A_STAMP) if stamp else ""
        stamp = stamp if number.isdecimal() else None
    if not name or not stamp:
        return None
    speaker, rest = name["name"].strip(), text[stamp.end() :]
    if stamp.start() > name.end():
        speaker = f"{speaker} {number}"
    is_set_off = rest.startswith(":") or stamp[0][-1] in "])" or stamp["time"].count(":") > 1
    is_name = looks_like_name(speaker) or (not rest and "  " in text)
    if not is_name or (rest and not is_set_off):
        return None
    length = len(text) - len(rest.lstrip(AFTER_A_STAMP))
    return Cue("", speaker, Face.ANY, Ending.COLON, length, length == len(text), "", stamp["time"])


@lru_cache(maxsize=4096)
def _is_a_speakers_name(label: str) -> bool:
    if not looks_like_name(label) or scene_mark_in(label) is not None:
        return False
    return not HAPPENINGS.issuperset(words_of(label)[-1:]) or is_first_name(label.lower())


@lru_cache(maxsize=4096)
def looks_like_name(label: str) -> bool:
    """Tell a few capitalised words from the start of a sentence.

    >>> [looks_like_name(s) for s in ("Ada van Quill", "GUARD #2", "Here is why", "Remember")]
    [True, True, False, False]
    """
    words = label.split()
    if not 0 < len(words) <= _MOST_WORDS_OF_A_NAME:
        return False
    is_counted = len(words) > 1 and words[0].lower() in WORDS["ordinals"]
    if words[0].lower() in WORDS["not_names_in_labels"] and not is_counted:
        return False
    is_capitalised = all(not word[0].islower() or _JOINING.fullmatch(word) for word in words)
    return is_capitalised and not label.islower()
