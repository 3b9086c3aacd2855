"""The cues of SRT and WebVTT to a Work."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.lines import Line
from speakingparts.files.text import fold_space, split_lines
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.caption_lines import Caption
from speakingparts.readers.transcript.captions import work_of_captions
from speakingparts.readers.transcript.entries import Entry
from speakingparts.readers.transcript.lines import plain_lines, with_plain_spaces
from speakingparts.readers.transcript.times import seconds_in
from speakingparts.readers.transcript.words import ends_sentence, looks_like_name

_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,6})?"
# Settings may follow. YouTube's SBV has a comma for the arrow.
TIMING = re.compile(rf"({_TIME})(?:\s{{0,9}}[-–—]{{1,2}} ?>\s{{0,9}}|,)({_TIME})(?:\s++\w+:\S++)*+")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?\s([^<>]{1,120})>|</v>")
_TAG = re.compile(r"<rt>[^<]{0,80}|</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}|\{/?[biu]\}")
_BREAK = re.compile(r"(?i)<br ?/?>|\\N")
_CLOSING = {"[": "]", "(": ")"}
_LEAST_NAMED_CUES = 0.9

_HEAD = 3000
# A cue has a number, a timing and two or three lines of text.
_MOST_LINES_PER_CUE = 8


@dataclass(frozen=True, slots=True)
class SubtitleCue:
    """What is shown from one time to another."""

    start: str
    end: str
    lines: list[Line]


def cues_in(text: str) -> list[SubtitleCue]:
    """Find the cues, also where blank lines are missing or doubled."""
    lines = list(plain_lines(with_plain_spaces(text)))
    timings = [TIMING.fullmatch(line.text) for line in lines]
    is_webvtt = bool(lines) and lines[0].text.startswith("WEBVTT")
    cues: list[SubtitleCue] = []
    in_cue = False
    for line, timing, next_timing in zip(lines, timings, [*timings[1:], None], strict=False):
        may_be_identifier = line.text.isdecimal() or (is_webvtt and line.after_blank)
        if timing:
            cues.append(SubtitleCue(timing[1], timing[2], []))
            in_cue = True
        elif line.after_blank and _NOT_A_CUE.match(line.text) and is_webvtt:
            in_cue = False
        elif in_cue and not (next_timing and may_be_identifier):
            cues[-1].lines.append(line)
    return cues


def captions_of(cues: Sequence[SubtitleCue]) -> Iterator[Caption]:
    """Yield each line of each cue without its tags, and with the speaker of any voice tag."""
    names_stand_above = _names_stand_above(cues)
    ended = None
    for number, cue in enumerate(cues):
        started = seconds_in(cue.start)
        silence = max(started - ended, 0) if started is not None and ended is not None else 0
        ended = seconds_in(cue.end)
        voice, lines = "", cue.lines
        if names_stand_above and _opens_with_name(cue):
            voice, lines = lines[0].text, lines[1:]
        for entry in _entries(_with_brackets_whole(lines), voice):
            yield Caption(replace(entry, time=cue.start), number, silence)
            silence = 0


def _opens_with_name(cue: SubtitleCue) -> bool:
    name = cue.lines[0].text if len(cue.lines) > 1 else ""
    return (
        name[:1].isalpha() and looks_like_name(name) and ":" not in name and not ends_sentence(name)
    )


def _names_stand_above(cues: Sequence[SubtitleCue]) -> bool:
    """Teams puts the speaker's name alone on the first line of every cue."""
    names = [cue.lines[0].text for cue in cues if _opens_with_name(cue)]
    return len(names) >= _LEAST_NAMED_CUES * len(cues) and len(set(names)) < len(names)


def _with_brackets_whole(lines: Sequence[Line]) -> Iterator[Line]:
    """Join the two lines of a description of sound."""
    held = None
    for line in lines:
        if held:
            yield held._replace(text=f"{held.text} {line.text}", markup_end=line.end)
            held = None
        elif any(line.text.count(mark) > line.text.count(end) for mark, end in _CLOSING.items()):
            held = line
        else:
            yield line
    if held:
        yield held


def _entries(lines: Iterator[Line], voice: str) -> Iterator[Entry]:
    for line in lines:
        # The pieces are text, then by turns a voice tag's name (None for its end) and text.
        pieces = _VOICE.split(line.text)
        for index in range(0, len(pieces), 2):
            if index:
                voice = fold_space(html.unescape(pieces[index - 1] or ""))
            for part in _BREAK.split(pieces[index]):
                text = fold_space(html.unescape(_TAG.sub("", part)))
                if text:
                    yield Entry(voice, text, line.number, start=line.start, end=line.end)


def fit(document: Document) -> float:
    """Tell subtitles by their suffix or their timings, whether or not they name speakers."""
    lines = [
        line.strip()
        for line in split_lines(with_plain_spaces(document.text[:_HEAD]))
        if line.strip()
    ]
    timings = sum(TIMING.fullmatch(line) is not None for line in lines)
    is_timed = timings > 0 and timings * _MOST_LINES_PER_CUE >= len(lines)
    return float(document.format is formats.SUBTITLES or lines[:1] == ["WEBVTT"] or is_timed)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Find who says each cue, or refuse."""
    cues = cues_in(document.text)
    if not cues:
        cause = "It has no subtitle cue, which opens with a line like 00:00:01,000 --> 00:00:02,000"
        raise InputError(
            document.path, cause, "Export it again, or rename it to .txt if it is text"
        )
    return work_of_captions(document, list(captions_of(cues)), steps)


SUBTITLES = Reader(Kind.TRANSCRIPT, fit, read)
