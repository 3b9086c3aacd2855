"""Speech without a cue. Older plays print "Enter LARRY." and then his words."""

from collections.abc import Sequence
from dataclasses import replace

from speakingparts.language.words import words_of
from speakingparts.readers.play.elements import Direction, PlayPart, SceneStart, SpokenText, Unacted
from speakingparts.readers.play.movements import after_exit
from speakingparts.readers.play.words import name_words

_MOST_WORDS_OF_A_NAME = 3
# A longer passage may be an author's essay, and the paragraph after it too.
_MOST_WORDS_OF_AN_ENTRANCE = 40


def assign_uncued(elements: Sequence[PlayPart]) -> tuple[list[PlayPart], list[str]]:
    """Give speech that opens a scene to the one speaker whom the direction before it names.

    So too if the last speaker has left and one other is named. Return the elements and notes.
    """
    speakers = {
        name_words(e.speaker): e.speaker
        for e in elements
        if isinstance(e, SpokenText) and e.speaker
    }
    assigned: list[PlayPart] = []
    between: list[str] = []
    heir, guessed, dropped = "", 0, 0
    for element in elements:
        if isinstance(element, SceneStart):
            between, heir = [], ""
        elif isinstance(element, Direction):
            between.append(element.text)
        elif isinstance(element, Unacted):
            pass
        elif element.follows_cue:
            between, heir = [], element.speaker
        else:
            since = after_exit(heir, ". ".join(between)) if heir else "".join(between[-1:])
            is_brief = since is not None and len(since.split()) <= _MOST_WORDS_OF_AN_ENTRANCE
            named = _speakers_named(since, speakers) if since and is_brief else set()
            if len(named) == 1:
                heir, guessed = named.pop(), guessed + 1
            element, between = replace(element, speaker=heir), []
            if not heir:
                element, dropped = Unacted(element.text, element.line), dropped + 1
        assigned.append(element)
    notes = []
    if guessed:
        notes.append(f"Gave {guessed} speech(es) without a cue to the person named just before.")
    if dropped:
        notes.append(f"Left out {dropped} passage(s) that may be spoken, but have no cue.")
    return assigned, notes


def _speakers_named(directions: str, speakers: dict[tuple[str, ...], str]) -> set[str]:
    words, named, start = tuple(words_of(directions)), set(), 0
    while start < len(words):
        lengths = range(_MOST_WORDS_OF_A_NAME, 0, -1)
        length = next((n for n in lengths if words[start : start + n] in speakers), 0)
        if length:
            named.add(speakers[words[start : start + length]])
        start += max(length, 1)
    return named
