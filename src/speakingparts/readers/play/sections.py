"""A play's lines by heading, with front matter, lists of persons and notes set aside."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from speakingparts.files.lines import Line, LineMarkup, lines_of
from speakingparts.language.words import is_personal, words_of
from speakingparts.readers.cues import Cue
from speakingparts.readers.directions import has_entrance
from speakingparts.readers.headings import Heading, SectionKind, heading_in
from speakingparts.readers.play.cue_styles import Habits

_LEAD = re.compile(r"(?P<hashes>#{1,6}\s+)?(?:[\[{](?:Pg|p\.|Page)\s?\w{1,5}[\]}]\s*)?")
_FURNITURE = re.compile(r"(?i)(?:page |- ?)?(?:[IV\d]+-){0,2}\d{1,4}(?:\.| ?-| of \d+)?|\(more\)")


def play_lines(text: str) -> Iterator[Line]:
    """Yield the lines of a text, without page numbers and the marks of Markdown's headings."""
    after_furniture = False
    for line in lines_of(text.replace("\xa0", " ")):
        lead = _LEAD.match(line.text)
        assert lead is not None
        content, cut = line.text[lead.end() :], lead.end()
        is_furniture = not content or _FURNITURE.fullmatch(content) is not None
        if not is_furniture:
            yield Line(
                number=line.number,
                start=line.start + cut,
                indent=line.indent + cut,
                text=content,
                after_blank=line.after_blank or after_furniture,
                markup=LineMarkup.HEADING if lead["hashes"] else LineMarkup.PLAIN,
            )
        after_furniture = is_furniture


# More cues than this are dialogue wherever they stand. A preface quotes fewer.
_MOST_STRAY_CUES = 30
_MOST_STRAY_SHARE = 0.15
# Dialogue has a cue in every few lines.
_MOST_LINES_PER_CUE = 15
_LEAST_PERSONAL_CUES = 3
_LONGEST_LIST_OF_PERSONS = 150


@dataclass(frozen=True)
class PlaySection:
    """The indexes of the lines from one heading to the next, and what they hold.

    Attributes:
        heading: Stands on the first line. None for the start of the text.
        lines: All of it.
        persons: The part that lists the persons.
        acted: The part that is the play.
    """

    heading: Heading | None
    lines: range
    persons: range = range(0)
    acted: range = range(0)

    @property
    def part(self) -> SectionKind | None:
        return self.heading.part if self.heading else None


def find_sections(
    lines: Sequence[Line], cues: Mapping[int, Cue], habits: Habits
) -> list[PlaySection]:
    """Divide the lines at their headings."""
    headings = {}
    for index, line in enumerate(lines):
        heading = heading_in(line)
        if heading and not _is_spoken(index, heading, lines, cues):
            headings[index] = heading
    headings = _without_breaks_in_lists(headings)
    sections = [
        PlaySection(headings.get(start), range(start, stop))
        for start, stop in pairwise(sorted({0, *headings, len(lines)}))
    ]
    opening = _opening(sections, cues)
    filled, in_apparatus = [], False
    for number, section in enumerate(sections):
        if section.part is not SectionKind.BREAK:
            in_apparatus = section.part is SectionKind.APPARATUS
        own = [index for index in section.lines if index in cues]
        is_front = number < opening and section.part is not SectionKind.FRAME
        if section.part is SectionKind.PERSONS:
            end = section.lines.stop if is_front else _end_of_list(section, lines, cues)
            listed = range(section.lines.start + 1, end)[:_LONGEST_LIST_OF_PERSONS]
            section = replace(section, persons=listed, acted=range(end, section.lines.stop))
        elif is_front or (in_apparatus and _are_stray(own, section, lines, cues)):
            pass
        elif section.part is None or in_apparatus:
            in_apparatus = False
            start = _start_of_dialogue(own, cues, habits, default=section.lines.stop)
            start = _with_opening_direction(start, section, lines)
            section = replace(section, acted=range(start, section.lines.stop))
        else:
            section = replace(section, acted=section.lines)
        filled.append(section)
    return filled


def _are_stray(
    own: Sequence[int], section: PlaySection, lines: Sequence[Line], cues: Mapping[int, Cue]
) -> bool:
    """Tell the cues that a preface or a note quotes from a play that goes on without a heading."""
    if len(section.lines) > _MOST_LINES_PER_CUE * len(own):
        return len(own) < _MOST_STRAY_SHARE * len(cues)
    openings = (lines[min(i + 1, len(lines) - 1) if cues[i].stands_alone else i] for i in own)
    is_talk = sum(is_personal(line.text) for line in openings) >= _LEAST_PERSONAL_CUES
    return not is_talk and len(own) <= _most_stray(cues)


def _most_stray(cues: Mapping[int, Cue]) -> float:
    return min(_MOST_STRAY_CUES, _MOST_STRAY_SHARE * len(cues))


def _is_spoken(
    index: int, heading: Heading, lines: Sequence[Line], cues: Mapping[int, Cue]
) -> bool:
    """Tell whether what looks like a heading is a speech's first words, or its speaker."""
    line, above = lines[index], cues.get(index - 1)
    if heading.part is SectionKind.FRAME and index in cues and index + 1 < len(lines):
        return not lines[index + 1].after_blank and index + 1 not in cues
    if heading.part is SectionKind.APPARATUS and index in cues and not cues[index].stands_alone:
        return True
    if line.is_heading or line.text[: heading.length].isupper():
        return False
    if above and above.stands_alone and not line.after_blank:
        return True
    return not line.after_blank and lines[index - 1].text[-1].islower()


def _without_breaks_in_lists(headings: Mapping[int, Heading]) -> dict[int, Heading]:
    """A rule right under the heading of a list of persons only underlines it."""
    return {
        index: heading
        for index, heading in headings.items()
        if heading.part is not SectionKind.BREAK
        or index - 1 not in headings
        or headings[index - 1].part is not SectionKind.PERSONS
    }


def _opening(sections: Sequence[PlaySection], cues: Mapping[int, Cue]) -> int:
    """Find the first act or scene. Tables of contents have their own, with no dialogue above."""
    opening, seen, has_act = 0, 0, False
    for number, section in enumerate(sections):
        if seen > _most_stray(cues):
            break
        if section.heading and section.heading.opens_the_play:
            if section.part is SectionKind.ACT or not has_act:
                opening = number
            has_act = has_act or section.part is SectionKind.ACT
        speakers = Counter(cues[index].words for index in section.lines if index in cues)
        is_scene = section.part in (SectionKind.ACT, SectionKind.SCENE, SectionKind.BREAK)
        recur = any(count > 1 for count in speakers.values())
        if has_act and is_scene and recur:
            break
        is_beside_the_play = section.part in (SectionKind.PERSONS, SectionKind.FRAME)
        if recur or not is_beside_the_play:
            seen += speakers.total()
    return opening


def _end_of_list(section: PlaySection, lines: Sequence[Line], cues: Mapping[int, Cue]) -> int:
    """Entries may look like cues. The dialogue starts with a cue for someone already listed."""
    speakers = Counter(cues[index].words for index in section.lines if index in cues)
    if all(count == 1 for count in speakers.values()):
        return section.lines.stop
    listed: set[str] = set()
    for index in section.lines[1:]:
        text, cue = lines[index].text, cues.get(index)
        if cue and cue.stands_alone and index + 1 < len(lines):
            if index + 1 in cues:
                cue = None
            else:
                text = lines[index + 1].text
        if cue and (listed.issuperset(cue.words) or is_personal(text)):
            return index
        if text[0] in "[(" and lines[index].after_blank and listed:
            return index
        listed.update(words_of(lines[index].text)[: len(cue.words) + 1 if cue else None])
    return section.lines.stop


def _start_of_dialogue(
    own: Sequence[int], cues: Mapping[int, Cue], habits: Habits, default: int
) -> int:
    """Without a heading, a play starts where its cues stand close, after the title and author."""
    for index, following in pairwise([*own, default]):
        cue = cues[index]
        is_title = cue.stands_alone and not habits.recurs(cue)
        if habits.recurs(cue) or (not is_title and following - index <= _MOST_LINES_PER_CUE):
            return index
    return default


def _with_opening_direction(start: int, section: PlaySection, lines: Sequence[Line]) -> int:
    """The paragraph above the first cue may say who is there."""
    above = range(section.lines.start, start)
    opening = next((index for index in reversed(above) if lines[index].after_blank), start)
    if opening < start < section.lines.stop and has_entrance(lines[opening].text):
        return opening
    return start
