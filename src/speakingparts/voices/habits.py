"""Habits of speech that a writer can act on, each beside the rest of the cast.

Every measure is one count over another, such as questions over sentences. So it is added up by
scenes, and resampled as the other figures are.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from speakingparts.intervals import BOUNDS
from speakingparts.language.lexicon import WORDS
from speakingparts.voices.folds import LEAST_SCENES, Folds, effective_groups, margin, resampled_sums
from speakingparts.voices.lines import MASK
from speakingparts.voices.settings import VoicesSettings


class Ratio(NamedTuple):
    """So many of one thing, in `per` of another."""

    counted: str
    among: str
    per: int = 100


MEASURES = {
    "speech_length": Ratio("words", "speeches", 1),
    "sentence_length": Ratio("words", "sentences", 1),
    "questions": Ratio("questions", "sentences"),
    "exclamations": Ratio("exclamations", "sentences"),
    "commands": Ratio("commands", "sentences"),
    "contractions": Ratio("contractions", "words"),
    "hedges": Ratio("hedges", "words"),
    "i": Ratio("i", "words"),
    "you": Ratio("you", "words"),
    "vocabulary": Ratio("fresh_words", "later_words"),
}
# A word is fresh if it is not among its speaker's last so many, so saying more changes nothing.
RECENT_WORDS = 50
# Nobody hears a smaller difference than this share, however sure it is.
_AUDIBLE, _AUDIBLE_IN_VOCABULARY = 0.2, 0.04

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_ABBREVIATION = re.compile(rf"\b({'|'.join(sorted(WORDS['abbreviations']))})\.")
_SENTENCE = re.compile(r"\w.*?(?:[?!]+|(?<!\.)\.(?![.\w])|$)")


def _any_of(name: str) -> str:
    return f"(?:{'|'.join(sorted(WORDS[name]))})"


_COMMAND = re.compile(
    rf"(?:{_any_of('before_commands')}\W+|{MASK.lower()}, )*"
    rf"{_any_of('commanding_verbs')}(?![\w',-]| (?:is|was|you)\b)"
)
_PATTERNS = {
    "contractions": rf"\w(?:n't|'(?:m|re|ve|ll|d))\b|\b{_any_of('contracted_subjects')}'s\b"
    r"|'t(?:is|was|were|will)\b",
    "hedges": rf"\b(?:{_any_of('hedging_words')}|i {_any_of('hedging_verbs')}|i dare say"
    r"|(?<!\ba )(?<!the )(?<!what )(?<!that )(?<!this )(?<!some )(?<!any )(?:sort|kind) of)\b",
    "i": rf"\b{_any_of('first_person')}\b",
    "you": rf"\b(?:{_any_of('you')}|thou|thee|thy|thine|ye)\b",
}
_COUNTED = {name: re.compile(pattern) for name, pattern in _PATTERNS.items()}


@dataclass(frozen=True)
class Habit:
    """A speaker's `value` of one of the `MEASURES`, and that of all `others` together.

    The 95% interval allows for chance in both, so the two differ if `others` lies outside it.
    Whoever speaks in hardly more than one scene has none.
    """

    speaker: str
    measure: str
    value: float | None
    low: float | None
    high: float | None
    others: float | None

    @property
    def stands_out(self) -> bool:
        """Whether it differs from the rest of the cast, surely and by enough to hear."""
        return self.differs_from(self.others)

    def differs_from(self, other: float | None) -> bool:
        if self.value is None or self.low is None or self.high is None or other is None:
            return False
        audible = _AUDIBLE_IN_VOCABULARY if self.measure == "vocabulary" else _AUDIBLE
        is_audible = max(self.value, other) >= (1 + audible) * min(self.value, other)
        return is_audible and not self.low <= other <= self.high


def habits_of(
    speeches: pd.DataFrame, folds: Folds, leads: Sequence[str], settings: VoicesSettings
) -> list[Habit]:
    """Return every measure for each lead."""
    counts = pd.DataFrame(_counts(speeches["speaker"].tolist(), speeches["masked"].tolist()))
    counts = counts.reindex(columns=list({key for one in MEASURES.values() for key in one[:2]}))
    counts = counts.fillna(0).astype(float)
    tops = np.column_stack([counts[one.counted] * one.per for one in MEASURES.values()])
    bottoms = np.column_stack([counts[one.among] for one in MEASURES.values()])
    habits = []
    for name in leads:
        own = (speeches["speaker"] == name).to_numpy()
        figures = _figures(tops, bottoms, own, folds.group, settings)
        for measure, row in zip(MEASURES, figures, strict=True):
            habits.append(
                Habit(name, measure, *(float(x) if np.isfinite(x) else None for x in row))
            )
    return habits


@np.errstate(invalid="ignore", divide="ignore")
def _figures(
    tops: np.ndarray,
    bottoms: np.ndarray,
    own: np.ndarray,
    group: np.ndarray,
    settings: VoicesSettings,
) -> np.ndarray:
    """Return the value, the interval and the others' value, in a row for each measure."""
    sizes = [bottoms[side].sum(axis=0) for side in (own, ~own)]
    value, others = tops[own].sum(axis=0) / sizes[0], tops[~own].sum(axis=0) / sizes[1]
    # What each speech adds to the difference between the two.
    added = np.where(
        own[:, None], (tops - value * bottoms) / sizes[0], (others * bottoms - tops) / sizes[1]
    )
    scenes = effective_groups(group[own], np.ones(own.sum()))
    moves = resampled_sums(added, group, settings.resamples, settings.seed)
    reach = margin(moves, scenes) if scenes >= LEAST_SCENES else np.nan
    # No resample varies what a speaker never does. So the interval is at least as wide as it
    # would be if their speeches were drawn from everyone's.
    residuals = tops - tops.sum(axis=0) / sum(sizes) * bottoms
    by_chance = np.sqrt((residuals**2).sum(axis=0) / (sizes[0] * sizes[1]))
    reach = np.maximum(reach, NormalDist().inv_cdf(BOUNDS[1]) * by_chance)
    most = [np.inf if one.per == 1 else one.per for one in MEASURES.values()]
    return np.column_stack([value, (value - reach).clip(0), (value + reach).clip(0, most), others])


def _counts(speakers: Sequence[str], texts: Sequence[str]) -> Iterator[dict[str, int]]:
    """Yield all that the measures count, for each speech.

    A command is a sentence that opens with a common verb, as in "Don't go".
    """
    said: Counter[str] = Counter()
    last_said: dict[str, dict[str, int]] = defaultdict(dict)
    for speaker, written in zip(speakers, texts, strict=True):
        text = _ABBREVIATION.sub(r"\1", " ".join(written.lower().replace("’", "'").split()))
        words, sentences = _WORD.findall(text), _SENTENCE.findall(text)
        last, later, fresh = last_said[speaker], 0, 0
        for place, word in enumerate(words, said[speaker]):
            if place >= RECENT_WORDS:
                later += 1
                fresh += word not in last or place - last[word] > RECENT_WORDS
            last[word] = place
        said[speaker] += len(words)
        told = [sentence for sentence in sentences if "?" not in sentence]
        yield {
            "speeches": 1,
            "words": len(words),
            "sentences": len(sentences),
            "questions": len(sentences) - len(told),
            "exclamations": sum(sentence.endswith("!") for sentence in told),
            "commands": sum(bool(_COMMAND.match(sentence)) for sentence in told),
            "later_words": later,
            "fresh_words": fresh,
            **{name: len(pattern.findall(text)) for name, pattern in _COUNTED.items()},
        }
