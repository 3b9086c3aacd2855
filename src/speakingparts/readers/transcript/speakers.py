"""The speaker's label and the timestamp on each line of a transcript."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from speakingparts.characters.names.words import words_of
from speakingparts.readers.transcript.lines import Line, Style
from speakingparts.readers.transcript.places import explicit_heading
from speakingparts.readers.transcript.times import BRACKETED_STAMP, STAMP
from speakingparts.readers.transcript.words import HAPPENINGS, ends_sentence, looks_like_name

_NAME = r"(?P<name>(?:[^\W\d]|\d(?:st|nd|rd|th|ST|ND|RD|TH) |\?\?)[\w .,'’\"“”&#+/?-]{0,59}+)"
# Transcribers mistype the brackets of "[OC]", or leave one out.
_ASIDES = r"(?P<asides>(?: ?[(\[{][^()\[\]{}]{0,120}[)\]}]){0,3}| ?[\[(][\w ]{1,20})"
_WITH_COLON = re.compile(rf"(\[)?{_NAME}(?(1)\]){_ASIDES} ?[:：](?!//)(?P<text>.*)")
_WITHOUT_COLON = (
    re.compile(rf"[\[<]{_NAME}[\]>]\s++(?P<text>.+)"),
    re.compile(r"(?P<name>[^\W\d][\w .'’#]{0,39}?)(?:\t| [-–—] |[–—])\s*+(?P<text>.+)"),
)
_BEFORE_A_STAMP = re.compile(
    r"\[?(?P<name>[^\W\d][\w .,'’#-]{0,49}?)\]?(?: \([^()\d]{1,30}\))?[\s|•·–—-]{1,12}(?=[\[(]?\d)"
)
_BARE_NAME = re.compile(_NAME)
_BULLET = re.compile(r"(?:>{1,3} ?|[-–—*•] ?(?=\w)|\d{1,4}[.)]\s++)")
_AFTER_A_STAMP = " \t-–—|:"
# In a page that has lost its line breaks: "…at last.Ann: Soup?" or "[She sits] Ann: Soup?"
_RUN_IN = re.compile(
    r"(?:(?<=\]) ?|(?<=[a-z][.!?…])|(?<=[.!?…]) (?=[A-Z][A-Z' ]{2,20}: ))"
    r"(?=(?:[DM]rs?\. )?[A-Z][\w'’-]{1,20}(?: [A-Z#\d][\w'’-]{0,20}){0,3}: )"
)


@dataclass(frozen=True, slots=True)
class Labelled:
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


def label_lines(lines: Iterable[Line]) -> list[Labelled]:
    """Find the labels in whichever style the text has most of."""
    labelled = [_labelled(piece) for line in lines for piece in _pieces(line)]
    labelled = _without_stray_labels(labelled)
    rivals = [_with_labels_like(pattern, labelled) for pattern in _WITHOUT_COLON]
    return max([labelled, *rivals, _with_bare_names(labelled)], key=_weight)


def _weight(labelled: Sequence[Labelled]) -> int:
    return sum(bool(one.speaker) for one in labelled)


def _pieces(line: Line) -> Iterator[Line]:
    if ": " not in line.text:
        yield line
        return
    label = _WITH_COLON.match(line.text)
    stamp = STAMP.match(line.text)
    body = label.start("text") if label else line.text.find(": ") if stamp else 0
    cuts = [cut.end() for cut in _RUN_IN.finditer(line.text, body)]
    if not cuts:
        yield line
        return
    is_exact = line.start is not None and line.end == line.start + len(line.text)
    for start, end in zip([0, *cuts], [*cuts, len(line.text)], strict=True):
        text = line.text[start:end].rstrip()
        offset = line.start + start if is_exact and line.start is not None else None
        past = None if offset is None else offset + len(text)
        if text:
            yield replace(line, text=text, start=offset, end=past)


def _labelled(line: Line) -> Labelled:
    text, time = line.text, ""
    if ":" not in text and "：" not in text:
        return Labelled(line, text)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if stamp := STAMP.match(text):
        text, time = text[stamp.end() :].lstrip(_AFTER_A_STAMP), stamp["time"]
        text = text.removeprefix(">>").lstrip()
    if timed := _name_then_time(line, text):
        return timed
    label = split_label(text)
    if label is None:
        return Labelled(line, text if time else line.text, time=time)
    speaker, speech = label
    is_tight = bool(speech) and text.removesuffix(speech).endswith(":")
    stamp = STAMP.match(speech)
    if stamp and (stamp["time"].count(":") > 1 or BRACKETED_STAMP.match(speech)):
        speech, time = speech[stamp.end() :].lstrip(_AFTER_A_STAMP), time or stamp["time"]
    if stamp := BRACKETED_STAMP.search(text):
        speech, time = BRACKETED_STAMP.sub("", speech).strip(), time or stamp["time"]
    return Labelled(line, speech, speaker, time, is_tight)


def _name_then_time(line: Line, text: str) -> Labelled | None:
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
    return Labelled(line, rest.lstrip(_AFTER_A_STAMP), speaker, stamp["time"])


def _without_stray_labels(labelled: list[Labelled]) -> list[Labelled]:
    """A colon in a speech that wraps, or that stands under its speaker's name, ends no label."""
    counts = Counter(one.speaker.casefold() for one in labelled)
    above = sum(bool(one.speaker and one.time and not one.text) for one in labelled)
    names_stand_above = 2 * above > _weight(labelled)
    kept: list[Labelled] = []
    for one in labelled:
        is_stray = False
        if one.speaker and names_stand_above and one.text and not one.time:
            is_stray = bool(kept) and bool(kept[-1].time) and not kept[-1].text
        if one.speaker and counts[one.speaker.casefold()] == 1:
            is_stray = is_stray or _is_part_of_a_sentence(one, kept[-1] if kept else None)
        kept.append(Labelled(one.line, one.line.text) if is_stray else one)
    return kept


def _is_part_of_a_sentence(one: Labelled, before: Labelled | None) -> bool:
    if looks_like_name(one.speaker):
        return False
    if one.is_tight or re.search(r'[,"“”?]', one.speaker) or len(one.speaker) > 40:
        return True
    if before is None or one.line.after_blank:
        return len(one.speaker.split()) > 5
    is_under_a_name = bool(before.speaker) and not before.text
    is_wrapped = not ends_sentence(before.text) and len(before.line.text) > 50
    return is_under_a_name or is_wrapped or one.line.indent > before.line.indent


def _with_labels_like(pattern: re.Pattern[str], labelled: list[Labelled]) -> list[Labelled]:
    matches = [pattern.match(one.line.text if one.speaker else one.text) for one in labelled]
    names = [match["name"].strip() if match else "" for match in matches]
    names = [name if _is_name(name) else "" for name in names]
    found = [name for name in names if name]
    if len(found) == len(set(found)) or len(found) <= _weight(labelled):
        return labelled
    return [
        replace(one, speaker=name, text=match["text"]) if name and match else one
        for one, name, match in zip(labelled, names, matches, strict=True)
    ]


def _is_name(label: str) -> bool:
    if not looks_like_name(label) or explicit_heading(label) is not None:
        return False
    return not HAPPENINGS.issuperset(words_of(label)[-1:])


def _with_bare_names(labelled: list[Labelled]) -> list[Labelled]:
    """A name alone on its line is a label if it is bold or beside a time, and speech follows."""
    places = []
    for place, one in enumerate(labelled[:-1]):
        before, after = labelled[max(place - 1, 0)], labelled[place + 1]
        is_timed = bool(one.time) or _is_only_a_time(before) or _is_only_a_time(after)
        is_marked = is_timed or one.line.style is Style.BOLD
        is_name = is_marked and not one.speaker and _BARE_NAME.fullmatch(one.text)
        is_under_a_name = bool(places) and place - places[-1] <= 1 + _is_only_a_time(before)
        may_be_label = is_name and not after.speaker and not is_under_a_name
        if may_be_label and _is_name(one.text) and not ends_sentence(one.text):
            places.append(place)
    names = [labelled[place].text for place in places]
    if len(names) == len(set(names)) or len(names) <= _weight(labelled):
        return labelled
    relabelled = list(labelled)
    for place, name in zip(places, names, strict=True):
        relabelled[place] = replace(labelled[place], speaker=name, text="")
    return relabelled


def _is_only_a_time(one: Labelled) -> bool:
    return bool(one.time) and not one.text and not one.speaker
