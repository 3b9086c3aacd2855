"""Cues in a form that the grammar does not know, learnt from the text itself.

A program or a typist puts the same marks round every speaker's name. So the marks between which
the same few names keep coming back are the form of the cues, wherever on the line they stand.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from speakingparts.files.lines import Line
from speakingparts.files.speech_tables import SPEAKER, TEXT
from speakingparts.readers.cues import Cue, Ending, Face, Opening, looks_like_name

_WORD = r"[\w’]++(?:['-][^\W\d]++)*+"
_FRAMED = re.compile(
    rf"(?:^|(?P<left>[^\w\s]{{1,8}}+)\s*+)"
    rf"(?P<name>(?=[^\W\d_]){_WORD}(?:\.? (?=[A-Z\d]){_WORD}){{0,3}}+)"
    r"(?=\s*+(?P<right>[^\w\s]{1,8}+ ?|$))"
)
# These stand round words in any sentence.
_OF_A_SENTENCE = re.compile(r"""(?:, |[.!?…]+|,['’"”])\W*""")
_BEFORE_A_WORD = re.compile(r"""[,.!?…]['’"”]*""")
_FIRST_CHARACTERS, _LAST_CHARACTERS = 120, 50
# A habit shows in this many lines, and in this share of all.
_LEAST_LINES, _LEAST_SHARE = 4, 0.2
_FIELD = re.compile(r"""[\s"'{-]*+(?P<key>\w[\w ]{0,20})["']? ?[:=] *+""")
_FIELDS_OF_A_RECORD = 6


def learnt_cues(openings: Sequence[Opening]) -> dict[int, Cue]:
    """Return the cues in the frame in which most names recur, by the index of their line."""
    frames: dict[tuple[str, str], dict[int, re.Match[str]]] = defaultdict(dict)
    for index, opening in enumerate(openings):
        for frame, found in _framed_words(opening.text):
            earlier = frames[frame].get(index)
            if not earlier or not looks_like_name(earlier["name"]):
                frames[frame][index] = found
    best = max(frames.values(), key=_changes_of_speaker, default={})
    if _changes_of_speaker(best) < max(_LEAST_LINES, _LEAST_SHARE * len(openings)):
        return {}
    return _with_speech_placed(best)


def _framed_words(text: str) -> Iterator[tuple[tuple[str, str], re.Match[str]]]:
    """Yield the words near either end of a line that have marks on both sides, with those marks."""
    tail = max(len(text) - _LAST_CHARACTERS, 0)
    near_start = takewhile(lambda one: one.start() < _FIRST_CHARACTERS, _FRAMED.finditer(text))
    for found in (*near_start, *_FRAMED.finditer(text, max(tail, _FIRST_CHARACTERS))):
        left, right = found["left"] or "", found["right"]
        is_in_a_sentence = _OF_A_SENTENCE.fullmatch(right) or _BEFORE_A_WORD.fullmatch(left)
        if (left or right) and not is_in_a_sentence:
            yield (left[-1:], right[:1]), found


def _changes_of_speaker(found: Mapping[int, re.Match[str]]) -> int:
    names = [one["name"] for one in found.values()]
    counts = Counter(names)
    return sum(
        name != above and counts[name] > 1 for above, name in zip(["", *names], names, strict=False)
    )


def _with_speech_placed(found: Mapping[int, re.Match[str]]) -> dict[int, Cue]:
    """The speech is on the side of the name that varies, less what all those lines have alike."""
    before = _varying({i: (one.string, 0, one.start("name")) for i, one in found.items()})
    after = _varying(
        {i: (one.string, one.start("right") + 1, len(one.string)) for i, one in found.items()}
    )
    texts = {index: one.string for index, one in found.items()}

    def letters(spans: Mapping[int, tuple[int, int]]) -> int:
        return sum(c.isalpha() for i, (start, end) in spans.items() for c in texts[i][start:end])

    spans = max(after, before, key=letters)
    stand_alone = letters(spans) < len(spans)
    return {
        index: Cue(
            "",
            one["name"],
            Face.ANY,
            Ending.LEARNT,
            length=len(one.string) if stand_alone else spans[index][0],
            stands_alone=stand_alone,
            end=spans[index][1],
        )
        for index, one in found.items()
    }


def _varying(parts: Mapping[int, tuple[str, int, int]]) -> dict[int, tuple[int, int]]:
    """Narrow some stretches of lines by the marks and keys with which they all open and close."""
    texts = [text[start:end] for text, start, end in parts.values()]
    opening = re.sub(r"\w+$", "", _shared_start(texts))
    closing = _shared_start([text[::-1] for text in texts])[::-1]
    closing = re.sub(r"^[\w.!?…]+", "", closing)
    return {i: (start + len(opening), end - len(closing)) for i, (_, start, end) in parts.items()}


def _shared_start(texts: Sequence[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in alike)


def with_records_joined(lines: Sequence[Line]) -> list[Line]:
    """Make one line of `speaker: Ann` and `text: Soup?`, as YAML and games' dumps have them."""
    fields = [_FIELD.match(line.text) for line in lines]
    keys = [field["key"] if field else "" for field in fields]
    joined, records, named_at = list(lines), {}, -_FIELDS_OF_A_RECORD
    for index, key in enumerate(keys):
        if key and SPEAKER.place_in([key]) is not None:
            named_at = index
        elif key and index - named_at < _FIELDS_OF_A_RECORD and TEXT.place_in([key]) is not None:
            records[index], named_at = named_at, -_FIELDS_OF_A_RECORD
    if len(records) < _LEAST_LINES:
        return joined
    for index, named_at in records.items():
        name, words = (_unquoted(lines[at].text) for at in (named_at, index))
        joined[index] = lines[index]._replace(text=f"{name}: {words}", markup_end=lines[index].end)
    return [line for index, line in enumerate(joined) if index in records or not keys[index]]


def _unquoted(field: str) -> str:
    value = re.split(r"[:=]", field, maxsplit=1)[1].strip().lstrip("|>-").rstrip(",").strip()
    is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1].replace('\\"', '"') if is_quoted else value
