"""Voices in a writer's words, for the review page, the page of `voices` and the terminal alike.

The macros of `templates/portraits.html` draw what this says.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from speakingparts.bechdel.exchange import listed
from speakingparts.voices.folds import STRETCHES
from speakingparts.voices.habits import RECENT_WORDS, Habit
from speakingparts.voices.likeness import Finding, Likeness
from speakingparts.voices.portraits import Portraits

# Below the first AUC, two distinct voices differ only faintly. From the second, strongly.
_FAINT, _STRONG = 0.6, 0.75
_PAIRS_NAMED = 3
_LETTERS_AROUND_A_PHRASE = 70


class Wording(NamedTuple):
    """A measure's name and unit, and what it means to have more or less of it."""

    name: str
    unit: str
    more: str
    less: str


_IN_SENTENCES, _IN_WORDS = "in 100 sentences", "in 100 words"
WORDINGS = {
    "speech_length": Wording(
        "Length of speeches", "words a speech", "Makes longer speeches", "Makes shorter speeches"
    ),
    "sentence_length": Wording(
        "Length of sentences", "words a sentence", "Uses longer sentences", "Uses shorter sentences"
    ),
    "questions": Wording("Questions", _IN_SENTENCES, "Asks more questions", "Asks fewer questions"),
    "exclamations": Wording("Exclamations", _IN_SENTENCES, "Exclaims more", "Exclaims less"),
    "commands": Wording("Commands", _IN_SENTENCES, "Gives more commands", "Gives fewer commands"),
    "contractions": Wording(
        "Contractions", _IN_WORDS, "Uses more contractions", "Uses fewer contractions"
    ),
    "hedges": Wording("Hedges, such as “maybe”", _IN_WORDS, "Hedges more", "Hedges less"),
    "i": Wording("“I”, “me” and “my”", _IN_WORDS, "Says “I” more", "Says “I” less"),
    "you": Wording("“You” and “your”", _IN_WORDS, "Says “you” more", "Says “you” less"),
    "vocabulary": Wording(
        f"Vocabulary: words not among the last {RECENT_WORDS}",
        "fresh words in 100",
        "Has a wider vocabulary",
        "Repeats words more",
    ),
}


class Cell(NamedTuple):
    """A pair in the picture: a class for its colour, its few letters, and the same in full."""

    tone: str
    text: str
    told: str


def likeness_in_words(portraits: Portraits) -> list[str]:
    """Answer "do my characters all sound the same?" in a few sentences. The first is the gist."""
    pairs = sorted(portraits.pairs, key=lambda pair: pair.auc or 0)
    distinct, alike, untold = ([p for p in pairs if p.finding is found] for found in Finding)
    if not pairs:
        return ["Voices need two characters who each have a fair part."]
    if len(pairs) == 1:
        return [f"{_both(pairs[0])} {cell_of(pairs[0]).told}."]
    if not distinct and not alike:
        return ["There is too little text to tell whether the leads sound alike."]
    faint = [pair for pair in distinct if cell_of(pair).tone == "faint"]
    if len(distinct) == len(pairs):
        told = [f"All {len(portraits.leads)} leads can be told apart."]
    else:
        told = [f"{len(distinct) or 'None'} of the {len(pairs)} pairs of leads can be told apart."]
    if alike:
        told.append(_of_pairs(alike, "sound alike"))
    if faint:
        told.append(_of_pairs(faint, "sound much alike, with only a faint difference"))
    if distinct[len(faint) :]:
        told.append(f"{_both(distinct[-1])} differ most.")
    if untold:
        which = _both(untold[0]) if len(untold) == 1 else f"{len(untold)} pairs"
        told.append(f"For {which} there is too little text to tell.")
    return told


def _of_pairs(pairs: Sequence[Likeness], what: str) -> str:
    first, *others = map(_both, pairs[:_PAIRS_NAMED])
    if rest := len(pairs[_PAIRS_NAMED:]):
        others.append("one more pair" if rest == 1 else f"{rest} more pairs")
    return f"{first} {what}." + (f" So do {'; '.join(others)}." if others else "")


def _both(pair: Likeness) -> str:
    return listed([pair.speaker_a, pair.speaker_b])


def cell_of(pair: Likeness) -> Cell:
    """Say what was found of a pair. Only a distinct one shows its figure."""
    if pair.finding is Finding.ALIKE:
        return Cell("alike", "alike", "sound alike")
    if pair.finding is Finding.TOO_LITTLE_TEXT or pair.auc is None:
        return Cell("untold", "?", "have too little text to tell")
    figure = f"{100 * pair.auc:.0f}"
    if pair.auc < _FAINT:
        return Cell("faint", figure, "sound much alike, with only a faint difference")
    return Cell("strong" if pair.auc >= _STRONG else "distinct", figure, "can be told apart")


def grid_of(portraits: Portraits) -> Iterator[tuple[str, list[Likeness]]]:
    """Yield each lead but the first, with their pairs with those before them."""
    for name in portraits.leads[1:]:
        yield name, [pair for pair in portraits.pairs if pair.speaker_b == name]


def method_in_words(portraits: Portraits) -> str:
    """Say what a figure in the picture is."""
    part = "stretch of the text" if portraits.unit == STRETCHES else portraits.unit[:-1]
    return (
        "Given one speech by each, a number is how often in 100 the wording shows whose is whose. "
        f"Guessing gets 50. Names are left out, and nothing is learnt from a speech’s own {part}."
    )


def habit_in_words(habit: Habit, than: float | None, whose: str) -> tuple[str, str]:
    """Return a difference, and the figures that show it."""
    wording = WORDINGS[habit.measure]
    is_more = (habit.value or 0) > (than or 0)
    figures = f"{figure(habit.value)} {wording.unit}, against {figure(than)} {whose}"
    return wording.more if is_more else wording.less, figures


def figure(value: float | None) -> str:
    """Round to about two digits.

    >>> figure(31.4), figure(3.14), figure(0)
    ('31', '3.1', '0')
    """
    return "–" if value is None else f"{value:.0f}" if value >= 10 or not value else f"{value:.1f}"


def as_written(phrase: str) -> str:
    """Give "I" its capital back."""
    return re.sub(r"\bi\b", "I", phrase)


def around_phrase(text: str, phrase: str) -> tuple[str, str, str]:
    """Cut a speech down to a phrase, with what comes just before and after it.

    >>> around_phrase("No, My  dear, never.", "my dear")
    ('No, ', 'My  dear', ', never.')
    """
    words = (re.escape(word).replace("'", "['’]") for word in phrase.split())
    found = re.search(r"\b" + r"\s+".join(words) + r"\b(?!['’]\w)", text, re.IGNORECASE)
    start, end = found.span() if found else (0, 0)
    before, after, most = text[:start], text[end:], _LETTERS_AROUND_A_PHRASE
    if len(before) > most:
        before = "… " + before[-most:].partition(" ")[2]
    if len(after) > most:
        after = after[:most].rpartition(" ")[0] + " …"
    return before, text[start:end], after
