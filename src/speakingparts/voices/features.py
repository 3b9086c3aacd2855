"""What a line shows on its face: its words, its spelling, its length and its punctuation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s]")
_MOST_WORDS_IN_A_TERM = 3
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

    def with_terms_in(self, least_lines: int) -> "LineFeatures":
        """Leave out the terms that fewer lines have."""
        kept = np.flatnonzero(self.has.getnnz(axis=0) >= least_lines)
        return LineFeatures(self.terms[kept], self.has[:, kept], self.style)


def features_of(lines: Sequence[str]) -> LineFeatures:
    """Count runs of words in lower case, and runs of letters as they are written."""
    row_of = {line: row for row, line in enumerate(dict.fromkeys(lines))}
    texts = [line.replace("’", "'").replace("…", "...") for line in row_of]
    phrases, has_phrase = _phrases(texts)
    words, has_word = _which_have([text.split() or [""] for text in texts])
    # Once per word, not once per use.
    spellings, word_has = _which_have([_spellings(word) for word in words])
    has = sparse.hstack([has_phrase, _ones(has_word @ word_has)], format="csr")
    style = np.log1p([[measure(text) for text in texts] for measure in STYLE.values()]).T
    features = LineFeatures(np.concatenate([phrases, spellings]), has, style.astype(np.float32))
    return features.of(np.array([row_of[line] for line in lines], dtype=int))


def _which_have(lists: Sequence[Sequence[str]]) -> tuple[np.ndarray, sparse.csr_matrix]:
    """Return the distinct items, and a row for each list with 1 for each item that it has."""
    items, rows, codes = _numbered(lists)
    return items, _marks(rows, codes, (len(lists), len(items)))


def _phrases(texts: Sequence[str]) -> tuple[np.ndarray, sparse.csr_matrix]:
    """Runs of words are counted as numbers, so that only the distinct ones are spelt out."""
    words, rows, word = _numbered([["^", *_TOKEN.findall(text.lower()), "$"] for text in texts])
    names, run, ends = [WORDING + words], word, np.arange(len(word))
    blocks = [_marks(rows, run, (len(texts), len(words)))]
    for _ in range(_MOST_WORDS_IN_A_TERM - 1):
        goes_on = np.diff(rows, append=-1)[ends] == 0
        ends = ends[goes_on] + 1
        run, distinct = pd.factorize(run[goes_on] * len(words) + word[ends])
        names.append(names[-1][distinct // len(words)] + (" " + words)[distinct % len(words)])
        blocks.append(_marks(rows[ends], run, (len(texts), len(distinct))))
    return np.concatenate(names), sparse.hstack(blocks, format="csr")


def _numbered(lists: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the distinct items, and for each item in turn its list and its number."""
    numbers: dict[str, int] = {}
    codes = [numbers.setdefault(item, len(numbers)) for item in chain.from_iterable(lists)]
    rows = np.repeat(np.arange(len(lists)), [len(items) for items in lists])
    return np.array(list(numbers), dtype=object), rows, np.array(codes, dtype=np.int64)


def _marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_matrix:
    return _ones(sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape))


def _ones(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    counts.data[:] = 1
    return counts


def _spellings(word: str) -> list[str]:
    padded = f" {word} "
    return [
        SPELLING + padded[start : start + size]
        for size in _LETTERS_IN_A_TERM
        for start in range(len(padded) - size + 1)
    ]
