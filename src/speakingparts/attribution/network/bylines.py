"""Headings that say who narrates: "ANN", "Chapter 2: Ann", "From the Journal of Ann Hale"."""

import re
from collections.abc import Mapping

from speakingparts.attribution.network.roster import NOBODY, Roster
from speakingparts.attribution.network.text import MarkedText
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of

# In characters.
_LONGEST_BYLINE = 140
_LONGEST_HEADINGS = 400
# In words.
_LONGEST_NAME = 4
# In tokens. A byline with less than this after it heads a part, whose first chapter follows.
_SHORTEST_SECTION = 40
# A book that heads its chapters with their narrators starts to do so after a prologue at most.
_TOKENS_OF_A_PROLOGUE, _SHARE_OF_A_PROLOGUE = 5000, 0.15
_NUMBER = re.compile(r"\d+|[ivxl]+")
_SENTENCE_WORDS = frozenset({"i", "me", "my", "he", "she", "it", "we", "was", "is", "had"})


def find_bylines(text: MarkedText, roster: Roster) -> dict[int, int]:
    """Return the first token of each section, and whom its heading names, or `NOBODY`.

    A section starts at each chapter or scene break, and at each paragraph that is a byline.
    Late in a book that has had none, a bare name is a signature, a cue or a chapter's subject.
    """
    people = {
        tuple(words_of(name)): who
        for who, character in enumerate(roster.characters)
        for name in character.names
    }
    source = text.book.text
    bylines: dict[int, int] = {}
    scene, last_end, last_start = 0, 0, 0
    prologue = max(_TOKENS_OF_A_PROLOGUE, _SHARE_OF_A_PROLOGUE * len(text.tokens))
    has_bylines = False
    for paragraph in text.book.paragraphs:
        lines = []
        if not paragraph.quotations and paragraph.end - paragraph.start <= _LONGEST_BYLINE:
            line = source[paragraph.start : paragraph.end]
            could_be_signature = source[last_end - 1] == "," or not line[-1].isalnum()
            is_told = not WORDS["telling_words"].isdisjoint(words_of(line))
            if paragraph.scene != scene or is_told or not could_be_signature:
                lines.append(line)
        if paragraph.scene != scene:
            headings = source[max(last_end, paragraph.start - _LONGEST_HEADINGS) : paragraph.start]
            lines += reversed(headings.splitlines())
        first = text.index(paragraph.start)
        named = (_named_in(line, people, has_bylines or first < prologue) for line in lines)
        who = next((one for one in named if one != NOBODY), NOBODY)
        if who != NOBODY or paragraph.scene != scene:
            heads_part = bylines.get(last_start, NOBODY) != NOBODY
            if who != NOBODY or not heads_part or first - last_start >= _SHORTEST_SECTION:
                bylines[first], last_start = who, first
        scene, last_end = paragraph.scene, paragraph.end
        has_bylines = has_bylines or who != NOBODY
    return bylines


def _named_in(line: str, people: Mapping[tuple[str, ...], int], may_be_bare: bool) -> int:
    if line.lstrip().startswith(">"):  # a quoted message's greeting or signature
        return NOBODY
    words = [
        word.removesuffix("'s")
        for word in words_of(line)
        if word not in WORDS["numbering_words"] and not _NUMBER.fullmatch(word)
    ]
    if may_be_bare and tuple(words) in people and not line.rstrip().endswith(("?", "!")):
        return people[tuple(words)]
    if WORDS["telling_words"].isdisjoint(words) or not _SENTENCE_WORDS.isdisjoint(words):
        return NOBODY
    has_verb = any(
        word.endswith(("ed", "told")) for word in WORDS["telling_words"].intersection(words)
    )
    if has_verb and "by" not in words and "'s" not in line.lower().replace("’", "'"):
        return NOBODY  # "Ann continued:" is a speech tag
    for first in range(len(words)):
        for stop in range(min(first + _LONGEST_NAME, len(words)), first, -1):
            if (name := tuple(words[first:stop])) in people:
                return people[name]
    return NOBODY
