"""How well a text fits a play, judged on samples so that it is cheap for any file."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from speakingparts.files.documents import Document
from speakingparts.files.lines import Line
from speakingparts.language.words import words_of
from speakingparts.readers.play import signs
from speakingparts.readers.play.cue_styles import Habits, learn_habits, possible_cues
from speakingparts.readers.play.cues import Cue, Ending, Face
from speakingparts.readers.play.headings import SectionKind, heading_in
from speakingparts.readers.play.lines import play_lines
from speakingparts.readers.play.web_page import emphasis_in
from speakingparts.readers.play.words import is_personal

_MAY_BE_A_HEADING = re.compile(
    r"\n[^\w\n]{0,80}+_?(?=[A-Z])(?i:(?:the )?(?:first |second |third |list of )?"
    r"(?:act|scene|dramatis|characters|persons|people|cast of))[^\n]{0,80}"
)
_START_OF_A_LIST = 800

_ANY_DIALOGUE = 0.3  # more likely a transcript or a screenplay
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
_LEAST_PERSONAL = 0.2
_OPENING = 3  # lines: the cue, an aside and the speech
_LEAST_EFFECTS = 2
# Transcripts of films number their scenes too. A play of this length would mention the stage.
_LONG_TEXT = 20_000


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
        heading = heading_in(next(play_lines(match[0][1:])))
        below = text[match.end() : match.end() + _START_OF_A_LIST]
        if heading and (heading.part is not SectionKind.PERSONS or _lists_some(speakers, below)):
            parts.add(heading.part)
    return Divisions(
        acts=SectionKind.ACT in parts,
        scenes=SectionKind.SCENE in parts,
        persons=SectionKind.PERSONS in parts,
    )


def _lists_some(speakers: Collection[str], text: str) -> bool:
    entries = takewhile(lambda line: line.text[0] != "[", play_lines(text))
    return any(
        not is_personal(entry.text) and any(word in speakers for word in words_of(entry.text))
        for entry in entries
    )


def fit_of_text(document: Document) -> float:
    """Recurring cues make a dialogue. Their style, or headings, make it a play."""
    samples = _samples(document.text)
    lines = [line for sample in samples for line in sample]
    cues = possible_cues(lines, emphasis_in(document.markup).names)
    habits = learn_habits(lines, cues)
    if habits is None:
        return 0
    usual = {index: cue for index, cue in cues.items() if cue.style in habits.styles}
    if _is_a_sketch(document.text, usual, habits):
        return _CUES_AND_HEADINGS
    dialogue = _share_of_dialogue(samples, usual, habits)
    if dialogue < _LEAST_DIALOGUE_WITH_ACTS or not _is_talk(lines, usual, habits):
        return 0
    is_radio = dialogue >= _LEAST_DIALOGUE and _is_radio_script(list(cues.values()), habits)
    if is_radio and not signs.has_camera_terms(document.text):
        return _RADIO_SCRIPT
    if signs.has_slug_lines(document.text):
        return 0
    return _by_style_and_headings(document.text, habits, dialogue)


def _is_a_sketch(text: str, cues: Mapping[int, Cue], habits: Habits) -> bool:
    """A few speeches under the heading of an act are a play, though nobody speaks twice."""
    if len(text) > _SAMPLE_CHARACTERS or len(cues) < 2 or not is_personal(text):
        return False
    face, ending = habits.styles[0]
    return face is not Face.MIXED and ending is Ending.STOP and divisions_of(text, ()).acts


def _is_radio_script(cues: Sequence[Cue], habits: Habits) -> bool:
    """Speeches stand beside their cues, which are numbered or mixed with cues for sound."""
    face, ending = habits.styles[0]
    if habits.stand_alone or ending not in (Ending.COLON, Ending.GAP):
        return False
    effects = sum(cue.is_effect and cue.style == (face, ending) for cue in cues)
    return face is Face.CAPITALS and (habits.are_counted or effects >= _LEAST_EFFECTS)


def _by_style_and_headings(text: str, habits: Habits, dialogue: float) -> float:
    """Only plays end their cues with a stop. Other styles need another sign of the stage."""
    divisions = divisions_of(text, {word for name in habits.speakers for word in name})
    if dialogue < _LEAST_DIALOGUE and not divisions.acts:
        return 0
    has_headings = divisions.acts or divisions.scenes or divisions.persons
    if habits.styles[0][1] is Ending.STOP:
        return _CUES_AND_HEADINGS if has_headings else _CUES_OF_A_PLAY
    if signs.has_screen_terms(text) or (habits.stand_alone and signs.has_slug_lines(text, least=1)):
        return _ANY_DIALOGUE
    if divisions.acts or divisions.persons or (divisions.scenes and len(text) < _LONG_TEXT):
        return _CUES_AND_HEADINGS
    if signs.has_stage_terms(text):
        return _CUES_AND_HEADINGS if has_headings else _CUES_OF_A_PLAY
    return _ANY_DIALOGUE


def _samples(text: str) -> list[list[Line]]:
    """Return the lines of stretches spread evenly over the text, or of all of a short one."""
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARACTERS)
    starts = range(0, max(len(text) - _SAMPLE_CHARACTERS // 2, 1), step)
    return [list(play_lines(text[start : start + _SAMPLE_CHARACTERS])) for start in starts]


def _share_of_dialogue(
    samples: Sequence[Sequence[Line]], cues: Mapping[int, Cue], habits: Habits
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


def _is_talk(lines: Sequence[Line], cues: Mapping[int, Cue], habits: Habits) -> bool:
    if habits.styles[0][1] is Ending.STOP:
        return True
    openings = [" ".join(line.text for line in lines[index : index + _OPENING]) for index in cues]
    return sum(map(is_personal, openings)) >= _LEAST_PERSONAL * len(openings)
