"""How well a text fits a play, judged on samples so that it is cheap for any file."""

import re
from collections.abc import Sequence
from itertools import islice

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.readers.play.cue_styles import Habits, learn_habits, possible_cues
from speakingparts.readers.play.cues import Cue, Ending, Face
from speakingparts.readers.play.headings import Part, heading_in
from speakingparts.readers.play.lines import Line, lines_of
from speakingparts.readers.play.web_page import emphasis_in
from speakingparts.readers.play.words import is_personal

# Above nothing, so that under `--kind play` it is this reader that says what is wrong.
_NO_PLAY = 0.001
_COULD_BE_A_TRANSCRIPT = 0.3
_COULD_BE_A_SCREENPLAY = 0.5
_CUES_OF_A_PLAY = 0.82
_CUES_AND_HEADINGS = 0.88
_RADIO_SCRIPT = 0.92  # these may have slug lines

_SAMPLES = 10
_SAMPLE_CHARACTERS = 2500
_MOST_CHARACTERS_PER_CUE = 1300
_LEAST_CUES = 3
# The share of samples with dialogue. With acts it can be low: prefaces may outweigh their play.
_LEAST_DIALOGUE = 0.5
_LEAST_DIALOGUE_WITH_ACTS = 0.2
# In an outline or a form, the text after a label hardly ever says "I" or "you", or asks.
_LEAST_PERSONAL = 0.1
_LEAST_SLUGS = 3
_LEAST_SCREEN_TERMS = 2

_SLUG = re.compile(r"\b(?:INT|EXT)(?:ERIOR)?\b")
_SCREEN_TERM = re.compile(
    r"FADE (?:IN|OUT|TO)|CUT TO|DISSOLVE|CLOSE[ -](?:UP|ON|SHOT)|ANGLE ON|CAMERA|TEASER|COLD OPEN"
    r"|COMMERCIAL BREAK|Commercial Break|(?:OPENING|END) CREDITS|Opening [Cc]redits"
)
_MAY_BE_A_HEADING = re.compile(
    r"(?i)[\r\n][^\w\r\n]{0,80}+_?(?:(?:the|original) )?(?:(?:first|second|third|list of) )?"
    r"(?:act|scene|dramatis|characters|persons|people|cast|enter |exeunt)[^\r\n]{0,80}"
)
_ENTRANCE = re.compile(r"[\W_]*(?:Enter [A-Z]|Exeunt)")
_NOT_PLAIN_TEXT = (formats.TABLE, formats.FINAL_DRAFT, formats.JSON, formats.XML, formats.SUBTITLES)


def fit(document: Document) -> float:
    """Recurring cues make a dialogue. Their style, or headings, make it a play."""
    if document.format is formats.XML:
        return 0
    if not can_hold_a_play(document) or document.format is formats.FOUNTAIN:
        return _NO_PLAY
    samples = _samples(document.text)
    lines = [line for sample in samples for line in sample]
    cues = possible_cues(lines, emphasis_in(document.markup).names)
    habits = learn_habits(lines, cues)
    if habits is None:
        return _NO_PLAY
    usual = {index: cue for index, cue in cues.items() if cue.style in habits.styles}
    dialogue = _share_of_dialogue(samples, usual, habits)
    if dialogue < _LEAST_DIALOGUE_WITH_ACTS or not _is_talk(lines, usual, habits):
        return _NO_PLAY
    if dialogue >= _LEAST_DIALOGUE and is_radio_script(list(cues.values()), habits):
        return _RADIO_SCRIPT
    if has_slug_lines(document.text):
        return _NO_PLAY
    return _by_style_and_headings(document.text, habits, dialogue)


def can_hold_a_play(document: Document) -> bool:
    """Tell whether the format is one of running text."""
    return document.format not in _NOT_PLAIN_TEXT


def has_slug_lines(text: str) -> bool:
    """Tell whether a text has a screenplay's scene headings."""
    return _has_at_least(_LEAST_SLUGS, _SLUG, text)


def is_radio_script(cues: Sequence[Cue], habits: Habits) -> bool:
    """Speeches stand beside their cues, which are numbered or mixed with cues for sound."""
    face, ending = habits.styles[0]
    if habits.stand_alone or ending not in (Ending.COLON, Ending.GAP):
        return False
    effects = sum(cue.is_effect and cue.style == (face, ending) for cue in cues)
    return face is Face.CAPITALS and (habits.are_counted or effects >= _LEAST_SCREEN_TERMS)


def _by_style_and_headings(text: str, habits: Habits, dialogue: float) -> float:
    face, ending = habits.styles[0]
    signs = _signs_of_a_play(text)
    if dialogue < _LEAST_DIALOGUE and Part.ACT not in signs:
        return _NO_PLAY
    is_on_screen = _has_at_least(_LEAST_SCREEN_TERMS, _SCREEN_TERM, text)
    if ending is Ending.STOP:
        return _CUES_AND_HEADINGS if signs else _CUES_OF_A_PLAY
    if signs and not is_on_screen:
        return _CUES_AND_HEADINGS
    if ending is Ending.LINE_END and face is Face.CAPITALS and not is_on_screen:
        return _COULD_BE_A_SCREENPLAY
    return _COULD_BE_A_TRANSCRIPT


def _signs_of_a_play(text: str) -> set[Part]:
    """Return which of acts, numbered scenes and a list of persons there are.

    Entrances in the manner of the stage count as scenes.
    """
    signs, entrances = set(), 0
    for match in _MAY_BE_A_HEADING.finditer(f"\n{text}"):
        for line in lines_of(match[0][1:]):
            entrances += _ENTRANCE.match(line.text) is not None
            heading = heading_in(line)
            if heading and not line.text.islower():
                signs.add(heading.part)
    if entrances >= _LEAST_CUES:
        signs.add(Part.SCENE)
    return signs & {Part.ACT, Part.SCENE, Part.PERSONS}


def _samples(text: str) -> list[list[Line]]:
    """Return the lines of stretches spread evenly over the text, or of all of a short one."""
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARACTERS)
    starts = range(0, max(len(text) - _SAMPLE_CHARACTERS // 2, 1), step)
    return [list(lines_of(text[start : start + _SAMPLE_CHARACTERS])) for start in starts]


def _share_of_dialogue(
    samples: Sequence[Sequence[Line]], cues: dict[int, Cue], habits: Habits
) -> float:
    recurring = {index for index, cue in cues.items() if habits.recurs(cue)}
    if len(cues) < _LEAST_CUES or len(habits.speakers) < 2 or 3 * len(recurring) < len(cues):
        return 0
    first, with_dialogue = 0, 0
    for sample in samples:
        count = len(recurring.intersection(range(first, first + len(sample))))
        characters = sum(len(line.text) for line in sample)
        with_dialogue += count > 0 and count * _MOST_CHARACTERS_PER_CUE >= characters
        first += len(sample)
    return with_dialogue / len(samples)


def _is_talk(lines: Sequence[Line], cues: dict[int, Cue], habits: Habits) -> bool:
    if habits.styles[0][1] is Ending.STOP:
        return True
    openings = [
        lines[min(index + 1, len(lines) - 1) if cue.stands_alone else index].text
        for index, cue in cues.items()
    ]
    least = _LEAST_PERSONAL * len(openings)
    return len(list(islice(filter(is_personal, openings), int(least) + 1))) >= least


def _has_at_least(count: int, pattern: re.Pattern[str], text: str) -> bool:
    return len(list(islice(pattern.finditer(text), count))) == count
