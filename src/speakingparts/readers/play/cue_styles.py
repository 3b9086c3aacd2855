"""Which lines are cues. A play shows its style in the names that recur, and keeps to it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from speakingparts.files.lines import Line
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES
from speakingparts.readers.cueing import is_numbered_field
from speakingparts.readers.cues import Cue, Ending, Face, Style, printed_cue
from speakingparts.readers.play.persons import is_role

# An anthology may set some of its plays in another style.
_SHARE_OF_A_SECOND_STYLE = 0.2
_LEAST_OF_A_SECOND_STYLE = 10
# Where this share of cues has a habit, a cue without it needs other evidence.
_HABIT = 0.8
# An ordinary word has to open this many speeches to be taken for a name.
_LEAST_OF_AN_ORDINARY_WORD = 3
_ENDS_A_SENTENCE = re.compile(r"[.!?…:;)\]—–-][\"”'’_*]{0,2}$")
_NAME_THEN_ITALICS = re.compile(r"(?:,? ?[A-Z][A-Z'’.]++){1,4}+,? _[a-z]")
_OPEN_BRACKET = re.compile(r"[\[(][^\[\]()]*+$")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]+")


@dataclass(frozen=True)
class Habits:
    """How a play sets its cues.

    Attributes:
        styles: The usual one first.
        speakers: How often each name is a cue in those styles.
        open_paragraphs: Whether a blank line is above a cue.
        stand_alone: Whether the speech starts on the next line.
        are_counted: Whether cues are numbered, as in a radio script.
        speech_indent: The indent of the other lines, if it sets the cues off from them.
    """

    styles: tuple[Style, ...]
    speakers: Counter[tuple[str, ...]]
    open_paragraphs: bool
    stand_alone: bool
    are_counted: bool
    speech_indent: int | None

    def recurs(self, cue: Cue) -> bool:
        return self.speakers[cue.words] > 1


def possible_cues(lines: Sequence[Line]) -> dict[int, Cue]:
    """Return what has the shape of a cue, by its index among the lines."""
    cues = {}
    for index, line in enumerate(lines):
        if not line.text[0].islower() and (cue := printed_cue(line.text)):
            is_label = cue.words[0] in WORDS["title_page_labels"] and not cue.stands_alone
            is_heading = cue.words[0] in ("act", "scene", "int", "ext") or _heads_a_song(cue)
            if not (is_label or is_heading or is_numbered_field(cue.name)):
                cues[index] = cue
    return cues


def _heads_a_song(cue: Cue) -> bool:
    return not WORDS["song_parts"].isdisjoint((cue.words[0], cue.words[-1]))


def learn_habits(lines: Sequence[Line], cues: Mapping[int, Cue]) -> Habits | None:
    """Find the style in which most names recur."""
    counts = Counter((cue.style, cue.words) for cue in cues.values())
    totals = Counter(cue.style for cue in cues.values())
    recurring: Counter[Style] = Counter()
    for (style, _), count in counts.items():
        if count > 1:
            recurring[style] += count
    if not totals:
        return None
    usual = max(totals, key=lambda one: (one[1] is not Ending.ASIDE, recurring[one], totals[one]))
    least = max(_SHARE_OF_A_SECOND_STYLE * recurring[usual], _LEAST_OF_A_SECOND_STYLE)
    others = [style for style, count in recurring.items() if style != usual and count >= least]
    styles = (usual, *others)
    if usual[1] is not Ending.COLON:
        styles += ((usual[0], Ending.ASIDE),)
    typical = [(lines[index], cue) for index, cue in cues.items() if cue.style == usual]
    return Habits(
        styles=styles,
        speakers=Counter(cue.words for cue in cues.values() if cue.style in styles),
        open_paragraphs=_is_habit([line.after_blank for line, _ in typical]),
        stand_alone=_is_habit([cue.stands_alone for _, cue in typical]),
        are_counted=_is_habit([cue.number.isdigit() for _, cue in typical]),
        speech_indent=_speech_indent([line for line, _ in typical], lines),
    )


def _speech_indent(cued: Sequence[Line], lines: Sequence[Line]) -> int | None:
    of_cues = Counter(line.indent for line in cued)
    of_others = Counter(line.indent for line in lines) - of_cues
    indent = max(of_others, key=of_others.__getitem__, default=0)
    return indent if _is_habit([line.indent != indent for line in cued]) else None


def _is_habit(cases: Sequence[bool]) -> bool:
    return sum(cases) >= _HABIT * len(cases)


def choose_cues(lines: Sequence[Line], cues: Mapping[int, Cue], habits: Habits) -> dict[int, Cue]:
    """Keep the cues that fit the play's habits. A number that is part of a name joins it."""
    ordinary = {word for line in lines for word in _LOWER_CASE_WORD.findall(line.text)}
    chosen: dict[int, Cue] = {}
    for index, cue in cues.items():
        above, line = lines[index - 1], lines[index]
        is_usual = cue.style in habits.styles
        if index - 1 in chosen and chosen[index - 1].stands_alone:
            is_cue = is_usual and _follows_a_silent_cue(cue, line, habits)
        elif cue.is_effect:
            is_cue = is_usual or cue.ending is Ending.COLON
        elif _is_wrapped(above, line, cue, habits) or _opens_a_direction(cue, line, habits):
            is_cue = False
        elif is_usual:
            is_cue = _is_a_name(cue, habits, ordinary)
        else:
            is_cue = _is_misprinted(cue, habits)
        if is_cue and cue.number and not habits.are_counted:
            chosen[index] = replace(cue, name=f"{cue.number} {cue.name}", number="")
        elif is_cue:
            chosen[index] = _with_second_name(cue, line, habits)
    return chosen


def _with_second_name(cue: Cue, line: Line, habits: Habits) -> Cue:
    """Where cues stand alone, "ADA. BO." on one line is a cue for both."""
    if cue.stands_alone or not habits.stand_alone:
        return cue
    second = printed_cue(line.text[cue.length :].lstrip())
    if second and second.stands_alone and second.style == cue.style and habits.recurs(second):
        name = f"{cue.name} and {second.name}"
        return replace(cue, name=name, length=len(line.text), stands_alone=True)
    return cue


def _follows_a_silent_cue(cue: Cue, line: Line, habits: Habits) -> bool:
    """Under a cue comes its speech, unless the line above only named those on stage."""
    if cue.face is Face.CAPITALS:
        return habits.recurs(cue) or line.after_blank
    return habits.recurs(cue) and line.after_blank


def _is_wrapped(above: Line, line: Line, cue: Cue, habits: Habits) -> bool:
    """Within a paragraph, a name may only have been wrapped to the start of a line."""
    if line.after_blank:
        return False
    if cue.style not in habits.styles:
        return True
    after_a_sentence = _ENDS_A_SENTENCE.search(above.text[-3:]) is not None
    if not after_a_sentence and _OPEN_BRACKET.search(above.text):
        return True
    is_plain = cue.face is Face.MIXED and cue.ending is not Ending.COLON
    if is_plain and habits.speech_indent is not None:
        return line.indent == habits.speech_indent
    if not habits.open_paragraphs:
        return is_plain and not after_a_sentence
    if above.text.isupper():  # a heading
        return not habits.recurs(cue)
    is_known = habits.recurs(cue) or is_role(cue.words[-1])
    return is_plain or not is_known or not after_a_sentence


def _opens_a_direction(cue: Cue, line: Line, habits: Habits) -> bool:
    """As in "_Night._ ADA _spinning._" and "ADA QUILL _goes out._"."""
    if habits.recurs(cue) and cue.face is not Face.MARKED and cue.ending is not Ending.SPACE:
        return False
    return _NAME_THEN_ITALICS.match(line.text, cue.length) is not None


def _is_a_name(cue: Cue, habits: Habits, ordinary: Collection[str]) -> bool:
    """Tell a small part from a short sentence or a title."""
    if habits.speakers[cue.words] >= _LEAST_OF_AN_ORDINARY_WORD:
        return True
    if cue.number or cue.words[0] in TITLES or any(map(is_role, cue.words)):
        return True
    if cue.stands_alone != habits.stand_alone and not habits.recurs(cue):
        return False
    if cue.face is not Face.MIXED or cue.ending is Ending.COLON:
        return True
    return any(word not in ordinary for word in cue.words)


def _is_misprinted(cue: Cue, habits: Habits) -> bool:
    """A speaker's name in the usual type is a cue, even if its stop was lost or changed."""
    face = habits.styles[0][0]
    if not habits.speakers[cue.words] or (cue.face is Face.MIXED and face is Face.CAPITALS):
        return False
    if cue.ending is Ending.SPACE:
        return cue.face is face
    return cue.face is face or (cue.ending is Ending.STOP and not cue.stands_alone)
