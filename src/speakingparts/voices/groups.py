"""Voices of groups: whether a line tells women from men, or any groups, without the person.

The model that scores a line has seen neither its speaker nor its episode. Two speakers are compared
only by one and the same model, since pooling the scores of several would fall below chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.machine import progress
from speakingparts.voices import wording_model
from speakingparts.voices.features import LineFeatures, features_of
from speakingparts.voices.folds import Folds, make_folds, margin
from speakingparts.voices.group_lines import GroupLines
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.words import speaker_words

# Every fold of speakers is crossed with every fold of episodes, so these are few.
_FOLDS_OF_EPISODES = 3
# With fewer speakers in a group, one deal into folds would let too few of them meet.
_SPEAKERS_FOR_ONE_DEAL, _DEALS_OF_FEW = 10, 3
_SHUFFLES = 3
_COLUMNS = "by group_a group_b speakers_a speakers_b lines auc low high shuffled_auc held_out note"


@dataclass(frozen=True)
class GroupVoices:
    """The results, as tables.

    Attributes:
        pairs: The held-out `auc` of each two groups, or a `note` that says why there is none.
        speakers: Those who were used, and how well each was told from the other groups.
        words: What each group says more than the others do.
    """

    pairs: pd.DataFrame
    speakers: pd.DataFrame
    words: pd.DataFrame

    def __repr__(self) -> str:
        return f"<GroupVoices: {len(self.speakers):,} speakers>"


@dataclass(frozen=True)
class Contest:
    """Lines that are ready for models, whatever the groups of their speakers."""

    features: LineFeatures
    vectors: np.ndarray
    speaker: np.ndarray
    episodes: Folds

    @classmethod
    def of(cls, lines: pd.DataFrame, vectors: np.ndarray, seed: int) -> "Contest":
        return cls(
            features=features_of(lines["text"].tolist()),
            vectors=vectors,
            speaker=lines["speaker"].cat.codes.to_numpy(),
            episodes=make_folds(lines, _FOLDS_OF_EPISODES, seed),
        )

    def splits(self, fold: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield training and test lines that share no speaker and no episode."""
        by_speaker, by_episode = fold[self.speaker], self.episodes.fold
        for speakers, episodes in product(np.unique(by_speaker), np.unique(by_episode)):
            train = (by_speaker != speakers) & (by_episode != episodes)
            test = (by_speaker == speakers) & (by_episode == episodes)
            yield np.flatnonzero(train), np.flatnonzero(test)

    def aucs(
        self, group: np.ndarray, folds: int, random: np.random.Generator, deals: int = 1
    ) -> np.ndarray:
        """Return the AUC of each two speakers of different `group`s; NaN if they never met."""
        wins, meetings = np.zeros((2, len(group), len(group)))
        of_line = group[self.speaker]
        dealt = [_deal(group, folds, random) for _ in range(deals)]
        splits = [split for fold in dealt for split in self.splits(fold)]
        for train, test in progress(splits, "Holding out speakers", "folds"):
            groups = np.intersect1d(of_line[train], of_line[test])
            if len(groups) < 2:
                continue
            model = wording_model.fit(
                self.features.of(train), self.vectors[train], of_line[train], group.max() + 1
            )
            logits = model.logits(self.features.of(test), self.vectors[test])
            who = self.speaker[test]
            for a, b in combinations(groups, 2):
                odds = logits[:, a] - logits[:, b]
                ours, theirs = (np.unique(who[of_line[test] == side]) for side in (a, b))
                for one, other in product(ours, theirs):
                    margins = odds[who == one, None] - odds[who == other]
                    wins[one, other] += np.heaviside(margins, 0.5).sum()
                    meetings[one, other] += margins.size
        wins, meetings = wins + wins.T, meetings + meetings.T
        return np.divide(wins, meetings, out=np.full_like(wins, np.nan), where=meetings > 0)


def compare_groups(
    chosen: GroupLines, vectors: np.ndarray, settings: VoicesSettings
) -> GroupVoices:
    """Compare each two groups, and as a control do the same with the groups shuffled."""
    lines, random = chosen.lines, np.random.default_rng(settings.seed)
    speakers = lines.groupby("speaker", observed=True).agg(
        group=("group", "first"), lines=("text", "size")
    )
    names = list(lines["group"].cat.categories)
    group = np.array([names.index(name) for name in speakers["group"]])
    contest = Contest.of(lines, vectors, settings.seed)
    deals = 1 if np.bincount(group).min() >= _SPEAKERS_FOR_ONE_DEAL else _DEALS_OF_FEW
    aucs = contest.aucs(group, settings.folds, random, deals)
    shuffles = [random.permutation(group) for _ in range(_SHUFFLES)]
    controls = [(shuffled, contest.aucs(shuffled, settings.folds, random)) for shuffled in shuffles]

    rows = []
    for a, b in combinations(range(len(names)), 2):
        between = aucs[np.ix_(group == a, group == b)]
        by_chance = [_mean(found[np.ix_(labels == a, labels == b)]) for labels, found in controls]
        row = {"group_a": names[a], "group_b": names[b], "note": _caution(between)}
        row |= {"speakers_a": between.shape[0], "speakers_b": between.shape[1]}
        row |= {"lines": speakers["lines"][np.isin(group, (a, b))].sum(), "auc": _mean(between)}
        row |= {"shuffled_auc": _mean(np.array(by_chance)), **_interval(between, settings)}
        rows.append(row | {"held_out": f"speakers and {contest.episodes.unit}"})
    rows += [{"group_a": name, "note": why} for name, why in chosen.left_out.items()]
    pairs = pd.DataFrame(rows, columns=_COLUMNS.split())
    if pairs["auc"].isna().all():
        raise NotEnoughDataError(
            f"The groups by {chosen.by} cannot be compared with {contest.episodes.unit} held out: "
            "each has to speak in several of those in which another does."
        )
    words = speaker_words(
        lines["text"], lines["group"], contest.episodes.group, settings.marking_words
    )
    return GroupVoices(
        pairs=pairs.assign(by=chosen.by).astype(
            dict.fromkeys(("speakers_a", "speakers_b", "lines"), "Int64")
        ),
        speakers=_by(chosen.by, speakers.assign(auc=list(map(_mean, aucs))).reset_index()),
        words=_by(chosen.by, words.rename(columns={"speaker": "group"})),
    )


def _deal(group: np.ndarray, folds: int, random: np.random.Generator) -> np.ndarray:
    """Return each speaker's fold. Every fold gets speakers of every group."""
    sizes, fold = np.bincount(group), np.empty_like(group)
    for number, size in enumerate(sizes):
        fold[group == number] = random.permutation(size) % min(folds, sizes.min())
    return fold


def _mean(aucs: np.ndarray) -> float:
    known = aucs[~np.isnan(aucs)]
    return float(known.mean()) if known.size else np.nan


def _interval(between: np.ndarray, settings: VoicesSettings) -> dict[str, float]:
    """Resample each group's speakers, and widen their spread by Student's t, as they can be few."""
    met, random = ~np.isnan(between), np.random.default_rng(settings.seed)
    fewest = min(met.any(axis=0).sum(), met.any(axis=1).sum())
    if fewest < 2:
        return {}
    a, b = (random.multinomial(n, np.full(n, 1 / n), settings.resamples) for n in between.shape)
    sums, counts = (((a @ cells) * b).sum(axis=1) for cells in (np.nan_to_num(between), met))
    auc, resamples = _mean(between), sums[counts > 0] / counts[counts > 0]
    reach = margin(resamples, fewest - 1) * np.sqrt(fewest / (fewest - 1))
    return {"low": max(auc - reach, 0), "high": min(auc + reach, 1)}


def _caution(between: np.ndarray) -> str:
    if np.isnan(between).all():
        return "Their speakers were never held out together."
    if min(between.shape) < _SPEAKERS_FOR_ONE_DEAL:
        return "With so few speakers, this says more about them than about their groups."
    return ""


def _by(column: str, table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(by=column)[["by", *table.columns]]
