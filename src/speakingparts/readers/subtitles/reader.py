"""SRT and WebVTT to a Work."""

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.text import split_lines
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.subtitles.cues import TIMING, captions_of, cues_in
from speakingparts.readers.transcript.captions import work_of_captions
from speakingparts.readers.transcript.lines import with_plain_spaces

_HEAD = 3000
# A cue has a number, a timing and two or three lines of text.
_MOST_LINES_PER_CUE = 8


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
