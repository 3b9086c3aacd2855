"""The one grammar of headings: slug lines, acts and scenes, and what surrounds a play."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from speakingparts.files.lines import Line
from speakingparts.files.text import fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import any_of, is_personal, words_of

INT_OR_EXT = re.compile(r"(?:INT|EXT|I/E|E/I|INTERIOR|EXTERIOR)\b|(?:[Ii]nt|[Ee]xt)[./]")
SCENE_NUMBER = r"(?:[A-Z]{0,2}-?\d{1,4}[A-Z]{0,3}[.:)]?(?:\s{1,40}(?:pt|PT)\S{0,3})?\s{0,40})"
SLUG_LINE = re.compile(
    rf"[\W_]{{0,60}}{SCENE_NUMBER}?(?:{INT_OR_EXT.pattern}|[^a-z]{{0,40}}\b(?:INT|EXT)[./])"
)

_ORDINAL = any_of(WORDS["ordinals"])
_CARDINAL = any_of(WORDS["numbers"])
_NUMBER = (
    rf"(?:\d{{1,3}}[A-Za-z]?|[IVXL]+|[ivx]+|{_CARDINAL}(?:-{_CARDINAL})?|(?i:the )?{_ORDINAL})"
)
_MARKS = r"[\[(_*=]{0,3}"
# "Act two is dull" is no heading: after the number comes the end, a mark, a gap or a capital.
_ENDS = r"(?=$|\s?[.,:;_*=\[\]()—–-]|\s\s|\t| [A-Z])"


def _numbered(word: str) -> str:
    return rf"(?=[A-Z])(?:(?i:{word})\.?\s+{_NUMBER}|(?i:the )?{_ORDINAL} (?i:{word})){_ENDS}"


# Scenes may run into the hundreds, but no play has an Act 42.
_ACT = rf"(?P<act>(?!\w{{3}} \d\d){_numbered('act|actus')})"
_SCENE = rf"(?P<scene>{_numbered('scene|scena|scoena|scaena')})"
_NUMBERED = re.compile(rf"{_MARKS}(?:{_ACT}[\s.,:;_*—–-]{{0,12}})?{_SCENE}?")
# A title that calls itself an act or a scene, in any case.
DIVISION = re.compile(rf"(?i)(?:act|scene)\s{{1,3}}{_NUMBER}\b|(?:{_NUMBER}|last) (?:act|scene)\b")
# How transcribers mark a scene, besides those.
_SCENE_MARK = re.compile(
    rf"(?i)(?:act|scene|part|chapter|episode) #?{_NUMBER}\s{{0,9}}(?:$|[-–—.,(]|:(?!\d)|scene\b)"
    r"|(?-i:Scene|SCENE) \d"
    r"|(?:(?:\w{3,4}[- ]credits )?scene|location|setting|(?:smash )?cut to)\s?:"
    r"|(?:teaser|cold open(?:ing)?|prologue|epilogue|(?:opening |end )?(?:credits|titles)"
    r"(?: sequence)?|commercial break)[.:]?$"
)
# The first words of a direction that moves to another place or time.
MOVES_ON = re.compile(
    r"(?i)(?:(?:the |new |next )?scene\b(?! continues)|(?:we )?cuts? (?:back )?to\b|(?:int|ext)\."
    r"|meanwhile\b|elsewhere\b|flashback\b|back (?:at|in|on)\b|time lapse\b|later\b"
    r"|(?:the )?(?:next|following) (?:day|morning|evening|night)\b"
    r"|(?:\w+ ){0,3}(?:time|(?:hour|day|week|month|year)s?) (?:later|earlier)\b)"
)
_FIRST = re.compile(r"(?i)\b(?:1|i|one|first|primus|prima)\b")
_SETTING = re.compile(rf"{_MARKS}(?:(?:THE )?SCENE\b(?!\s[A-Z]{{2}})|Scene_?(?:$|\s?[.:—–-]))")
_FRAME = re.compile(
    rf"{_MARKS}(?=[A-Z])((?i:(?:the )?(?:prologue|epilogue|induction|interlude|prelude)))[\W_]*$"
)
_PERSONS = re.compile(
    r"(?i)[\W_]{0,4}(?:the )?(?:dramatis person(?:ae|æ|e|s)"
    r"|(?:(?:list|cast|names) of (?:the )?|original |principal )?"
    r"(?:characters|persons|people(?= [io][nf])|personages|cast|actors)"
    r"(?: represented| (?:in|of) (?:the|this) (?:play|drama|comedy|tragedy|dialogue)"
    r"| in (?:the )?order of [\w ]{1,30})?)(?: ?\([^()]{0,60}\))?[\W_]*$"
)
_THE_END = re.compile(r"[\W_]{0,4}(?:THE END|The End|FINIS|END OF (?:THE )?PLAY)[\W_]*$")
_BREAK = re.compile(
    r"(?:[*_=~#—–-]\s*){3,}$"
    r"|[\W_]{0,4}(?=[A-Z])(?i:(?:the |slow |quick )?curtain(?: falls)?|black-?out|interval"
    r"|intermission|end of (?:the )?(?:\w+ )?(?:act|scene)(?: \w+)?)[\W_]*$"
)
_LONGEST_TITLE = 70
_MOST_WORDS_OF_APPARATUS = 6


class SectionKind(Enum):
    """What a heading opens."""

    ACT = auto()
    SCENE = auto()
    FRAME = auto()  # a prologue or an epilogue
    BREAK = auto()  # a scene without a number: a setting, a row of stars, a curtain
    PERSONS = auto()
    APPARATUS = auto()  # a preface, notes, or whatever follows the end


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading, with the act and the scene that it names. `length` leaves out the setting."""

    part: SectionKind
    length: int
    act: str = ""
    scene: str = ""

    @property
    def opens_the_play(self) -> bool:
        """Whether all its numbers are one."""
        numbers = [number for number in (self.act, self.scene) if number]
        return bool(numbers) and all(_FIRST.search(number) for number in numbers)


def heading_in(line: Line) -> Heading | None:
    """Return the heading that a line is, or starts with."""
    text = line.text
    numbered = _NUMBERED.match(text)
    if numbered and (numbered["act"] or numbered["scene"]):
        act, scene = (_tidy(numbered[name] or "") for name in ("act", "scene"))
        return Heading(
            SectionKind.ACT if act else SectionKind.SCENE, numbered.end(), act=act, scene=scene
        )
    if setting := _SETTING.match(text):
        return Heading(SectionKind.BREAK, setting.end())
    if len(text) > _LONGEST_TITLE or not (line.after_blank or text.isupper()):
        return None
    if frame := _FRAME.match(text):
        return Heading(SectionKind.FRAME, len(text), act=_tidy(frame[1]))
    if _PERSONS.match(text):
        return Heading(SectionKind.PERSONS, len(text))
    if _THE_END.match(text) or _is_apparatus(line):
        return Heading(SectionKind.APPARATUS, len(text))
    return Heading(SectionKind.BREAK, len(text)) if _BREAK.match(text) else None


def scene_mark_in(text: str) -> str | None:
    """Return the heading in a line of a transcript that says that a scene starts.

    >>> [scene_mark_in(text) for text in ("[Scene: A deck]", "ACT 1 - Tower", "Act now!")]
    ['A deck', 'ACT 1 - Tower', None]
    """
    is_bracketed = text[:1] in ("[", "(", "{")
    inner = text[1:].rstrip("])}").strip() if is_bracketed else text
    is_slug_line = SLUG_LINE.match(inner) and not is_personal(inner.replace("I/E", ""))
    if _SCENE_MARK.match(inner) or is_slug_line or (is_bracketed and MOVES_ON.match(inner)):
        return re.sub(r"(?i)^(?:scene|location|setting)\s?:\s*", "", inner)
    return None


def _is_apparatus(line: Line) -> bool:
    words = words_of(line.text)
    if not words or len(words) > _MOST_WORDS_OF_APPARATUS:
        return False
    if len(words) == 1:
        return (
            words[0] in WORDS["apparatus_of_plays"]
            and not line.text.islower()
            and line.text[-1] not in "?!"
        )
    is_set_off = line.is_heading or line.text.isupper()
    return is_set_off and not WORDS["apparatus_of_plays"].isdisjoint((words[0], words[-1]))


def _tidy(label: str) -> str:
    return fold_space(label.replace(".", " ")).upper()
