"""Transcripts as text, with a label before each speech: plain, Markdown, wiki markup or HTML."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.folders import suffix_of
from speakingparts.files.lines import Line
from speakingparts.model import Kind, Work
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.transcript.captions import without_speakers
from speakingparts.readers.transcript.entries import SCENE_MARKER, Entry, assemble, joined
from speakingparts.readers.transcript.lines import plain_lines, with_plain_spaces
from speakingparts.readers.transcript.markdown import is_markdown, without_markdown
from speakingparts.readers.transcript.places import SLUG_LINE
from speakingparts.readers.transcript.roles import LineWithRole, Role, parts_of
from speakingparts.readers.transcript.speakers import label_lines
from speakingparts.readers.transcript.web_page import page_lines
from speakingparts.readers.transcript.wiki import is_wiki, without_wiki_markup

# Any text fits a little, so that `--kind transcript` gives it to this reader and not a table's.
_FLOOR = 0.01
_LEAST_FIT, _FULL_FIT = 0.5, 0.8
_ABOVE_A_SCREENPLAY = 0.92
# Shares of the text, directions in brackets apart, that are speeches.
_NEXT_TO_NOTHING = 0.1
_LEAST_SPEECH = 0.4
_FULL_SPEECH = 0.65
_ONLY_SPEECH = 0.9
# A label does not vouch for more than a long paragraph.
_MOST_LETTERS_OF_A_SPEECH = 2000
# More labels than this, of which none comes back, are a form or a glossary.
_MOST_SPEECHES_OF_A_SKETCH = 5
# Captions have a time on every line or every other.
_LEAST_TIMED_LINES = 0.4
_LEAST_TIMES = 4
# With fewer labels than this for each time, most changes of speaker have none.
_LEAST_LABELS_PER_TIME = 0.2
# `fit` reads three stretches of this many letters.
_SAMPLE = 5000
_QUOTE_MARK = re.compile(r'["“‘«]')
# A quick look, which spares most screenplays and prose a closer one.
_MAY_BE_LABELLED = re.compile(
    r"(?m)(?:^|(?<=[\r\]]))[ \t]*+(?![\w \t]{0,12}\b(?:INT|EXT|CONTINUED)\b)(?:[-*+>] )?"
    r"(?:[^\n\r:：]{0,140}+(?<! TO)[:：]"
    r"|[\[<|;]|\*\*|__|'''|\{\{"
    r"|\w[\w .'’#]{0,39}?(?:\t| [-–—|] |[–—]))"
)


def fit(document: Document) -> float:
    """Go by how much of the text is speeches by speakers who come back."""
    if document.format in (formats.TABLE, formats.XML, formats.FINAL_DRAFT):
        return _FLOOR
    sample = _sample(document.text)
    if not document.markup and len(
        _MAY_BE_LABELLED.findall(sample)
    ) * _MOST_LETTERS_OF_A_SPEECH < len(sample):
        return _FLOOR
    parts = _parts(document, sample)
    share = _share_of_speech(parts) if _is_dialogue(parts) else 0
    if share < _LEAST_SPEECH:
        return _LEAST_FIT if _is_captions(parts) else _FLOOR
    has_slug_lines = any(p.role is Role.SCENE and SLUG_LINE.match(p.text) for p in parts)
    speeches = [part for part in parts if part.role is Role.SPEECH]
    is_inline = 2 * sum(bool(speech.text) for speech in speeches) > len(speeches)
    if has_slug_lines and is_inline and share >= _ONLY_SPEECH:
        return _ABOVE_A_SCREENPLAY
    rise = min((share - _LEAST_SPEECH) / (_FULL_SPEECH - _LEAST_SPEECH), 1)
    return _LEAST_FIT + rise * (_FULL_FIT - _LEAST_FIT)


def read(document: Document, steps: ReadingSteps) -> Work:
    """Stage directions inside a line stay in it, as in the paper."""
    source = with_plain_spaces(document.text)
    parts = _parts(document, source)
    speeches = sum(part.role is Role.SPEECH for part in parts)
    times = sum(bool(part.labelled.time) for part in parts)
    if _is_captions(parts) and speeches < _LEAST_LABELS_PER_TIME * times:
        raise without_speakers(document.path, share_known=speeches / times)
    if _share_of_speech(parts) < _NEXT_TO_NOTHING:
        cause = f"It does not read as a transcript: {speeches} line(s) open with a speaker's name"
        remedy = "Write each speech as `Name: words`, or give another --kind"
        raise InputError(document.path, cause, remedy)
    return assemble(document, _entries(parts, source if document.is_verbatim else ""), steps.labels)


def _sample(text: str) -> str:
    if len(text) > 3 * _SAMPLE:
        starts = (len(text) * sixth // 6 - _SAMPLE // 2 for sixth in (1, 3, 5))
        text = (
            "\n".join(text[start : start + _SAMPLE] for start in starts)
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )
    return with_plain_spaces(text)


def _parts(document: Document, text: str) -> list[LineWithRole]:
    lines: Iterable[Line] = plain_lines(text)
    head = document.text[: 3 * _SAMPLE].replace("\r", "\n")
    if document.markup:
        lines = page_lines(document.markup)
    elif suffix_of(document.path) == ".md" or is_markdown(head):
        lines = without_markdown(lines)
    elif is_wiki(head):
        lines = without_wiki_markup(lines)
    return parts_of(label_lines(lines))


def _is_dialogue(parts: Sequence[LineWithRole]) -> bool:
    counts = Counter(p.labelled.speaker.casefold() for p in parts if p.role is Role.SPEECH)
    others = sum(part.role in (Role.OTHER, Role.PARAGRAPH) for part in parts)
    if counts.total() <= _MOST_SPEECHES_OF_A_SKETCH:
        return counts.total() > others or (len(counts) > 1 and max(counts.values()) > 1)
    return 3 * sum(count for count in counts.values() if count > 1) >= counts.total()


def _is_captions(parts: Sequence[LineWithRole]) -> bool:
    times = sum(bool(part.labelled.time) for part in parts)
    return times >= max(_LEAST_TIMED_LINES * len(parts), _LEAST_TIMES)


def _share_of_speech(parts: Sequence[LineWithRole]) -> float:
    """A later paragraph that quotes someone may be prose, and does not count as speech."""
    spoken = total = room = 0
    for part in parts:
        letters = len(part.labelled.line.text)
        if part.role is Role.SPEECH:
            room = max(_MOST_LETTERS_OF_A_SPEECH, letters)
        is_plain_paragraph = part.role is Role.PARAGRAPH and not _QUOTE_MARK.search(part.text)
        if part.role in (Role.SPEECH, Role.RUNS_ON) or is_plain_paragraph:
            spoken += min(letters, room)
            room = max(room - letters, 0)
        if part.role in (Role.SPEECH, Role.RUNS_ON, Role.PARAGRAPH, Role.OTHER):
            total += letters
    return spoken / total if total else 0


def _entries(parts: Sequence[LineWithRole], source: str) -> Iterator[Entry]:
    """Yield speeches whole, each with the time beside its label or alone on the line above."""
    speech: list[Entry] = []
    unspoken: list[Entry] = []  # since the speech began, which may yet go on
    time = ""
    for part in parts:
        one = part.labelled
        if part.role is Role.TIME:
            is_under_the_name = len(speech) == 1 and not speech[0].text and not speech[0].time
            if is_under_the_name:
                speech = [replace(speech[0], time=one.time)]
            time = "" if is_under_the_name else one.time
        elif part.role in (Role.RUNS_ON, Role.PARAGRAPH):
            speech.append(_entry(part, source, ""))
            time = ""
        elif part.role in (Role.SPEECH, Role.SCENE):
            if speech:
                yield joined(speech)
            yield from unspoken
            unspoken = []
            if part.role is Role.SCENE:
                speech = []
                yield Entry(SCENE_MARKER, part.text, one.line.number)
            else:
                speech, time = [_entry(part, source, one.time or time)], ""
        else:
            is_direction = part.role is Role.DIRECTION
            unspoken.append(Entry("", part.text, one.line.number, is_direction=is_direction))
    if speech:
        yield joined(speech)
    yield from unspoken


def _entry(part: LineWithRole, source: str, time: str) -> Entry:
    line, start, end = part.labelled.line, None, None
    if source and line.end > line.start:
        found = source.rfind(part.text, line.start, line.end)
        start, end = (found, found + len(part.text)) if found >= 0 else (line.start, line.end)
    return Entry(part.labelled.speaker, part.text, line.number, start=start, end=end, time=time)


TRANSCRIPT_TEXT = Reader(Kind.TRANSCRIPT, fit, read)
