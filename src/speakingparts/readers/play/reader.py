"""A stage or radio play in any format to a Work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NoReturn

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.formats.dialogue_files import is_tei
from speakingparts.files.text import without_licence
from speakingparts.language.spans import within
from speakingparts.language.words import is_personal
from speakingparts.model import Kind, Work
from speakingparts.readers.assembly import work_of
from speakingparts.readers.cues import Cue, Ending
from speakingparts.readers.headings import SectionKind
from speakingparts.readers.play.cue_styles import choose_cues, learn_habits, possible_cues
from speakingparts.readers.play.elements import PlayPart, SpokenText, assemble, assign_uncued
from speakingparts.readers.play.layout import lay_out
from speakingparts.readers.play.persons import describe_characters, merge_speakers, read_persons
from speakingparts.readers.play.sections import PlaySection, find_sections, play_lines
from speakingparts.readers.play.speakers import resolve_speakers
from speakingparts.readers.play.tei import read_edition
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.screenplay import reader as screenplay
from speakingparts.readers.screenplay.parsers import marks_its_elements
from speakingparts.readers.survey import SEVERAL_SLUGS, count_slugs
from speakingparts.readers.transcript.containers import container_of

# Even a play of long speeches, with a long preface, has a cue in every few pages.
_MOST_CHARACTERS_PER_CUE = 3000
# In prose, headings pass for cues, but unlike speakers they do not come back.
_LEAST_CUES_PER_SPEAKER = 1.5


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find the turns and the characters. A play with a screenplay's marks is read as one."""
    if is_tei(document.text):
        return read_edition(document)
    if marks_its_elements(document):
        return screenplay.read(document, steps, Kind.PLAY)
    if container_of(document):
        cause = f"Its format is {document.format.name}, from which plays are not read"
        raise InputError(document.path, cause, "Leave out --kind, or save the play as plain text")
    return _read_text(replace(document, text=document.emphasised or document.text))


def _read_text(document: Document) -> Work:
    """Find the cues, then the sections, the speeches and the characters."""
    lines = within(list(play_lines(document.text)), *without_licence(document.text))
    possible = possible_cues(lines)
    habits = learn_habits(lines, possible)
    if habits is None:
        _refuse(document, speeches=0)
    if habits.stand_alone and count_slugs(document.text) >= SEVERAL_SLUGS:
        cause = "It has slug lines (INT. or EXT.), so it is a screenplay and not a play"
        raise InputError(document.path, cause, "Give --kind screenplay")
    cues = choose_cues(lines, possible, habits)
    sections = find_sections(lines, cues, habits)
    acted = {index: cues[index] for s in sections for index in s.acted if index in cues}
    elements = lay_out(document, lines, acted, sections)
    _check_is_play(document, sum(len(line.text) for line in lines), acted, sections, elements)

    persons = [p for s in sections for p in read_persons(lines[index].text for index in s.persons)]
    with_stop = {cue.name for cue in acted.values() if cue.ending in (Ending.STOP, Ending.ASIDE)}
    elements, on_names = resolve_speakers(elements, persons, may_be_short=with_stop)
    elements, on_uncued = assign_uncued(elements)
    assembly = assemble(document.name, elements)
    speakers = merge_speakers(assembly.turns, elements, persons)
    turns = speakers.turns
    if not document.is_verbatim:
        turns = [replace(turn, start=None, end=None) for turn in turns]
    characters = describe_characters(speakers, elements, persons)
    notes = [
        *_notes(sections, cues, scenes=turns[-1].scene),
        *on_names,
        *speakers.notes,
        *on_uncued,
    ]
    return work_of(document, Kind.PLAY, turns, assembly.unspoken, characters, notes=notes)


def _check_is_play(
    document: Document,
    characters: int,
    cues: Mapping[int, Cue],
    sections: Sequence[PlaySection],
    elements: Sequence[PlayPart],
) -> None:
    speeches = sum(isinstance(element, SpokenText) and element.follows_cue for element in elements)
    speakers = Counter(cue.words for cue in cues.values() if not cue.is_effect)
    is_sparse = characters > _MOST_CHARACTERS_PER_CUE * len(cues)
    recur = speakers.total() >= _LEAST_CUES_PER_SPEAKER * len(speakers)
    of_a_play = SectionKind.ACT, SectionKind.SCENE, SectionKind.PERSONS
    has_headings = any(section.part in of_a_play for section in sections)
    is_talk = any(is_personal(e.text) for e in elements if isinstance(e, SpokenText))
    has_stops = any(cue.ending is Ending.STOP for cue in cues.values())
    is_dialogue = (recur and has_stops) or (is_talk and (recur or has_headings))
    if not speeches or is_sparse or not is_dialogue:
        _refuse(document, min(speeches, len(cues)))


def _refuse(document: Document, speeches: int) -> NoReturn:
    cause = f"It does not read as a play: {speeches} speeches after a speaker's name were found"
    remedy = "Check that the file is the play, with its line breaks, or give another --kind"
    raise InputError(document.path, cause, remedy)


def _notes(sections: Sequence[PlaySection], cues: Mapping[int, Cue], scenes: int) -> list[str]:
    notes = []
    left_out = sum(
        index in cues and index not in section.acted and index not in section.persons
        for section in sections
        for index in section.lines[1:]
    )
    if left_out:
        notes.append(f"Left out {left_out} line(s) that look like cues in front matter or notes.")
    plays = _count_plays(sections, cues)
    if plays > 1:
        notes.append(
            f"It has {plays} lists of persons, so it may hold several plays. They are read as one: "
            "save each in a file of its own for a verdict on each."
        )
    if scenes == 1:
        notes.append("It is read as one scene.")
    return notes


def _count_plays(sections: Sequence[PlaySection], cues: Mapping[int, Cue]) -> int:
    """Count the lists of persons that dialogue follows."""
    plays, is_listed = 0, False
    for section in sections:
        is_listed = is_listed or section.part is SectionKind.PERSONS
        if is_listed and any(index in cues for index in section.acted):
            plays, is_listed = plays + 1, False
    return plays
