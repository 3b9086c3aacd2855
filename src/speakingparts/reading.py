"""Any file to a Work: which kind of text it is, and so which reader it needs."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document, Format, read_document
from speakingparts.files.text import split_lines
from speakingparts.characters.corrections import Correction
from speakingparts.model import Kind, Method, Work
from speakingparts.readers.novel.reader import parse_novel
from speakingparts.attribution.settings import NovelSettings
from speakingparts.readers.screenplay.indentation import SLUG_KEYWORD
from speakingparts.readers.screenplay.reader import parse_screenplay
from speakingparts.readers.screenplay.settings import ScreenplaySettings
from speakingparts.readers.screenplay.shapes import written_name
from speakingparts.readers.transcript.reader import SPOKEN_LINE, is_table, read_transcript

_CUE = re.compile(r"[^\W\d][\w .'’#/&-]{1,29}")
# In a screenplay about one line in four is a cue; in prose a chapter heading is far rarer.
_LEAST_CUES = 0.08
_LEAST_SLUGS = 3
_LEAST_SPOKEN_LINES = 0.6


def detect_kind(document: Document) -> Kind:
    """Tell the kind of a text from its format and the shape of its lines."""
    if document.format in (Format.FOUNTAIN, Format.FINAL_DRAFT):
        return Kind.SCREENPLAY
    text = document.text
    if len(list(islice(SLUG_KEYWORD.finditer(text), _LEAST_SLUGS))) == _LEAST_SLUGS:
        return Kind.SCREENPLAY
    lines = [line.strip() for line in split_lines(text) if line.strip()]
    if not lines:
        raise InputError(document.path, "It is empty", "Check that it was saved")
    if sum(map(bool, map(SPOKEN_LINE.match, lines))) >= _LEAST_SPOKEN_LINES * len(lines):
        return Kind.TRANSCRIPT
    cues = [line for line in lines if line[:2].isupper() and _is_cue(line)]
    recurring = len(cues) - len(set(map(written_name, cues)))
    has_slug = any(SLUG_KEYWORD.match(line) for line in lines)
    return Kind.SCREENPLAY if has_slug or recurring >= _LEAST_CUES * len(lines) else Kind.NOVEL


def _is_cue(line: str) -> bool:
    name = line.partition("(")[0].partition(":")[0].strip()
    return name.isupper() and _CUE.fullmatch(name) is not None


def read_work(
    path: Path,
    kind: Kind | None,
    method: Method,
    known: Sequence[Correction] = (),
    screenplays: ScreenplaySettings | None = None,
    novels: NovelSettings | None = None,
    cache: Path | None = None,
) -> Work:
    """Read a file of any kind. Its characters have no gender yet."""
    if kind is Kind.TRANSCRIPT or (kind is None and is_table(path)):
        return read_transcript(path, method)
    document = read_document(path)
    match kind or detect_kind(document):
        case Kind.SCREENPLAY:
            return parse_screenplay(document, method, screenplays or ScreenplaySettings())
        case Kind.NOVEL:
            return parse_novel(document, method, novels or NovelSettings(), known, cache)
        case Kind.TRANSCRIPT:
            return read_transcript(path, method)
