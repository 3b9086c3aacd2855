"""What a line shows on its face: its words, its spelling, its length and its punctuation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s]")
_WORDS_IN_A_TERM = (1, 2, 3)
_LETTERS_IN_A_TERM = (2, 3, 4)
# A term's name starts with its kind.
WORDING, SPELLING = "w:", "s:"
# Each measure of style by name. Its feature is the logarithm of 1 plus the measure.
STYLE: dict[str, Callable[[str], float]] = {
    "length": len,
    "words": lambda text: len(text.split()),
    "length_per_word": lambda text: len(text) / max(len(text.split()), 1),
    "full_stops": lambda text: text.count("."),
    "commas": lambda text: text.count(","),
    "exclamation_marks": lambda text: text.count("!"),
    "question_marks": lambda text: text.count("?"),
    "hyphens": lambda text: text.count("-"),
    "brackets": lambda text: text.count("("),
}


@dataclass(frozen=True)
class LineFeatures:
    """Which terms each line has, and its measures of style. Nothing in it is fitted."""

    terms: np.ndarray
    has: sparse.csr_matrix
    style: np.ndarray

    def of(self, rows: np.ndarray) -> "LineFeatures":
        return LineFeatures(self.terms, self.has[rows], self.style[rows])


def features_of(lines: Sequence[str]) -> LineFeatures:
    """Count runs of words in lower case, and runs of letters as they are written."""
    texts = [line.replace("’", "'").replace("…", "...") for line in lines]
    phrases, has_phrase = _count(texts, _phrases)
    words, has_word = _count(texts, lambda text: text.split() or [""])
    spellings, word_has = _count(words.tolist(), _spellings)  # once per word, not once per use
    has = sparse.hstack([has_phrase, (has_word @ word_has).sign()], format="csr")
    style = np.array([_style(text) for text in texts], dtype=np.float32)
    return LineFeatures(np.concatenate([phrases, spellings]), has, style)


def dimension_names(count: int) -> list[str]:
    """Name the features of an embedding. They mean something only beside its encoder's name."""
    return [f"dimension_{number}" for number in range(1, count + 1)]


def _count(
    texts: Sequence[str], terms_of: Callable[[str], list[str]]
) -> tuple[np.ndarray, sparse.csr_matrix]:
    counter = CountVectorizer(analyzer=terms_of, binary=True, dtype=np.float32)
    counts = counter.fit_transform(texts)
    return counter.get_feature_names_out(), counts


def _phrases(text: str) -> list[str]:
    words = ["^", *_TOKEN.findall(text.lower()), "$"]
    return [
        WORDING + " ".join(words[start : start + size])
        for size in _WORDS_IN_A_TERM
        for start in range(len(words) - size + 1)
    ]


def _spellings(word: str) -> list[str]:
    padded = f" {word} "
    return [
        SPELLING + padded[start : start + size]
        for size in _LETTERS_IN_A_TERM
        for start in range(len(padded) - size + 1)
    ]


def _style(text: str) -> np.ndarray:
    return np.log1p([measure(text) for measure in STYLE.values()])
