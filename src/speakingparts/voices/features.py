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
_MARKS = ".,!?-("
WORDING, SPELLING = "w:", "s:"


@dataclass(frozen=True)
class Features:
    """Which terms each line has, and its measures of style. Nothing in it is fitted."""

    terms: np.ndarray
    has: sparse.csr_matrix
    style: np.ndarray

    def of(self, rows: np.ndarray) -> "Features":
        return Features(self.terms, self.has[rows], self.style[rows])


def features_of(lines: Sequence[str]) -> Features:
    """Count runs of words in lower case, and runs of letters as they are written."""
    texts = [line.replace("’", "'").replace("…", "...") for line in lines]
    phrases, has_phrase = _count(texts, _phrases)
    words, has_word = _count(texts, lambda text: text.split() or [""])
    spellings, word_has = _count(words.tolist(), _spellings)  # once per word, not once per use
    has = sparse.hstack([has_phrase, (has_word @ word_has).sign()], format="csr")
    style = np.array([_style(text) for text in texts], dtype=np.float32)
    return Features(np.concatenate([phrases, spellings]), has, style)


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
    words = len(text.split())
    return np.log1p([len(text), words, len(text) / max(words, 1), *map(text.count, _MARKS)])
