"""The words that mark each speaker, and each end of a component."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

# An end of a component is this share of the lines.
_END_SHARE = 0.05
# The prior counts as this share of the corpus, which keeps rare words from leading.
_PRIOR_SHARE = 0.1
_COLUMNS = ["rank", "word", "lines", "z"]


class Vocabulary:
    """Which lines have which words."""

    def __init__(self, texts: pd.Series) -> None:
        counter = CountVectorizer(token_pattern=r"\w+(?:['’]\w+)*|^[^\w]*$", binary=True)
        self._has = counter.fit_transform(texts)
        self._words = counter.get_feature_names_out()
        self._total = np.asarray(self._has.sum(axis=0)).ravel()

    def marking(self, rows: np.ndarray, count: int) -> Iterator[tuple[int, str, int, float]]:
        """Rank words by the z-score of their log-odds in these rows against the rest.

        This is the method of Monroe, Colaresi and Quinn (2008), with the corpus as prior.
        """
        inside = np.asarray(self._has[rows].sum(axis=0)).ravel()
        prior = _PRIOR_SHARE * self._total
        here, there = inside + prior, self._total - inside + prior
        odds = [np.log(counts / (counts.sum() - counts).clip(1e-9)) for counts in (here, there)]
        z = (odds[0] - odds[1]) / np.sqrt(1 / here + 1 / there)
        for rank, i in enumerate(np.argsort(-z, kind="stable")[:count], 1):
            if z[i] > 0:
                yield rank, self._words[i], inside[i], z[i]


def speaker_words(vocabulary: Vocabulary, speakers: pd.Series, count: int) -> pd.DataFrame:
    """Return the words that each speaker uses more than the others do."""
    rows = [
        (speaker, *word)
        for speaker in speakers.cat.categories
        for word in vocabulary.marking(np.flatnonzero(speakers == speaker), count)
    ]
    return pd.DataFrame(rows, columns=["speaker", *_COLUMNS])


def component_words(
    vocabulary: Vocabulary, scores: Mapping[int, np.ndarray], count: int
) -> pd.DataFrame:
    """Return the words that are typical of each end of each component."""
    rows = []
    for component, values in scores.items():
        low, high = np.quantile(values, [_END_SHARE, 1 - _END_SHARE])
        for side, is_in in (("highest", values >= high), ("lowest", values <= low)):
            words = vocabulary.marking(np.flatnonzero(is_in), count)
            rows += [(component, side, *word) for word in words]
    return pd.DataFrame(rows, columns=["component", "side", *_COLUMNS])
