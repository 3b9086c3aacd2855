"""Which labels in a transcript are speakers', going by the text as a whole."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from speakingparts.files.lines import Line, LineMarkup
from speakingparts.language.words import words_of
from speakingparts.readers.transcript.line_labels import NAME, LabelledLine, read_labels
from speakingparts.readers.transcript.places import explicit_heading
from speakingparts.readers.transcript.words import HAPPENINGS, ends_sentence, looks_like_name

_WITHOUT_COLON = (
    re.compile(rf"[\[<]{NAME}[\]>]\s++(?P<text>.+)"),
    re.compile(r"(?P<name>[^\W\d][\w .'’#]{0,39}?)(?:\t| [-–—] |[–—])\s*+(?P<text>.+)"),
)
_BARE_NAME = re.compile(NAME)


def label_lines(lines: Iterable[Line]) -> list[LabelledLine]:
    """Find the labels in whichever markup the text has most of."""
    labelled = _without_stray_labels(read_labels(lines))
    rivals = [_with_labels_like(pattern, labelled) for pattern in _WITHOUT_COLON]
    return max([labelled, *rivals, _with_bare_names(labelled)], key=_weight)


def _weight(labelled: Sequence[LabelledLine]) -> int:
    return sum(bool(one.speaker) for one in labelled)


def _without_stray_labels(labelled: list[LabelledLine]) -> list[LabelledLine]:
    """A colon in a speech that wraps, or that stands under its speaker's name, ends no label."""
    counts = Counter(one.speaker.casefold() for one in labelled)
    above = sum(bool(one.speaker and one.time and not one.text) for one in labelled)
    names_stand_above = 2 * above >= _weight(labelled)
    kept: list[LabelledLine] = []
    for one in labelled:
        is_stray = False
        if one.speaker and names_stand_above and one.text and not one.time:
            is_stray = bool(kept) and bool(kept[-1].time) and not kept[-1].text
        if one.speaker and counts[one.speaker.casefold()] == 1:
            is_stray = is_stray or _is_part_of_a_sentence(one, kept[-1] if kept else None)
        kept.append(LabelledLine(one.line, one.line.text) if is_stray else one)
    return kept


def _is_part_of_a_sentence(one: LabelledLine, before: LabelledLine | None) -> bool:
    if looks_like_name(one.speaker):
        return False
    if one.is_tight or re.search(r'[,"“”?]', one.speaker) or len(one.speaker) > 40:
        return True
    if before is None or one.line.after_blank:
        return len(one.speaker.split()) > 5
    is_under_a_name = bool(before.speaker) and not before.text
    is_wrapped = not ends_sentence(before.text) and len(before.line.text) > 50
    return is_under_a_name or is_wrapped or one.line.indent > before.line.indent


def _with_labels_like(pattern: re.Pattern[str], labelled: list[LabelledLine]) -> list[LabelledLine]:
    matches = [pattern.match(one.line.text if one.speaker else one.text) for one in labelled]
    names = [match["name"].strip() if match else "" for match in matches]
    names = [name if _is_name(name) else "" for name in names]
    found = [name for name in names if name]
    if len(found) == len(set(found)) or len(found) <= _weight(labelled):
        return labelled
    return [
        replace(one, speaker=name, text=match["text"]) if name and match else one
        for one, name, match in zip(labelled, names, matches, strict=True)
    ]


def _is_name(label: str) -> bool:
    if not looks_like_name(label) or explicit_heading(label) is not None:
        return False
    return not HAPPENINGS.issuperset(words_of(label)[-1:])


def _with_bare_names(labelled: list[LabelledLine]) -> list[LabelledLine]:
    """A name alone on its line is a label if it is bold or beside a time, and speech follows."""
    places: list[int] = []
    for place, one in enumerate(labelled[:-1]):
        before, after = labelled[max(place - 1, 0)], labelled[place + 1]
        is_timed = bool(one.time) or _is_only_a_time(before) or _is_only_a_time(after)
        is_marked = is_timed or one.line.markup is LineMarkup.BOLD
        is_name = is_marked and not one.speaker and _BARE_NAME.fullmatch(one.text)
        is_under_a_name = bool(places) and place - places[-1] <= 1 + _is_only_a_time(before)
        may_be_label = is_name and not after.speaker and not is_under_a_name
        if may_be_label and _is_name(one.text) and not ends_sentence(one.text):
            places.append(place)
    names = [labelled[place].text for place in places]
    if len(names) == len(set(names)) or len(names) <= _weight(labelled):
        return labelled
    relabelled = list(labelled)
    for place, name in zip(places, names, strict=True):
        relabelled[place] = replace(labelled[place], speaker=name, text="")
    return relabelled


def _is_only_a_time(one: LabelledLine) -> bool:
    return bool(one.time) and not one.text and not one.speaker
