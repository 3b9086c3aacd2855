"""How well a text is explained as a screenplay. It looks at a sample, so that it is quick."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from speakingparts.files.documents import Document
from speakingparts.readers.screenplay.parsers import marks_its_elements
from speakingparts.readers.screenplay.shapes import in_capitals, is_shot, written_name

_MARKED, _FOR_THE_SCREEN, _CUES, _INLINE_CUES, _OUTLINE = 1, 0.9, 0.7, 0.6, 0.55

# Patterns that open with a fixed word are many times quicker apart than as alternatives.
_KEYWORDS = tuple(map(re.compile, (r"INT(?:ERIOR)?\b", r"EXT(?:ERIOR)?\b", r"Int\.", r"Ext\.")))
_LOWER_CASE_SLUG = re.compile(r"(?:int|ext|i/e|I/E)[./ ]")
_BEFORE_A_SLUG = re.compile(r"(?:[\r\n\t]|   (?! ))[^a-z\r\n]{0,40}+(?<![A-Z])\Z")
_CAMERA = (
    "CUT TO",
    "DISSOLVE",
    "CLOSE ON",
    "CLOSE UP",
    "CLOSEUP",
    " ANGLE",
    "CAMERA",
    " SHOT",
    "POV",
)
_ACT = re.compile(r"(?im)^\W{0,80}(?:act (?:[iv1-5]{1,3}|one|two)\b|(?:first|second) act\b)")
_CUE = re.compile(
    r"(?P<name>[^\W\d_][\w .'’#/&-]{0,29}?) {0,9}(?:[(\[][^:]{0,80})?"
    r"(?:(?P<mark>:|\t|   )\s*+(?P<speech>.+)?)?"
)
_OPENS_A_QUOTATION = "\"“‘'«「—"
_WIDE_GAP = re.compile(r" {5,}")

_WINDOWS, _WINDOW = 8, 3000
_SEVERAL_SLUGS = 3
_SEVERAL_SHOTS = 5
_MOST_KEYWORDS = 40
# In a screenplay about one line in four is a cue; in prose a chapter heading is far rarer.
_LEAST_CUES = 0.08
# Where slug lines show a script, it may be nearly all action.
_LEAST_CUES_UNDER_SLUGS = 0.02
# In characters. An outline has a slug line every page or two, a novel that quotes some far fewer.
_LONGEST_SCENE = 6000
# A line this long is many, whose breaks were lost.
_LONGEST_LINE = 1500
# A script is typed for the page, whereas a transcript gives each speech one line.
_LEAST_WRAPPED = 0.1
# A feature film is longer than an episode, and has more speakers than an interview.
_SHORTEST_FEATURE = 35_000
_LEAST_CAST = 10


@dataclass(frozen=True)
class _Sample:
    """Shares of the sampled lines, and the number of speakers in them.

    Attributes:
        cues: Names on a line of their own above text.
        recurring: Such names that were there before.
        labels: Recurring names that a colon follows, or their speech on the same line.
        quoted: Lines that open with a quotation, as speech does in prose.
        wrapped: Among such labels, the share whose speech is on the next line or runs on to it.
        cast: How many names there are.
    """

    cues: float
    recurring: float
    labels: float
    quoted: float
    wrapped: float
    cast: int


def fit(document: Document) -> float:
    """Marks are sure. Then come cues with slug lines or shots, and then cues alone."""
    if marks_its_elements(document):
        return _MARKED
    text = document.text
    lines = _sampled_lines(text)
    sample = _measure(lines)
    slugs = _count_slugs(text) + sum(bool(_LOWER_CASE_SLUG.match(line)) for line in lines)
    has_scenes = slugs > 0 and len(text) <= slugs * _LONGEST_SCENE
    speeches = sample.recurring + sample.labels
    enough = max(_LEAST_CUES_UNDER_SLUGS, min(sample.quoted, 2 * _LEAST_CUES))
    if has_scenes and sample.cues >= max(enough, sample.labels):
        return _FOR_THE_SCREEN
    if slugs >= _SEVERAL_SLUGS and speeches >= enough:
        return _FOR_THE_SCREEN
    if speeches >= max(_LEAST_CUES, sample.quoted):
        return _fit_without_slugs(text, sample, has_scenes)
    if has_scenes and sample.quoted < _LEAST_CUES:
        return _OUTLINE  # so that `read` refuses it, and it is not scored as a story
    return 0


def _fit_without_slugs(text: str, sample: _Sample, has_scenes: bool) -> float:
    """Plays and transcripts have cues too, so it takes a sign of the screen to outbid them."""
    if sample.recurring >= sample.labels:
        shots = sum(map(text.count, _CAMERA))
        return _FOR_THE_SCREEN if shots >= _SEVERAL_SHOTS else _CUES
    is_feature = len(text) >= _SHORTEST_FEATURE and sample.cast >= _LEAST_CAST
    if is_feature and sample.wrapped >= _LEAST_WRAPPED and not _ACT.search(text):
        return _FOR_THE_SCREEN
    return _INLINE_CUES if has_scenes else 0


def _count_slugs(text: str) -> int:
    """Count INT and EXT at the start of a line, up to as many as any script needs."""
    text = "\n" + text
    starts = (
        match.start()
        for keyword in _KEYWORDS
        for match in islice(keyword.finditer(text), _MOST_KEYWORDS)
    )
    return sum(_BEFORE_A_SLUG.search(text, max(at - 50, 0), at) is not None for at in starts)


def _sampled_lines(text: str) -> list[str]:
    if len(text) <= _WINDOWS * _WINDOW:
        lines = text.splitlines()
    else:
        starts = range(0, len(text) - _WINDOW, len(text) // _WINDOWS)
        lines = [line for at in starts for line in text[at : at + _WINDOW].splitlines()]
    parts = (_WIDE_GAP.split(line) if len(line) > _LONGEST_LINE else [line] for line in lines)
    return [stripped for part in parts for line in part if (stripped := line.strip())]


def _measure(lines: Sequence[str]) -> _Sample:
    alone: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    wrapped = 0
    for line, below in pairwise([*lines, ""]):
        if not line[0].isupper() or not (cue := _CUE.fullmatch(line.rstrip(" *"))):
            continue
        name = written_name(cue["name"])
        is_in_capitals = in_capitals(name)
        if not (is_in_capitals or name.istitle()) or is_shot(name):
            continue
        if cue["speech"] or (cue["mark"] and not is_in_capitals):
            labels[name] += 1
            wrapped += not cue["speech"] or (line[-1] not in ".!?…)]" and ":" not in below)
        elif below and (is_in_capitals or name[-1] != "."):
            alone[name] += 1
    count = len(lines) or 1
    return _Sample(
        cues=sum(n for name, n in alone.items() if n > 1 or in_capitals(name)) / count,
        recurring=(alone.total() - len(alone)) / count,
        labels=(labels.total() - len(labels)) / count,
        quoted=sum(line[0] in _OPENS_A_QUOTATION for line in lines) / count,
        wrapped=wrapped / (labels.total() or 1),
        cast=len(alone | labels),
    )
