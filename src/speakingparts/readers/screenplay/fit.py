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

_KEYWORD = re.compile(r"(?:INT|EXT)(?:ERIOR)?\b|I/E\b|(?:Int|Ext|int|ext)\.")
_BEFORE_A_SLUG = re.compile(r"(?:[\r\n]|   |\t)[^a-z\r\n]{0,40}(?<![A-Z])\Z")
_CAMERA = re.compile(r"CUT TO|DISSOLVE|CLOSE[ -]?(?:UP|ON)|ANGLE|CAMERA| SHOT\b|POV\b")
_ACT = re.compile(r"(?im)^\W{0,80}(?:act (?:[iv1-5]{1,3}|one|two)\b|(?:first|second) act\b)")
_CUE = re.compile(
    r"(?P<name>[^\W\d_][\w .'’#/&-]{0,29}?) {0,9}(?:[(\[][^:]{0,80})?"
    r"(?:(?P<mark>:|\t|   )\s*+(?P<speech>.+)?)?"
)
_QUOTED = re.compile(r"^[\"“‘«「—]|[,?!][\"”’»] [a-zA-Z]")
_LINE = re.compile(r"[^\r\n]+")
_WIDE_GAP = re.compile(r" {5,}")

_WINDOWS, _WINDOW = 8, 3000
_SEVERAL_SLUGS = 3
_SEVERAL_SHOTS = 5
_MOST_KEYWORDS = 60
# In a screenplay about one line in four is a cue; in prose a chapter heading is far rarer.
_LEAST_CUES = 0.08
# Where slug lines show a script, it may be nearly all action.
_LEAST_CUES_UNDER_SLUGS = 0.02
# In characters. An outline has a slug line every page or two, a novel that quotes some far fewer.
_LONGEST_SCENE = 6000
# A line this long is many, whose breaks were lost.
_LONGEST_LINE = 1500
# A typed page holds no longer line, whereas a transcript has each speech on one.
_PAGE_WIDTH = 110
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
        quoted: Lines with speech as prose has it.
        long: Lines too long for a typed page.
        cast: How many names there are.
    """

    cues: float
    recurring: float
    labels: float
    quoted: float
    long: float
    cast: int


def fit(document: Document) -> float:
    """Marks are sure. Then come cues with slug lines or shots, and then cues alone."""
    if marks_its_elements(document):
        return _MARKED
    text = document.text
    sample, slugs = _measure(_sampled_lines(text)), _count_slugs(text)
    has_scenes = slugs > 0 and len(text) <= slugs * _LONGEST_SCENE
    speeches = sample.recurring + sample.labels
    if has_scenes and sample.cues >= max(_LEAST_CUES_UNDER_SLUGS, sample.quoted, sample.labels):
        return _FOR_THE_SCREEN
    if slugs >= _SEVERAL_SLUGS and speeches >= max(_LEAST_CUES_UNDER_SLUGS, sample.quoted):
        return _FOR_THE_SCREEN
    if speeches >= max(_LEAST_CUES, sample.quoted):
        return _fit_without_slugs(text, sample, has_scenes)
    if has_scenes and sample.quoted < _LEAST_CUES:
        return _OUTLINE  # so that `read` refuses it, and it is not scored as a story
    return 0


def _fit_without_slugs(text: str, sample: _Sample, has_scenes: bool) -> float:
    """Plays and transcripts have cues too, so it takes a sign of the screen to outbid them."""
    if sample.recurring >= sample.labels:
        shots = len(list(islice(_CAMERA.finditer(text), _SEVERAL_SHOTS)))
        return _FOR_THE_SCREEN if shots == _SEVERAL_SHOTS else _CUES
    is_feature = len(text) >= _SHORTEST_FEATURE and sample.cast >= _LEAST_CAST
    if is_feature and sample.long < _LEAST_CUES_UNDER_SLUGS and not _ACT.search(text):
        return _FOR_THE_SCREEN
    return _INLINE_CUES if has_scenes else 0


def _count_slugs(text: str) -> int:
    """Count INT and EXT at the start of a line, up to as many as any script needs."""
    text = "\n" + text
    starts = (match.start() for match in islice(_KEYWORD.finditer(text), _MOST_KEYWORDS))
    return sum(_BEFORE_A_SLUG.search(text, max(at - 50, 0), at) is not None for at in starts)


def _sampled_lines(text: str) -> list[str]:
    if len(text) <= _WINDOWS * _WINDOW:
        lines = _LINE.findall(text)
    else:
        starts = range(0, len(text) - _WINDOW, len(text) // _WINDOWS)
        lines = [line for at in starts for line in _LINE.findall(text, at, at + _WINDOW)]
    parts = (_WIDE_GAP.split(line) if len(line) > _LONGEST_LINE else [line] for line in lines)
    return [stripped for part in parts for line in part if (stripped := line.strip())]


def _measure(lines: Sequence[str]) -> _Sample:
    alone: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    for line, below in pairwise([*lines, ""]):
        if not line[0].isupper() or not (cue := _CUE.fullmatch(line.rstrip(" *"))):
            continue
        name = written_name(cue["name"])
        is_in_capitals = in_capitals(name)
        if not (is_in_capitals or name.istitle()) or is_shot(name):
            continue
        if cue["speech"] or (cue["mark"] and not is_in_capitals):
            labels[name] += 1
        elif below and (is_in_capitals or name[-1] != "."):
            alone[name] += 1
    count = len(lines) or 1
    return _Sample(
        cues=sum(n for name, n in alone.items() if n > 1 or in_capitals(name)) / count,
        recurring=(alone.total() - len(alone)) / count,
        labels=(labels.total() - len(labels)) / count,
        quoted=sum(_QUOTED.search(line) is not None for line in lines) / count,
        long=sum(len(line) > _PAGE_WIDTH for line in lines) / count,
        cast=len(alone | labels),
    )
