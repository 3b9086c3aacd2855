"""Subtitles to a Work: SRT, WebVTT, SBV, and SubStation Alpha (ASS and SSA)."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from speakingparts.characters.first_names import is_first_name
from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.files.lines import Line, lines_of
from speakingparts.files.text import fold_space, with_plain_spaces
from speakingparts.model import Work
from speakingparts.readers.cueing import ends_sentence
from speakingparts.readers.cues import looks_like_name
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.transcript.captions import Caption, work_of_captions
from speakingparts.readers.transcript.containers import TIMING
from speakingparts.readers.transcript.entries import Entry, seconds_in

_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?\s([^<>]{1,120})>|</v>")
_TAG = re.compile(r"<rt>[^<]{0,80}|</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}|\{/?[biu]\}")
_BREAK = re.compile(r"(?i)<br ?/?>|\\[Nh]")
_CLOSING = {"[": "]", "(": ")"}
_LEAST_NAMED_CUES = 0.9
_MOST_FLICKER = 0.06  # seconds between two cues that touch
_USUAL_FIELDS = ["layer", "start", "end", "style", "name", "l", "r", "v", "effect", "text"]
_OVERRIDE = re.compile(r"\{[^{}]*+\}")
_DRAWING = re.compile(r"\\p[1-9]")
# Styles for what is written on the screen or sung over the titles.
_NOT_SPOKEN = re.compile(
    r"(?i)\b(?:signs?|titles?|(?-i:OP|ED)|karaoke|songs?|lyrics|credits?)(?![a-z])"
)


@dataclass(frozen=True, slots=True)
class SubtitleCue:
    """What is shown from one time to another, with its speaker if the format has that field."""

    start: str
    end: str
    lines: list[Line]
    voice: str = ""


def cues_in(text: str) -> list[SubtitleCue]:
    """Find the cues, also where blank lines are missing or doubled."""
    lines = lines_of(with_plain_spaces(text))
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


def substation_cues(text: str) -> list[SubtitleCue]:
    """Find the events that are dialogue. A line `Format:` gives the order of their fields."""
    fields, events = _USUAL_FIELDS, []
    for line in lines_of(with_plain_spaces(text)):
        kind, _, values = line.text.partition(":")
        if kind == "Format" and values.lower().rstrip().endswith("text"):
            fields = [field.strip().lower().replace("actor", "name") for field in values.split(",")]
        elif kind == "Dialogue":
            cells = (cell.strip() for cell in values.split(",", len(fields) - 1))
            events.append((line, defaultdict(str, zip(fields, cells, strict=False))))
    # Where nobody fills in the names, each speaker often has a style.
    styles = {event["style"].lower() for _, event in events}
    by_style = 3 * sum(map(is_first_name, styles)) >= len(styles) > 1
    voice = "style" if by_style and not any(event["name"] for _, event in events) else "name"
    cues = []
    for line, event in events:
        if not _NOT_SPOKEN.search(event["style"]) and not _DRAWING.search(event["text"]):
            shown = line._replace(text=_OVERRIDE.sub("", event["text"]), markup_end=line.end)
            cues.append(SubtitleCue(event["start"], event["end"], [shown], event[voice]))
    return sorted(cues, key=lambda cue: seconds_in(cue.start) or 0)


def captions_of(cues: Sequence[SubtitleCue]) -> Iterator[Caption]:
    """Yield each line of each cue without its tags, and with the speaker of any voice tag."""
    names_stand_above = _names_stand_above(cues)
    ended = None
    for number, cue in enumerate(cues):
        started = seconds_in(cue.start)
        silence = max(started - ended, 0) if started is not None and ended is not None else 0
        ended = seconds_in(cue.end)
        voice, lines = cue.voice, cue.lines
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
                text = fold_space(with_plain_spaces(html.unescape(_TAG.sub("", part))))
                if text:
                    yield Entry(voice, text, line.number, start=line.start, end=line.end)


def _without_repeats(captions: Iterator[Caption]) -> Iterator[Caption]:
    """Keep a line once, if it stays on the screen from cue to cue or grows there word by word.

    Roll-up captions and highlighted words do so. Their cues touch, which a repeated "No." does not.
    """
    shown: list[Entry] = []
    for _, group in groupby(captions, key=lambda caption: caption.cue):
        lines = list(group)
        earlier = shown if lines[0].silence <= _MOST_FLICKER else []
        for line in lines:
            entry = line.entry
            same = [one.text for one in earlier if one.speaker == entry.speaker]
            start = next((text for text in same if f"{entry.text} ".startswith(f"{text} ")), "")
            if start and start != entry.text and ends_sentence(start):
                start = ""
            if rest := entry.text[len(start) :].strip():
                yield replace(line, entry=replace(entry, text=rest)) if start else line
        shown = [line.entry for line in lines]


def read_subtitles(document: Document, steps: ReadingSteps) -> Work:
    """Find who says each cue, or refuse."""
    cues = cues_in(document.text) or substation_cues(document.text)
    if not cues:
        cause = "It has no subtitle cue, which opens with a line like 00:00:01,000 --> 00:00:02,000"
        raise InputError(
            document.path, cause, "Export it again, or rename it to .txt if it is text"
        )
    return work_of_captions(document, list(_without_repeats(captions_of(cues))), steps)
