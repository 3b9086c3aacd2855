"""Why a text may be no story, and the texts that the shape of their lines gives away."""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from pathlib import Path

from speakingparts.errors import InputError

_GIVE_THE_WORK = "Give the story, script or transcript itself"


class Fault(Enum):
    """A reason to refuse a text: its cause, and the remedy."""

    EMPTY = ("It has no text", "Check that it was saved")
    MISDECODED = (
        "Its quote marks are garbled by a wrong encoding (as in â€œ), which hides its speech",
        "Export it again from the original, as UTF-8",
    )
    GARBAGE = (
        "It is mostly garbage and not words, as after a failed extraction",
        "Export it again from the original, or run OCR on it",
    )
    JSON = (
        "It is JSON data, not a story",
        "Give the text itself, or segments that each have a speaker and a text",
    )
    MARKUP = ("It is XML or other markup, not a story", "Export it as plain text, EPUB or DOCX")
    CODE = ("It is source code or a program's settings, not a story", _GIVE_THE_WORK)
    LOG = ("It is a log, not a story", _GIVE_THE_WORK)
    NUMBERS = ("It is a table of numbers, not a story", _GIVE_THE_WORK)
    TABLE = (
        "It is a table, not a story",
        "If it has a speaker and a text column, save it as .csv and read it as a transcript",
    )
    SUBTITLES = (
        "It is subtitles or timed captions, with no narration to show the speakers",
        "Give a version that names each speaker, and read it as a transcript",
    )
    CUES = (
        "It is laid out as a script, play or transcript, with a speaker's name at each speech",
        "Leave out --kind, or give the right one",
    )
    OUTLINE = ("It is an outline or a list, not a story", _GIVE_THE_WORK)
    NO_SENTENCES = ("It is a list of words or phrases, not sentences", _GIVE_THE_WORK)
    NOT_ENGLISH = ("It is not English", "Give an English translation")
    BARE_DIALOGUE = (
        "It is lines of dialogue without speakers or narration",
        "Put the speaker before each line, as in `Ann: Hello.`",
    )
    UNMARKED_SPEECH = (
        "It has speech tags such as “she said”, but does not mark speech in a style that is read",
        "Put its speech in quote marks, or open each speech's paragraph with a dash",
    )
    NO_NARRATION = (
        "It has no narration, so it is a notice, a manual or the like, and not a story",
        "Check that it is a story, or give another --kind",
    )
    LOST_BREAKS = (
        "Its paragraph breaks are lost, and its speakers cannot be told apart without them",
        "Export it again with its paragraphs",
    )

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause, self.remedy = cause, remedy

    def refusing(self, path: Path) -> InputError:
        return InputError(path, self.cause, self.remedy)


_JSON_START = re.compile(r"[\[{][\s\[{]{0,200}(?:\"[^\"\n]{0,80}\"\s?[:,\]]|-?\d+\s?[,.\]])")
_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|[A-Za-z][\w:.-]{0,40}[\s>])")
_TAG = re.compile(r"(?<!<)</?[A-Za-z][\w:.-]{0,40}(?:\s[^<>]{0,300})?/?>|\\[a-z]{2,20}[{\[\d]")
# A story may have some <i> left in it, but markup is more than this share of the characters.
_LEAST_TAGS = 0.15
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIMING = re.compile(
    rf"{_CLOCK}\s?(?:-->|,)\s?{_CLOCK}"
    rf"|\{{\d+\}}\{{\d+\}}|Dialogue: \d|[\[(]?{_CLOCK}[\])]?(?:\s|$)"
)
# A caption has a timing, and up to three lines besides.
_LEAST_TIMINGS = 0.2
_LINE_SHAPES = {
    Fault.LOG: re.compile(
        r"\W?(?:.{0,30}\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:"
        r"|[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:|(?:\d{1,3}\.){3}\d)"
        r"|.{0,40}\b(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL)\b|\[\s{0,9}\d+\.\d{3,9}\]"
    ),
    Fault.CODE: re.compile(
        r"(?:def|class|import|from|return|function|const|let|var|public|private|if|for|while|elif)"
        r"\b.{0,200}(?:[(=\[]|\w:$|\w\.\w)|(?:import|package|return) \S+$|from \S+ import|#include"
        r"|#!|//|/\*|@\w|\"\"\"|(?:SELECT|FROM|WHERE|INSERT|CREATE) .{0,80}[a-z_*]"
        r"|[\w.$\[\]\"'-]{1,60}(?:: \S{1,40})? ?[-+:]?= ?\S|[\w.]{1,60}\("
        r"|\"?[a-z_][\w-]{0,40}\"?:(?: |$)"
        r"|[})\]]|\[[\w.]{1,40}\]$|.{0,200}(?:\{|\);|\) ?->.{1,60}:)$"
    ),
    Fault.TABLE: re.compile(r"(?:[^\t|]{0,200}[\t|]){2}|(?:[^,;]{0,60}[,;](?=\S)){2}"),
}
_LEAST_SHAPED = 0.5
# Code with long comments has few lines of its own shape, but words that prose never has.
_CODE_WORD = re.compile(
    r"[a-z\d]_[a-z\d]|\w\(|\);|^[={}]{1,2}$|\w=\S|\$[({]|^/\*|\*/$|^#[a-z]{2}|::"
)
_LEAST_CODE_WORDS = 0.08
_WORDS_SAMPLED = 2000
_LEAST_LINES = 3
_NUMBERING = r"(?:\d{1,3}(?:\.\d{1,2}){0,3}|[A-Za-z]|[IVX]{1,5}|[ivx]{1,5})"
_BULLET = re.compile(
    rf"(?:[-*+–—]|\(?{_NUMBERING}[.)]|\d{{1,2}}\.\d{{1,2}}|\[[ x]\])\s|[•◦▪▫‣·●○■□➢►→\uf0b7]|-\w"
)
_BULLETED_STATEMENT = re.compile(r"[-*+•◦▪]\s{1,9}\w")
_LABEL = re.compile(r"[*_]{0,2}[A-Z][\w '’&/-]{1,40}(?:\([^()]{1,30}\))?[*_]{0,2}(?::| [—–-] )")
_SUMMARY_TITLE = re.compile(
    r"(?i)(?:.{0,60}[:(—–-] ?|[#*\s]{0,9})(?:a |an |story |plot |chapter |short )?"
    r"(?:outline|beat sheet|synopsis|treatment|logline|summary)\W{0,3}(?:$|[:—–-])"
)
_TITLE_LINES = 3
# Wrapped prose has a line that looks like an item now and then.
_LEAST_LISTED = 0.6
_NARROWEST_WRAP = 20
_HEADING = re.compile(r"#|(?i:act|scene|chapter|part|sequence|episode|beat) \w{1,12}(?:$|\W{2})")
_LONGEST_BEAT = 300
_PUNCTUATION = tuple(".?!,;:…\"”’'»」)—–-_*")


def data_fault(text: str, lines: Sequence[str]) -> Fault | None:
    """Tell what a program wrote, or what was written for one. `lines` are the stripped ones."""
    if _JSON_START.match(lines[0]) or _JSON_START.match("".join(lines[:4])):
        return Fault.JSON
    tags = sum(map(len, _TAG.findall(text)))
    is_document = _XML_START.match(lines[0]) and re.search(r"</[\w:.-]{2,40}>$", lines[-1][-50:])
    if is_document or tags > _LEAST_TAGS * len(text):
        return Fault.MARKUP
    shaped = (fault for fault, shape in _LINE_SHAPES.items() if _most_are(shape, lines))
    fault = next(shaped, None)
    if fault is Fault.LOG:
        return fault
    timings = sum(_TIMING.match(line) is not None for line in lines)
    if timings > 1 and timings >= _LEAST_TIMINGS * len(lines) and fault is not Fault.CODE:
        return Fault.SUBTITLES
    words = text.split(maxsplit=_WORDS_SAMPLED)[:_WORDS_SAMPLED]
    if 2 * sum(map(_is_number, words)) > len(words):
        return Fault.NUMBERS
    code = sum(_CODE_WORD.search(word) is not None for word in words)
    if not fault and code >= max(_LEAST_LINES, _LEAST_CODE_WORDS * len(words)):
        return Fault.CODE
    return fault


def _is_number(word: str) -> bool:
    return any(map(str.isdigit, word)) and not any(map(str.isalpha, word))


def _most_are(shape: re.Pattern[str], lines: Sequence[str]) -> bool:
    count = sum(shape.match(line) is not None for line in lines)
    return count >= _LEAST_LINES and count >= _LEAST_SHAPED * len(lines)


def is_outline(lines: Sequence[str]) -> bool:
    """Tell whether most of a text is in bullets, numbered or labelled items, or fragments."""
    if any(_SUMMARY_TITLE.match(line) for line in lines[:_TITLE_LINES]):
        return True
    items, listed, in_item = 0, 0, False
    for (above, line), below in zip(pairwise(["", *lines]), [*lines[1:], "."], strict=True):
        # Where lines were broken a second time, every other one is only a word or two.
        is_wrapped = below[0].islower() and max(len(above), len(line)) > _NARROWEST_WRAP
        is_fragment = not line.endswith(_PUNCTUATION) and not is_wrapped
        if line[0].islower() and in_item and not is_fragment:
            listed += len(line)
            continue
        in_item = is_item(line)
        if in_item or is_fragment:
            items, listed = items + 1, listed + len(line)
    return items >= _LEAST_LINES and listed > _LEAST_LISTED * sum(map(len, lines))


def is_item(line: str) -> bool:
    """Tell a line that opens with a bullet, a number or a label."""
    return bool(_BULLET.match(line) or _LABEL.match(line))


def is_mostly_bullets(lines: Sequence[str]) -> bool:
    """Tell a list by its bullets alone, for where its items quote speech."""
    return _most_are(_BULLETED_STATEMENT, lines)


def is_mostly_headings(lines: Sequence[str]) -> bool:
    """Tell whether a text has only a line or two under each of its headings."""
    headings = sum(_HEADING.match(line) is not None for line in lines)
    return (
        headings >= _LEAST_LINES
        and 3 * headings >= len(lines)
        and sum(map(len, lines)) < _LONGEST_BEAT * headings
    )
