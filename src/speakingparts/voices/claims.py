"""The paper's claims as measurements, for each series under each embedding model.

Every claim says that a figure lies above a threshold. Its interval comes from resampling whole
episodes, with the fitted models and the choice of components as they are.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import partial

import numpy as np
import pandas as pd

from speakingparts.intervals import Estimate, bootstrap
from speakingparts.model import Method
from speakingparts.voices.held_out import (
    ENOUGH_COMPONENTS,
    FEW_COMPONENTS,
    SUMS,
    WORDS_ONLY,
    measures_of_sums,
)
from speakingparts.voices.likeness import CHANCE
from speakingparts.voices.pairs import MOST_OF_THE_GAIN, PAIR
from speakingparts.voices.settings import VoicesSettings

COLUMNS = ["corpus", "model", "claim", "value", "low", "high", "holds"]
# About one standard error of a judge's figure in the paper, which calls that much comparable.
_CLOSE = 0.05
# A figure for each row of weights of the episodes.
_Statistic = Callable[..., np.ndarray]


class Claim(Enum):
    """What is claimed, the figure that has to exceed the threshold, and what a test of it needs."""

    TOLD_APART = (
        "Characters can be told apart",
        "Mean AUC of the paper's model over all pairs",
        CHANCE,
        "a pair of speakers with enough lines",
    )
    FRIENDS_HARDER = (
        "Friends' characters are harder to tell apart than The Big Bang Theory's",
        "The Big Bang Theory's mean AUC less Friends'",
        0.0,
        "both series",
    )
    FEW_COMPONENTS = (
        "50 to 100 components are enough",
        f"Share of the mean AUC above chance that {ENOUGH_COMPONENTS} components keep",
        MOST_OF_THE_GAIN,
        f"characters who can be told apart, and over {ENOUGH_COMPONENTS} components",
    )
    ABOUT_WOMEN = (
        "The separating components follow references to women more than to men",
        "Share of the variance of references that they carry, women's less men's",
        0.0,
        "lines that refer to women, and lines that refer to men",
    )
    CLOSE_TO_JUDGES = (
        "The linear model comes close to the judges",
        "Its accuracy less the judges', on the lines that they were asked",
        -_CLOSE,
        "judges' answers to the quiz",
    )
    CLOSE_TO_PUBLISHED_JUDGES = (
        "The linear model comes close to the paper's published judges",
        "Its balanced accuracy less their published accuracy, on other lines of the same pairs",
        -_CLOSE,
        "one of the paper's series",
    )
    EMBEDDING_ADDS = (
        "The embedding adds to the words (our claim, not the paper's)",
        "Mean AUC of best less that of words alone",
        0.0,
        "a pair of speakers with enough lines",
    )

    def __init__(self, statement: str, measure: str, threshold: float, needs: str) -> None:
        self.statement, self.measure = statement, measure
        self.threshold, self.needs = threshold, needs

    @property
    def key(self) -> str:
        """Its name in the table."""
        return self.name.lower()


class Holds(StrEnum):
    """Whether the interval lies above the claim's threshold, below it, or on both sides."""

    YES = "yes"
    NO = "no"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Trial:
    """One series under one model.

    Attributes:
        corpus: The name of the series.
        model: The name of the embedding model.
        reproduces: Which of the paper's series it is, if any.
        episode: The number, from 0, of each line's episode, or of whatever else is held out.
        sums: Those of `HeldOut`.
        marks: Whether each line refers to `women`, and to `men`.
        separating: The lines' scores on the components that separate most pairs.
        judged: For each answer of a judge, the `row` of its line, and the `lead` of the paper's
            model: 1 if only that was right, and -1 if only the judge was.
        published_judges: The paper's own, with their `pair`, `right` and `asked`.
    """

    corpus: str
    model: str
    reproduces: str | None
    episode: np.ndarray
    sums: pd.DataFrame
    marks: pd.DataFrame
    separating: np.ndarray
    judged: pd.DataFrame
    published_judges: pd.DataFrame | None = None

    @property
    def episodes(self) -> int:
        return int(self.episode.max()) + 1

    def by_episode(self, values: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Add up the values of all lines, or of some, into a row for each episode."""
        sums = pd.DataFrame(values, dtype=float).groupby(self.episode[rows]).sum()
        return sums.reindex(range(self.episodes), fill_value=0).to_numpy()


def claims_table(trials: Sequence[Trial], settings: VoicesSettings) -> pd.DataFrame:
    """Return a row for each claim that each trial can test.

    `friends_harder` needs both of the paper's series. `few_components` needs `told_apart` to hold,
    and over 100 components.
    """
    estimate = partial(bootstrap, resamples=settings.resamples, seed=settings.seed)
    measured = [trial for trial in trials if len(trial.sums) and trial.episodes > 1]
    rows = [
        (trial.corpus, trial.model, claim.key, *found[:3], holds(claim, found).value)
        for trial in measured
        for claim, found in _estimates(trial, measured, estimate)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def holds(claim: Claim, found: Estimate) -> Holds:
    """Go by the interval, and never by the value alone or by rounding error."""
    if round(found.low - claim.threshold, 6) > 0:
        return Holds.YES
    return Holds.NO if round(found.high - claim.threshold, 6) < 0 else Holds.UNCLEAR


def _estimates(
    trial: Trial, trials: Sequence[Trial], estimate: Callable[..., Estimate]
) -> Iterator[tuple[Claim, Estimate]]:
    auc, episodes = _mean_auc(trial, Method.PUBLISHED), trial.episodes
    apart = estimate(auc, episodes)
    yield Claim.TOLD_APART, apart

    for other in trials if trial.reproduces == "friends" else ():
        if (other.reproduces, other.model) == ("big-bang-theory", trial.model):
            gap = partial(_difference, _mean_auc(other, Method.PUBLISHED), auc)
            yield Claim.FRIENDS_HARDER, estimate(gap, other.episodes, episodes)
            break

    if holds(Claim.TOLD_APART, apart) is Holds.YES and FEW_COMPONENTS in set(trial.sums["method"]):
        few = _mean_auc(trial, FEW_COMPONENTS)
        kept = estimate(lambda w: (few(w) - CHANCE) / (auc(w) - CHANCE), episodes)
        yield Claim.FEW_COMPONENTS, kept

    if trial.marks.any().all() and trial.separating.size:
        women, men = _carried(trial, "women"), _carried(trial, "men")
        yield Claim.ABOUT_WOMEN, estimate(lambda w: women(w) - men(w), episodes)

    if len(trial.judged):
        answers = trial.judged.assign(asked=1)[["lead", "asked"]].to_numpy()
        lead, asked = trial.by_episode(answers, trial.judged["row"].to_numpy()).T
        yield Claim.CLOSE_TO_JUDGES, estimate(lambda w: w @ lead / (w @ asked).clip(1), episodes)

    if lead_over_published := _lead_over_published_judges(trial):
        statistic, lines = lead_over_published
        yield Claim.CLOSE_TO_PUBLISHED_JUDGES, estimate(statistic, episodes, lines)

    best, words = _mean_auc(trial, Method.BEST), _mean_auc(trial, WORDS_ONLY)
    yield Claim.EMBEDDING_ADDS, estimate(lambda w: best(w) - words(w), episodes)


def _difference(first: _Statistic, second: _Statistic, *weights: np.ndarray) -> np.ndarray:
    """Of the figures of two independent samples."""
    return first(weights[0]) - second(weights[1])


def _mean_auc(trial: Trial, method: str) -> _Statistic:
    return _mean_over_pairs(trial, trial.sums[trial.sums["method"] == method], "auc")


def _mean_over_pairs(trial: Trial, sums: pd.DataFrame, measure: str) -> _Statistic:
    """A resample leaves out a pair of which it lacks a speaker. With no pair, it shows chance."""
    pair = sums.groupby(PAIR).ngroup().to_numpy()
    cube = np.zeros((trial.episodes, pair.max() + 1, len(SUMS)))
    cube[sums["group"], pair] = sums[SUMS]
    totals = pd.DataFrame(cube.sum(axis=0), columns=SUMS)
    aucs = (totals["beaten_a"] / totals["lines_a"]).to_numpy()

    def statistic(weights: np.ndarray) -> np.ndarray:
        auc, accuracy = measures_of_sums(np.tensordot(weights, cube, 1), aucs)
        by_pair = pd.DataFrame(auc if measure == "auc" else accuracy)
        return by_pair.mean(axis=1).fillna(CHANCE).to_numpy()

    return statistic


def _carried(trial: Trial, who: str) -> _Statistic:
    """The squared correlations of references with the separating components, added up."""
    x, y = trial.separating.astype(float), trial.marks[[who]].to_numpy(float)
    moments = [trial.by_episode(values) for values in (np.ones_like(y), x, x * x, y, x * y)]

    def statistic(weights: np.ndarray) -> np.ndarray:
        lines, *sums = (weights @ moment for moment in moments)
        of_x, of_squares, of_y, of_products = (total / lines for total in sums)
        variances = (of_squares - of_x**2) * of_y * (1 - of_y)
        return ((of_products - of_x * of_y) ** 2 / variances.clip(1e-12)).sum(axis=1)

    return statistic


def _lead_over_published_judges(trial: Trial) -> tuple[_Statistic, int] | None:
    """Their lines are resampled too. All judges had the same lines, so each line counts once."""
    if trial.published_judges is None:
        return None
    judges = trial.published_judges.astype({"right": int, "asked": int})
    sums = trial.sums[trial.sums["method"] == Method.PUBLISHED]
    ours = pd.Series(map(frozenset, sums[PAIR].to_numpy()), sums.index)
    theirs = judges["pair"].map(lambda pair: frozenset(pair.split(" / ")))
    judges, sums = judges[theirs.isin(set(ours))], sums[ours.isin(set(theirs))]
    if judges.empty:
        return None
    lines = int(judges.groupby("pair")["asked"].max().sum())
    right = (lines * judges["right"].sum() / judges["asked"].sum() - np.arange(lines)).clip(0, 1)
    model = _mean_over_pairs(trial, sums, "balanced_accuracy")
    return partial(_difference, model, lambda weights: weights @ right / lines), lines
