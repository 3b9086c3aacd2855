"""The speaker's label and the timestamp on one line of a transcript."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from speakingparts.files.lines import Line
from speakingparts.readers.transcript.times import BRACKETED_STAMP, STAMP
from speakingparts.readers.transcript.words import looks_like_name

NAME = r"(?P<name>(?:[^\W\d]|\d(?:st|nd|rd|th|ST|ND|RD|TH) |\?\?)[\w .,'’\"“”&#+/?-]{0,59}+)"
# Transcribers mistype the brackets of "[OC]", or leave one out.
_ASIDES = r"(?P<asides>(?: ?[(\[{][^()\[\]{}]{0,120}[)\]}]){0,3}| ?[\[(][\w ]{1,20})"
_WITH_COLON = re.compile(rf"(\[)?{NAME}(?(1)\]){_ASIDES} ?[:：](?!//)(?P<text>.*)")
_BEFORE_A_STAMP = re.compile(
    r"\[?(?P<name>[^\W\d][\w .,'’#-]{0,49}?)\]?(?: \([^()\d]{1,30}\))?[\s|•·–—-]{1,12}(?=[\[(]?\d)"
)
_BULLET = re.compile(r"(?:>{1,3} ?|[-–—*•] ?(?=\w)|\d{1,4}[.)]\s++)")
_AFTER_A_STAMP = " \t-–—|:"
# In a page that has lost its line breaks: "…at last.Ann: Soup?" or "[She sits] Ann: Soup?"
_RUN_IN = re.compile(
    r"(?:(?<=\]) ?|(?<=[a-z][.!?…])|(?<=[.!?…]) (?=[A-Z][A-Z' ]{2,20}: ))"
    r"(?=(?P<name>(?:[DM]rs?\. )?[A-Z][\w'’-]{1,20}(?: [A-Z#\d][\w'’-]{0,20}){0,3}): )"
)
# One speech hardly ever has this many words that look like labels.
_LEAST_SURELY_RUN_IN = 3


@dataclass(frozen=True, slots=True)
class LabelledLine:
    """A line, with its speaker and its time if it gives them, and the rest as `text`."""

    line: Line
    text: str
    speaker: str = ""
    time: str = ""
    is_tight: bool = False  # no space follows the colon


def split_label(text: str) -> tuple[str, str] | None:
    """Return the name and the speech of `Name: speech`.

    >>> split_label("Mrs Lee [on radio]: Time: noon.")
    ('Mrs Lee', 'Time: noon.')
    """
    match = _WITH_COLON.match(text)
    if not match or _is_inside_a_time(match):
        return None
    return match["name"].strip(), match["text"].strip()


def _is_inside_a_time(match: re.Match[str]) -> bool:
    return match["text"][:1].isdigit() and (match["asides"] or match["name"])[-1].isdigit()


def read_labels(lines: Iterable[Line]) -> list[LabelledLine]:
    """Read each line's label, and split those in which several speeches have run together.

    A speech can say "It has a label. WARNING: keep dry". So after a space, only someone who opens
    a line elsewhere breaks into a speech, unless the line is full of labels.
    """
    labelled = list(map(read_label, lines))
    known = {one.speaker.casefold() for one in labelled}
    result: list[LabelledLine] = []
    for one in labelled:
        labels = _labels_within(one.line.text)
        if one.speaker and len(labels) < _LEAST_SURELY_RUN_IN:
            labels = [at for at in labels if not at[0] or at["name"].casefold() in known]
        cuts = [at.end() for at in labels]
        result += map(read_label, _cut(one.line, cuts)) if cuts else [one]
    return result


def _labels_within(text: str) -> list[re.Match[str]]:
    if ": " not in text:
        return []
    label = _WITH_COLON.match(text)
    body = label.start("text") if label else text.find(": ") if STAMP.match(text) else 0
    return list(_RUN_IN.finditer(text, body))


def _cut(line: Line, cuts: Sequence[int]) -> Iterator[Line]:
    """Where markup was taken off, the pieces cannot be placed, and so span nothing."""
    is_exact = line.end == line.start + len(line.text)
    for start, end in zip([0, *cuts], [*cuts, len(line.text)], strict=True):
        if text := line.text[start:end].rstrip():
            offset = line.start + start
            past = offset + len(text) if is_exact else offset
            yield line._replace(text=text, start=offset, markup_end=past)


def read_label(line: Line) -> LabelledLine:
    """Take the time and the label off a line, in whichever order they stand."""
    text, time = line.text, ""
    if ":" not in text and "：" not in text:
        return LabelledLine(line, text)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if stamp := STAMP.match(text):
        text, time = text[stamp.end() :].lstrip(_AFTER_A_STAMP), stamp["time"]
        text = text.removeprefix(">>").lstrip()
    if timed := _name_then_time(line, text):
        return timed
    label = split_label(text)
    if label is None:
        return LabelledLine(line, text if time else line.text, time=time)
    speaker, speech = label
    is_tight = bool(speech) and text.removesuffix(speech).endswith(":")
    stamp = STAMP.match(speech)
    if stamp and (stamp["time"].count(":") > 1 or BRACKETED_STAMP.match(speech)):
        speech, time = speech[stamp.end() :].lstrip(_AFTER_A_STAMP), time or stamp["time"]
    if stamp := BRACKETED_STAMP.search(text):
        speech, time = BRACKETED_STAMP.sub("", speech).strip(), time or stamp["time"]
    return LabelledLine(line, speech, speaker, time, is_tight)


def _name_then_time(line: Line, text: str) -> LabelledLine | None:
    """Read "Ann Lee  0:03", "Ann (00:03):" and "Ann [00:00:03] Soup?"."""
    name = _BEFORE_A_STAMP.match(text)
    stamp = STAMP.match(text, name.end()) if name else None
    if name and not stamp:  # the digits are the name's, as in "Speaker 1  0:03"
        stamp = STAMP.search(text, name.end(), name.end() + len("00    [00:00:00.000]"))
        number = text[name.end() : stamp.start()].strip(_AFTER_A_STAMP) if stamp else ""
        stamp = stamp if number.isdecimal() else None
    if not name or not stamp:
        return None
    speaker, rest = name["name"].strip(), text[stamp.end() :]
    if stamp.start() > name.end():
        speaker = f"{speaker} {number}"
    is_set_off = rest.startswith(":") or stamp[0][-1] in "])" or stamp["time"].count(":") > 1
    is_name = looks_like_name(speaker) or (not rest and "  " in text)
    if not is_name or (rest and not is_set_off):
        return None
    return LabelledLine(line, rest.lstrip(_AFTER_A_STAMP), speaker, stamp["time"])
