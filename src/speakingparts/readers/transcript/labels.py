"""The speaker and the time on each line of a transcript, going by the text as a whole."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from speakingparts.files.lines import Line
from speakingparts.language.words import is_personal
from speakingparts.readers.cueing import (
    Cueing,
    ends_sentence,
    find_cueing,
    names_a_person,
    openings_of,
)
from speakingparts.readers.cues import (
    AFTER_A_STAMP,
    BRACKETED_STAMP,
    STAMP,
    Cue,
    Ending,
    Face,
    Opening,
    looks_like_name,
)

_LONGEST_LABEL, _MOST_WORDS_OF_A_LABEL = 40, 5
# A shorter line was not broken for lack of room.
_SHORTEST_WRAPPED_LINE = 50


@dataclass(frozen=True, slots=True)
class LabelledLine:
    """A line, with its speaker, an aside and its time if it gives them, and the rest as `text`."""

    line: Line
    text: str
    speaker: str = ""
    time: str = ""
    aside: str = ""
    is_field: bool = False  # it has a label that is no speaker's, such as "Written by"


def label_lines(lines: Iterable[Line]) -> list[LabelledLine]:
    """Take the labels off the lines, in whichever form the text has most of."""
    openings = openings_of(lines)
    cueing, labelled = find_cueing(openings), list[LabelledLine]()
    for index, opening in enumerate(openings):
        above = labelled[-1] if labelled else None
        cue = cueing.cues.get(index) or _in_another_form(opening, cueing, above)
        if cue and (
            cueing.recurs(cue)
            or _is_a_small_part(cue, opening, above, openings[index + 1 : index + 2])
        ):
            labelled.append(_with_label(opening, cue))
        else:
            is_field = (not cue or looks_like_name(cue.name)) and _has_a_field(
                opening, cueing, above
            )
            text = opening.text if opening.time else opening.line.text
            labelled.append(LabelledLine(opening.line, text, time=opening.time, is_field=is_field))
    return labelled


def _in_another_form(opening: Opening, cueing: Cueing, above: LabelledLine | None) -> Cue | None:
    """Typists slip, so a known name also counts before a colon, or alone after a blank line."""
    if above and above.speaker and not above.text:
        return None
    for cue in opening.cues:
        is_set_apart = cue.ending in (Ending.LINE_END, Ending.BRACKET)
        is_alone = is_set_apart and cue.stands_alone and cue.face is not Face.MIXED
        is_clear = cue.ending is Ending.COLON or (is_alone and opening.line.after_blank)
        if is_clear and cue.style != cueing.style and cueing.recurs(cue):
            return cue
    return None


def _is_a_small_part(
    cue: Cue, opening: Opening, above: LabelledLine | None, below: Sequence[Opening]
) -> bool:
    """Tell whether a label that comes only once names a speaker, or is part of a sentence."""
    speech = cue.speech_in(opening.text)
    if cue.ending is not Ending.COLON:
        speech = speech or "".join(one.text for one in below)
        is_set_off = cue.face is Face.MARKED or cue.ending is Ending.BRACKET or bool(opening.time)
        is_plain_word = cue.face is Face.MIXED and not names_a_person(cue.key)
        return not is_plain_word and (is_set_off or names_a_person(cue.key) or is_personal(speech))
    if looks_like_name(cue.name):  # unless it heads a credit or a title
        is_a_value = speech.istitle() or speech[:1].isdigit()
        is_a_phrase = is_a_value and not ends_sentence(speech) and not is_personal(speech)
        return not is_a_phrase or names_a_person(cue.key)
    is_tight = opening.text[cue.length :][:1].isalnum()
    if is_tight or re.search(r'[,"“”?]', cue.name) or len(cue.name) > _LONGEST_LABEL:
        return False
    if above is None or opening.line.after_blank:
        return len(cue.name.split()) <= _MOST_WORDS_OF_A_LABEL
    return not _runs_on(above) and opening.line.indent <= above.line.indent


def _runs_on(above: LabelledLine) -> bool:
    is_wrapped = not ends_sentence(above.text) and len(above.line.text) > _SHORTEST_WRAPPED_LINE
    return is_wrapped or (bool(above.speaker) and not above.text)


def _has_a_field(opening: Opening, cueing: Cueing, above: LabelledLine | None) -> bool:
    """Tell a line whose label was turned down, where it cannot be more of the speech above."""
    has_label = any(cue.style == cueing.style for cue in opening.cues)
    return has_label and cueing.style[1] is Ending.COLON and not (above and _runs_on(above))


def _with_label(opening: Opening, cue: Cue) -> LabelledLine:
    """The time may also stand after the label, or at the end of the speech."""
    speech, time = cue.speech_in(opening.text), cue.time or opening.time
    speech = speech.removeprefix(":").lstrip()  # a list of definitions may have two colons
    stamp = STAMP.match(speech)
    if stamp and (stamp["time"].count(":") > 1 or BRACKETED_STAMP.match(speech)):
        speech, time = speech[stamp.end() :].lstrip(AFTER_A_STAMP), time or stamp["time"]
    if stamp := BRACKETED_STAMP.search(opening.text):
        speech, time = BRACKETED_STAMP.sub("", speech).strip(), time or stamp["time"]
    if cue.ending is Ending.QUOTE or (opening.text[0] == '"' == speech[:1] == speech[-1:]):
        speech = speech[1:-1]
    aside = "" if STAMP.fullmatch(cue.aside) else cue.aside
    return LabelledLine(opening.line, speech, f"{cue.number} {cue.name}".strip(), time, aside)
