"""Transcripts as text, with `Name: line` for each speech."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from speakingparts.files.documents import Document
from speakingparts.files.text import split_lines
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.entries import SCENE_MARKER, Entry, assemble

SPOKEN_LINE = re.compile(
    r"\s*+(?P<speaker>[^\W\d][\w \xa0.'’&#-]{0,39}?)(?:\s?\([^()]{0,80}\))?:\s++(?P<text>\S.*)"
)
_RUNS_ON = "\n"
_SCENE_HEADING = re.compile(r"\s*+(?:[\[(]\s?(?i:scene|cut to)\b|(?:INT|EXT)\.|(?i:scene) \d)")
_LEAST_SPOKEN_LINES = 0.6


def fit(document: Document) -> float:
    """Most lines have to be speeches. Any text fits a little, which a table's reader does not."""
    lines = [line.strip() for line in split_lines(document.text) if line.strip()]
    spoken = sum(bool(SPOKEN_LINE.match(line)) for line in lines)
    return 0.8 if spoken >= _LEAST_SPOKEN_LINES * len(lines) else 0.01


def read(document: Document, steps: ReadingSteps) -> Work:
    """Stage directions inside a line stay in it, as in the paper."""
    return assemble(document, _entries(document), steps.labels)


def _entries(document: Document) -> Iterable[Entry]:
    entries: list[Entry] = []
    offset, runs_on = 0, False
    for number, whole in enumerate(split_lines(document.text), start=1):
        line, end = whole.rstrip(), offset + len(whole.rstrip())
        if _SCENE_HEADING.match(line):
            entries.append(Entry(SCENE_MARKER, line, number))
        elif match := SPOKEN_LINE.match(line):
            speaker, start = match["speaker"].strip(), offset + match.start("text")
            entries.append(Entry(speaker, match["text"], number, start=start, end=end))
        elif line and runs_on and line.lstrip()[0] not in "[(":
            entries.append(Entry(_RUNS_ON, line.lstrip(), number, end=end))
        elif line:
            entries.append(Entry("", line, number))
        is_speech = bool(line) and entries[-1].end is not None
        runs_on = is_speech and not line.endswith(tuple('.!?…)]"”'))
        offset += len(whole) + 1
    return _with_wrapped_lines_joined(entries)


def _with_wrapped_lines_joined(entries: list[Entry]) -> Iterable[Entry]:
    starts = [i for i, entry in enumerate(entries) if entry.speaker != _RUNS_ON]
    for start, stop in pairwise([*starts, len(entries)]):
        text = " ".join(entry.text for entry in entries[start:stop])
        yield replace(entries[start], text=text, end=entries[stop - 1].end)


TRANSCRIPT_TEXT = Reader(Kind.TRANSCRIPT, fit, read)
