"""Lines that start a scene, as against directions such as [laughs] or (Ann leaves)."""

import re
from collections.abc import Sequence, Set
from enum import Enum, auto
from itertools import pairwise, takewhile

from speakingparts.files.lines import Line, LineMarkup
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.readers.directions import FINITE_VERBS, HAPPENINGS
from speakingparts.readers.headings import MOVES_ON

_FRAMES = "-–—=~*_#"
_RULE = re.compile(r"(?:[-–—=~*_#] ?){3,}+")
_CLAUSE_END = re.compile(r"(?<!\b[A-Z][a-z])(?<!\bMrs)\. |[,;:(/]| [-–—]+ |[–—]")
_VERB_ENDING = re.compile(r"(?:s|ing|ed)$")
_MOST_WORDS_OF_A_PLACE = 8
_LETTERS_READ = 200
# Where this share of the bracketed lines names a known kind of place, brackets are for places.
_LEAST_KNOWN_PLACES = 1 / 3


class _Sense(Enum):
    PLACE = auto()
    UNKNOWN_NAME = auto()  # [Vulcan] could be a place, or [Kaboom] a sound
    DIRECTION = auto()


def is_rule(text: str) -> bool:
    """Tell a row of dashes or stars."""
    return _RULE.fullmatch(text) is not None


def tells_of_a_new_scene(narration: str) -> bool:
    """Tell narration that opens in another place or time.

    >>> [tells_of_a_new_scene(text) for text in ("In the shed, Bo sings.", "Later.", "Bo sits.")]
    [True, True, False]
    """
    words = words_of(narration[:_LETTERS_READ])
    is_located = bool(words) and words[0] in WORDS["locatives"] and "," in narration
    head = words_of(narration.partition(",")[0])[-1:] if is_located else []
    return bool(MOVES_ON.match(narration.lstrip("[( "))) or not WORDS["places"].isdisjoint(head)


def place_headings(lines: Sequence[Line], speakers: Set[str], opening: int) -> dict[int, str]:
    """Return the heading in each line that names a place, by its index in `lines`.

    Args:
        lines: Lines without a speaker.
        speakers: The lower-case words of the speakers' names.
        opening: How many of the lines come before the first speech.
    """
    headings, unknown, bracketed = {}, {}, 0
    for index, line in enumerate(lines):
        frame, inner = _framed(line)
        if not frame:
            continue
        sense = _sense_of(inner, speakers)
        bracketed += frame == "["
        if (
            frame == "#"
            or sense is _Sense.PLACE
            or (frame == "-" and sense is not _Sense.DIRECTION)
        ):
            headings[index] = inner
        elif frame == "[" and sense is _Sense.UNKNOWN_NAME:
            unknown[index] = inner
    known = sum(lines[index].text.startswith("[") for index in headings)
    has_example = known > 0 or any(index < opening for index in unknown)
    are_mostly_names = 2 * (known + len(unknown)) > bracketed
    if known >= _LEAST_KNOWN_PLACES * bracketed or (has_example and are_mostly_names):
        headings |= unknown
    return headings


def _framed(line: Line) -> tuple[str, str]:
    """Return the kind of frame that sets a line off, if any, and what is inside it."""
    text = line.text
    if text[0] in "[{(" and text.rstrip(".")[-1] in "]})":
        return "(" if text[0] == "(" else "[", text.rstrip(".")[1:-1].strip()
    if line.markup is LineMarkup.HEADING:
        return "#", text
    if len(text) > 2 and text[1] in _FRAMES and text[0] in _FRAMES and text[-1] in _FRAMES:
        inner = text.strip(_FRAMES + " ")
        return ("#" if text[0] == "=" else "-") if inner else "", inner
    if line.markup is LineMarkup.BOLD:
        return "[", text
    if line.markup is LineMarkup.ITALIC or (text.isupper() and text[-1].isalnum()):
        return "(", text
    return "", text


def _sense_of(phrase: str, speakers: Set[str]) -> _Sense:
    """Go by the head of the first noun phrase: "Ann's kitchen", but "Knock at the door"."""
    clauses = [words_of(clause) for clause in _CLAUSE_END.split(phrase[:_LETTERS_READ])]
    words = clauses[0]
    is_located = bool(words) and words[0] in WORDS["locatives"]
    words = words[is_located:]
    head = list(takewhile(lambda word: word not in WORDS["after_heads"], words))
    if is_located and WORDS["places"].intersection(head[:4]):
        return _Sense.PLACE
    if not head or len(words) > _MOST_WORDS_OF_A_PLACE or _is_sentence(words):
        return _Sense.DIRECTION
    last = next((word for word in reversed(head) if len(word) > 1 and word.isalpha()), "")
    is_about_someone = head[0] in speakers and len(words) > 1 and not head[-1].endswith("'s")
    # [Ann hurries upstairs] and [leaving room], but not [Ann's living room] or [Waiting room].
    has_verb = is_about_someone and any(_VERB_ENDING.search(word) for word in head[1:-1])
    is_action = head[0] in ("enter", "exit") or (head[0] in HAPPENINGS and phrase[0].islower())
    if last in WORDS["places"] and not is_action and not (has_verb and "'s" not in " ".join(head)):
        return _Sense.PLACE
    is_manner = is_located and phrase[:3].lower() in ("in ", "on ")  # [In French], [On phone]
    if is_about_someone or is_manner or HAPPENINGS.intersection(head) or phrase[0].islower():
        return _Sense.DIRECTION
    if any(
        clause and clause[-1] in WORDS["places"] for clause in clauses[1:2]
    ):  # [Ferry Two - galley]
        return _Sense.PLACE
    return _Sense.DIRECTION if phrase.endswith(("!", "?")) else _Sense.UNKNOWN_NAME


def _is_sentence(words: list[str]) -> bool:
    has_object = any(
        word in WORDS["articles"] and before not in WORDS["after_heads"]
        for before, word in pairwise(words)
    )
    return has_object or any(
        word in FINITE_VERBS or word in WORDS["sentence_words"] for word in words
    )
