"""Any file to a Work: which kind of text it is, and so which reader it needs."""

import re
from collections.abc import Sequence
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.folders import TABLE_SUFFIXES
from speakingparts.files.text import read_text, split_lines
from speakingparts.gender.corrections import Correction
from speakingparts.model import Kind, Method, Work
from speakingparts.novels.reader import read_novel
from speakingparts.novels.settings import NovelSettings
from speakingparts.screenplays.published import SLUG_KEYWORD
from speakingparts.screenplays.reader import name_in_cue, read_screenplay
from speakingparts.screenplays.settings import ScreenplaySettings
from speakingparts.transcripts.reader import SPOKEN_LINE, read_transcript

_CUE = re.compile(r"[^\W\d][\w .'’#/&-]{1,29}")
# In a screenplay about one line in four is a cue; in prose a chapter heading is far rarer.
_LEAST_CUES = 0.08
_LEAST_SLUGS = 3
_LEAST_SPOKEN_LINES = 0.6


def detect_kind(path: Path) -> Kind:
    """Tell the kind of a file from its name and the shape of its lines."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        return Kind.TRANSCRIPT
    text = read_text(path)
    lines = [line.strip() for line in split_lines(text) if line.strip()]
    if not lines:
        raise InputError(path, "It is empty", "Check that it was saved")
    if len(SLUG_KEYWORD.findall(text)) >= _LEAST_SLUGS:
        return Kind.SCREENPLAY
    if sum(map(bool, map(SPOKEN_LINE.match, lines))) >= _LEAST_SPOKEN_LINES * len(lines):
        return Kind.TRANSCRIPT
    cues = [line for line in lines if line[:2].isupper() and _is_cue(line)]
    recurring = len(cues) - len(set(map(name_in_cue, cues)))
    has_slug = any(SLUG_KEYWORD.match(line) for line in lines)
    return Kind.SCREENPLAY if has_slug or recurring >= _LEAST_CUES * len(lines) else Kind.NOVEL


def _is_cue(line: str) -> bool:
    name = line.partition("(")[0].partition(":")[0].strip()
    return name.isupper() and _CUE.fullmatch(name) is not None


def read_work(path: Path, kind: Kind | None, method: Method, known: Sequence[Correction]) -> Work:
    """Read a file with the default settings. Its characters have no gender yet."""
    match kind or detect_kind(path):
        case Kind.SCREENPLAY:
            return read_screenplay(path, ScreenplaySettings())
        case Kind.NOVEL:
            return read_novel(path, NovelSettings(), known)
        case Kind.TRANSCRIPT:
            return read_transcript(path, method)
