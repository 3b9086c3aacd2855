"""What a judge's reply means."""

import re
from collections.abc import Iterable
from enum import StrEnum

from speakingparts.language.words import proper_words, words_of

ANSWER_COLUMNS = ["judge", "kind", "id", "outcome"]
_END_OF_A_SENTENCE = re.compile(r"[.!][*]*\s|\n")
_REFUSAL = re.compile(r"(?i)\b(?:sorry|as an ai|unable|can(?:not|['’]t)|won['’]t|decline)\b")


class QuizOutcome(StrEnum):
    """How a question ended. It is blank if a person skipped it, or no whole reply came."""

    RIGHT = "right"
    WRONG = "wrong"
    UNCLEAR = "unclear"
    REFUSED = "refused"
    BLANK = "blank"


def outcome_of(reply: str, speaker: str, pair: tuple[str, str], line: str = "") -> QuizOutcome:
    """Mark a reply. Any word that only one of the two names has will do, in any case.

    >>> pair = ("Ada Quill", "Bo Quill")
    >>> [str(outcome_of(r, "Ada Quill", pair)) for r in ("ADA.", "It's Bo's", "Quill", "Sorry!")]
    ['right', 'wrong', 'unclear', 'refused']
    """
    names = {name: words_of(name) for name in pair}
    named = [name for name, words in names.items() if words == words_of(reply)]
    if not named:
        # A name in the quoted line is no answer.
        said = {word.removesuffix("'s") for word in words_of(reply.replace(line or "\0", " "))}
        shared = set.intersection(*map(set, names.values()))
        named = [name for name, words in names.items() if said & (set(words) - shared)]
    if len(named) == 1:
        return QuizOutcome.RIGHT if named[0] == speaker else QuizOutcome.WRONG
    return QuizOutcome.REFUSED if _REFUSAL.search(reply) else QuizOutcome.UNCLEAR


def opening_name(reply: str, names: Iterable[str]) -> str:
    """Return the reply's first sentence if that is a name alone, and more follows.

    >>> opening_name("Ada. Bo would never", ["Ada Quill"]), opening_name("Mrs. Q", ["Mrs. Q"])
    ('Ada', '')
    """
    first, *rest = _END_OF_A_SENTENCE.split(reply, maxsplit=1)
    is_a_name = any(set(words_of(first)) <= set(words_of(name)) for name in names)
    return first if rest and is_a_name and proper_words(first) else ""
