"""A play's text to its elements, with each speaker still as the cue has it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from speakingparts.files.documents import Document
from speakingparts.files.lines import Line
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import is_personal, words_of
from speakingparts.readers import directions
from speakingparts.readers.cueing import is_numbered_field
from speakingparts.readers.cues import Cue
from speakingparts.readers.directions import Conventions
from speakingparts.readers.headings import SectionKind
from speakingparts.readers.play.elements import Direction, PlayPart, SceneStart, SpokenText, Unacted
from speakingparts.readers.play.sections import PlaySection

_DIRECTION_STYLE = re.compile(r"(?i)direction|action|parenthetical")
_LEFT_OVER = re.compile(r"(?:[\s_*]|[.:,;](?![.]| \.))*+")
_VERSE_NUMBER = re.compile(r"(?m)(?<=   )\d{1,4}\s*?$")
_EMPHASIS = re.compile(r"[_*]")
_OPENS_WITH_BRACKET = re.compile(r"[_*]?[\[(]")
_STANZA_NUMBER = re.compile(r"[IVX]+\.?")
_LONGEST_PLACE = 80


def conventions_of(
    lines: Sequence[Line], cues: Mapping[int, Cue], sections: Sequence[PlaySection]
) -> Conventions:
    """Count how the acted lines mark their directions."""
    acted = [(index, lines[index]) for section in sections for index in section.acted]
    text = "\n".join(line.text for _, line in acted)
    uncued = [line.text for index, line in acted if line.after_blank and index not in cues]
    marked = sum(opening[0] in "[(_*" for opening in uncued)
    in_cues = frozenset(word for cue in cues.values() for word in cue.words)
    is_mostly_unmarked = 2 * marked < len(uncued) - _speeches_apart(lines, cues)
    return Conventions(
        has_square_brackets=len(re.findall(r"\[[^\]]{4}", text)) > text.count("("),
        has_bare_directions=is_mostly_unmarked or any(map(directions.is_entrance, uncued)),
        speakers=in_cues - WORDS["links_in_cues"],
    )


def _speeches_apart(lines: Sequence[Line], cues: Mapping[int, Cue]) -> int:
    """Count the speeches that a blank line parts from their cue."""
    below = (lines[i + 1] for i, cue in cues.items() if cue.stands_alone and i + 1 < len(lines))
    return sum(line.after_blank for line in below)


def blocks_of(
    acted: range, lines: Sequence[Line], cues: Mapping[int, Cue], conventions: Conventions
) -> Iterator[range]:
    """Divide at blank lines and at cues. A direction on a line of its own is a block too."""
    starts = {acted.start, acted.stop}
    on_one_line = sum(index in cues and not cues[index].stands_alone for index in acted)
    is_unwrapped = 2 * on_one_line >= len(acted)
    for index in acted:
        text = lines[index].text
        if lines[index].after_blank or index in cues:
            starts.add(index)
        elif directions.is_entrance(text):
            starts.add(index)
            if text.endswith("."):
                starts.add(index + 1)
        elif is_unwrapped and directions.tells_of_an_action(text, conventions):
            starts |= {index, index + 1}
    return (range(start, stop) for start, stop in pairwise(sorted(starts)))


def lay_out(
    document: Document,
    lines: Sequence[Line],
    cues: Mapping[int, Cue],
    sections: Sequence[PlaySection],
) -> list[PlayPart]:
    """Go through the acted part of each section, paragraph by paragraph."""
    stage = _Stage(
        document=document,
        conventions=conventions_of(lines, cues, sections),
        line_index=LineIndex(document.text),
        has_numbered_scenes=any(s.heading and s.heading.scene and s.acted for s in sections),
    )
    for section in sections:
        stage.open(section, lines)
        for block in blocks_of(section.acted, lines, cues, stage.conventions):
            first, end = lines[block.start], lines[block.stop - 1].end
            if section.heading and block.start == section.lines.start:
                stage.direct(
                    document.text[first.start + section.heading.length : end], first.number
                )
            else:
                stage.read(first, end, cues.get(block.start))
    return stage.elements


@dataclass
class _Stage:
    """Follows the act, the scene and the speaker through the blocks."""

    document: Document
    conventions: Conventions
    line_index: LineIndex
    has_numbered_scenes: bool
    elements: list[PlayPart] = field(default_factory=list)
    act: str = ""
    scene: str = ""
    speaker: str = ""
    awaits_speech: bool = False
    in_frame: bool = False
    frame_is_spoken: bool = False

    def open(self, section: PlaySection, lines: Sequence[Line]) -> None:
        heading, unacted = section.heading, (i for i in section.lines if i not in section.acted)
        for line in map(lines.__getitem__, unacted):
            last = self.elements[-1] if self.elements else None
            if isinstance(last, Unacted) and not line.after_blank and not section.persons:
                self.elements[-1] = Unacted(f"{last.text} {_plain(line.text)}", last.line)
            else:
                self.elements.append(Unacted(_plain(line.text), line.number))
        if section.part is SectionKind.PERSONS:
            self.act, self.scene = "", ""
        elif heading and heading.act and section.acted:
            self.act, self.scene = heading.act, heading.scene
            self.in_frame, self.frame_is_spoken = section.part is SectionKind.FRAME, False
        elif heading and heading.scene and section.acted:
            self._name_scene(heading.scene)
        self._start_scene(lines[section.acted.start].number if section.acted else 0)

    def read(self, first: Line, end: int, cue: Cue | None) -> None:
        text = self.document.text[first.start : end]
        if cue and cue.is_effect:
            self.speaker = ""
            self.direct(text, first.number)
        elif cue:
            self.speaker, self.awaits_speech = cue.name, True
            self._speak(first.start + cue.length, end, after_cue=True)
        elif _heads_a_song(text):
            self.elements.append(Unacted(_plain(text), first.number))
        elif not self.awaits_speech and _is_place(first, text, self.conventions):
            self._change_place(text, first.number)
        elif self._is_direction(first, text):
            self.direct(text, first.number)
        else:
            self._speak(first.start, end, after_cue=self.awaits_speech)

    def direct(self, text: str, line: int, speaker: str = "") -> None:
        if words := _plain(text).strip("[](){}.,: "):
            self.elements.append(Direction(words, line, speaker))

    def _start_scene(self, line: int) -> None:
        self.speaker, self.awaits_speech = "", False
        self.elements.append(SceneStart(", ".join(filter(None, (self.act, self.scene))), line))

    def _name_scene(self, name: str) -> None:
        """A prologue ends at the next scene, unless it has numbered scenes of its own."""
        if self.frame_is_spoken and not self.scene.startswith("SCENE"):
            self.act, self.in_frame, self.frame_is_spoken = "", False, False
        self.scene = name

    def _change_place(self, text: str, line: int) -> None:
        if self.has_numbered_scenes:
            self.direct(text, line)
        else:
            self._name_scene(_plain(text).rstrip(".,"))
            self._start_scene(line)

    def _is_direction(self, first: Line, text: str) -> bool:
        if _DIRECTION_STYLE.search(self.document.styles.get(first.number, "")):
            return True
        if is_numbered_field(first.text):
            return True
        if not self.speaker and not directions.is_plainly_spoken(text):
            return True
        if _OPENS_WITH_BRACKET.match(text):
            return False  # what follows the bracket may be spoken
        if self.awaits_speech:
            return directions.is_entrance(text)
        last = next(one for one in reversed(self.elements) if not isinstance(one, Unacted))
        runs_on = isinstance(last, SpokenText) and (last.text[-1].isalpha() or last.text[-1] == ",")
        if text[0].islower() and runs_on:
            return False
        return directions.is_direction(text, self.conventions)

    def _speak(self, start: int, end: int, after_cue: bool) -> None:
        text, position = self.document.text[start:end], 0
        marked = directions.marked_directions(text, self.conventions, after_cue)
        is_in_speech = after_cue
        for opening, closing, is_note in marked:
            is_in_speech |= self._say(start + position, start + opening)
            if not is_note:
                line = self.line_index.line_of(start + opening)
                self.direct(text[opening:closing], line, self.speaker if is_in_speech else "")
            position = closing
        self._say(start + position, end)

    def _say(self, start: int, end: int) -> bool:
        """Add a stretch of speech, if there are any words in it."""
        source = self.document.text
        left_over = _LEFT_OVER.match(source, start, end)
        start = left_over.end() if left_over else start
        written = source[start:end].rstrip()
        text = _plain(_VERSE_NUMBER.sub("", written))
        if not any(map(str.isalnum, text)):
            return False
        place = self.line_index.line_of(start), start, start + len(written)
        self.elements.append(SpokenText(self.speaker, text, *place, follows_cue=self.awaits_speech))
        self.frame_is_spoken = self.in_frame
        self.awaits_speech = False
        return True


def _plain(text: str) -> str:
    return fold_space(_EMPHASIS.sub("", text))


def _heads_a_song(text: str) -> bool:
    if len(text) > _LONGEST_PLACE or is_personal(text.replace(" I", "")):
        return False
    words = words_of(text)
    is_title = text.isupper() or len(words) <= 2
    is_song = is_title and not WORDS["song_parts"].isdisjoint(words)
    return is_song or _STANZA_NUMBER.fullmatch(text) is not None


def _is_place(first: Line, text: str, conventions: Conventions) -> bool:
    """Tell a title in capitals from a shout, a direction, or the names of those on stage."""
    if len(text) > _LONGEST_PLACE or not (first.is_heading or text.isupper()):
        return False
    if text[0] in '[("“' or text[-1] in "!?" or is_personal(text):
        return False
    words = words_of(text)
    if not words or words[0] in WORDS["stage_words"]:
        return False
    return first.is_heading or words[0] not in conventions.speakers
