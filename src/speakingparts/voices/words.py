"""The words and phrases that mark each speaker, and the words of each end of a component."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import bdtrc

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.model import Turn
from speakingparts.voices.features import WORDING, LineFeatures
from speakingparts.voices.lines import MASK

# An end of a component is this share of the lines.
_END_SHARE = 0.05
# The prior counts as this share of the corpus, which keeps rare words from leading.
_PRIOR_SHARE = 0.1
_COLUMNS = ["rank", "word", "lines", "z"]
# A speaker's mark is in so many of their lines, with at most this share of them in one scene.
_LEAST_LINES, _MOST_IN_ONE_SCENE = 4, 0.5
# Thousands of phrases are tried. Chance may be expected to mark at most so many for a speaker.
_BY_CHANCE, _LEAST_TIMES_AS_OFTEN = 0.3, 2
# A phrase stands for its word if it is in this share of that word's lines.
_SHARE_FOR_A_PHRASE = 0.6
_MOST_PHRASES, _EXAMPLES = 6, 3


@dataclass(frozen=True)
class Vocabulary:
    """Which lines have which words."""

    words: np.ndarray
    has: sparse.csr_matrix

    @classmethod
    def of(cls, texts: pd.Series) -> "Vocabulary":
        from sklearn.feature_extraction.text import CountVectorizer

        counter = CountVectorizer(token_pattern=r"\w+(?:['’]\w+)*|^[^\w]*$", binary=True)
        has = counter.fit_transform(texts)
        return cls(counter.get_feature_names_out(), has)

    def ranked(self, rows: np.ndarray) -> Iterator[tuple[int, int, float]]:
        """Yield each word's number, its count and the z-score of its log-odds in these rows.

        This is the method of Monroe, Colaresi and Quinn (2008), with the corpus as prior.
        """
        inside, total = self.has[rows].getnnz(axis=0), self.has.getnnz(axis=0)
        prior = _PRIOR_SHARE * total
        here, there = inside + prior, total - inside + prior
        odds = [np.log(counts / (counts.sum() - counts).clip(1e-9)) for counts in (here, there)]
        z = (odds[0] - odds[1]) / np.sqrt(1 / here + 1 / there)
        order = np.argsort(-z, kind="stable")
        return ((i, inside[i], z[i]) for i in order[z[order] > 0])

    def marking(
        self, rows: np.ndarray, group: np.ndarray, among: np.ndarray | None = None
    ) -> Iterator[tuple[int, np.ndarray, float]]:
        """Yield the same with the rows that have each, but no name and no word of one scene."""
        by_word = self.has[rows].tocsc()
        for i, count, z in self.ranked(rows):
            is_wanted = count >= _LEAST_LINES and (among is None or among[i])
            if is_wanted and MASK.lower() not in self.words[i]:
                found = rows[by_word.indices[by_word.indptr[i] : by_word.indptr[i + 1]]]
                if np.bincount(group[found]).max() <= _MOST_IN_ONE_SCENE * count:
                    yield i, found, z


@dataclass(frozen=True)
class Phrase:
    """A word or a phrase that marks a speaker.

    Attributes:
        speaker: Whose it is.
        phrase: In lower case.
        lines: How many of their speeches have it.
        scenes: In how many scenes those are.
        others: How many speeches of everyone else have it.
        examples: The first turn and the text of a few of those speeches.
    """

    speaker: str
    phrase: str
    lines: int
    scenes: int
    others: int
    examples: tuple[tuple[Turn, str], ...]


def speaker_words(
    masked: pd.Series, speakers: pd.Series, group: np.ndarray, count: int
) -> pd.DataFrame:
    """Return the words that each speaker uses more than the others do."""
    vocabulary = Vocabulary.of(masked)
    rows = [
        (speaker, rank, vocabulary.words[i], len(found), z)
        for speaker in speakers.cat.categories
        for rank, (i, found, z) in enumerate(
            islice(vocabulary.marking(np.flatnonzero(speakers == speaker), group), count), 1
        )
    ]
    return pd.DataFrame(rows, columns=["speaker", *_COLUMNS])


def phrases_of(
    speeches: pd.DataFrame, features: LineFeatures, group: np.ndarray, leads: Sequence[str]
) -> list[Phrase]:
    """Return the few words and phrases that surely mark each lead, the surest first."""
    common = features.with_terms_in(_LEAST_LINES)
    kept = [i for i, term in enumerate(common.terms) if _is_telling(term)]
    wordings = np.array([term.removeprefix(WORDING) for term in common.terms[kept]], dtype=object)
    vocabulary = Vocabulary(wordings, common.has[:, kept])
    # Whoever makes longer speeches has every word in more of them.
    total, sizes = vocabulary.has.getnnz(axis=0), features.has.getnnz(axis=1)
    phrases = []
    for name in leads:
        rows = np.flatnonzero(speeches["speaker"] == name)
        share = sizes[rows].sum() / sizes.sum()
        own = vocabulary.has[rows].getnnz(axis=0)
        is_marking = (bdtrc(own - 1, total, share) * len(kept) < _BY_CHANCE) & (
            own * (1 - share) >= _LEAST_TIMES_AS_OFTEN * (total - own) * share
        )
        marking = vocabulary.marking(rows, group, is_marking)
        marks = {wordings[i]: found for i, found, _ in marking}
        others = dict(zip(wordings, (total - own).tolist(), strict=True))
        for words in islice(_without_repeats(marks), _MOST_PHRASES):
            found = speeches.iloc[marks[words]].assign(group=group[marks[words]])
            scenes = found["group"].nunique()
            phrases.append(Phrase(name, words, len(found), scenes, others[words], _examples(found)))
    return phrases


def _is_telling(term: str) -> bool:
    """Tell whether a term is only words, and more than one or two small ones such as "to me"."""
    words = term.removeprefix(WORDING).split(" ")
    if not term.startswith(WORDING) or words != words_of(" ".join(words)):
        return False
    return len(words) > 2 or any(
        word.partition("'")[0] not in WORDS["empty_words"] for word in words
    )


def _without_repeats(marks: Mapping[str, np.ndarray]) -> Iterator[str]:
    """Yield one of each family such as "my dear" and "dear": the longest that is in most lines."""
    shown: set[str] = set()
    for words, rows in marks.items():
        family = [
            other
            for other, found in marks.items()
            if f" {words} " in f" {other} " and len(found) >= _SHARE_FOR_A_PHRASE * len(rows)
        ]
        longest = max(family, key=len)
        if not any(_overlap(longest, other) for other in shown):
            shown.add(longest)
            yield longest


def _overlap(one: str, other: str) -> bool:
    shared = set(one.split()) & set(other.split())
    return len(shared) > 1 or bool(shared - WORDS["empty_words"])


def _examples(found: pd.DataFrame) -> tuple[tuple[Turn, str], ...]:
    """Choose speeches of different scenes, and of those the nearest to a line of print."""
    by_length = found.iloc[np.argsort(abs(found["text"].str.len() - 60), kind="stable")]
    chosen = by_length.drop_duplicates("group").head(_EXAMPLES).sort_index()
    return tuple(zip(chosen["turn"], chosen["text"], strict=True))


def component_words(
    vocabulary: Vocabulary, scores: Mapping[int, np.ndarray], count: int
) -> pd.DataFrame:
    """Return the words that are typical of each end of each component."""
    rows = []
    for component, values in scores.items():
        low, high = np.quantile(values, [_END_SHARE, 1 - _END_SHARE])
        for side, is_in in (("highest", values >= high), ("lowest", values <= low)):
            ranked = enumerate(islice(vocabulary.ranked(np.flatnonzero(is_in)), count), 1)
            rows += [
                (component, side, rank, vocabulary.words[i], n, z) for rank, (i, n, z) in ranked
            ]
    return pd.DataFrame(rows, columns=["component", "side", *_COLUMNS])
