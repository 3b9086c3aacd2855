"""Principal components of the embeddings, and the maps of lines on them (paper, 2.1)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, IncrementalPCA
from sklearn.preprocessing import StandardScaler

from speakingparts.errors import NotEnoughDataError
from speakingparts.voices.settings import VoicesSettings

# A dimension that deviates less than this, or a component with less of the variance, is rounding
# error, which scaling would inflate. MiniLM has such dimensions.
_ROUNDING_ERROR = 1e-9
# With about as many standardised components as lines, every line is equally far from every other
# and no regression can learn. The paper's series have over a hundred lines per component.
_LINES_PER_COMPONENT = 10
_LEAST_COMPONENTS = 6
# More lines than this are fitted a block at a time, so that their vectors can stay on disk.
_MOST_LINES_IN_MEMORY = 100_000
_LINES_IN_A_BLOCK = 8192
_MOST_POINTS = 1500


class Components(NamedTuple):
    """The `scores` of the lines, with a column for each component, and its share of variance."""

    scores: np.ndarray
    variance_shares: np.ndarray

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each component. They are numbered from 1."""
        shares = self.variance_shares
        columns = {"share_of_variance": shares, "cumulative_share": shares.cumsum()}
        return pd.DataFrame({"component": np.arange(1, len(shares) + 1), **columns})


def principal_components(
    vectors: np.ndarray, count: int, train: np.ndarray | None = None
) -> Components:
    """Standardise the vectors and fit a PCA, on all rows or on `train`. Then score all rows.

    A component's sign is arbitrary, and scikit-learn makes its largest loading positive. There are
    fewer than asked for if there are few lines, or the vectors span fewer dimensions.
    """
    train = np.arange(len(vectors)) if train is None else train
    scaler = fit_scaler(vectors, train)
    if len(train) <= _MOST_LINES_IN_MEMORY:
        pca = PCA(svd_solver="covariance_eigh")
        with np.errstate(invalid="ignore"):  # lines that are all the same have no variance to share
            pca.fit(scaler.transform(vectors[train].astype(float), copy=False))
    else:
        # With all its components kept, the incremental fit is as exact as the other.
        pca = IncrementalPCA()
        for block in _blocks(train):
            pca.partial_fit(scaler.transform(vectors[block].astype(float), copy=False))
    variances = pca.explained_variance_
    real = int((variances > _ROUNDING_ERROR * max(variances.sum(), 1)).sum())
    if real < 2:
        raise NotEnoughDataError("Principal components need at least three different lines.")
    count = min(count, real, max(len(train) // _LINES_PER_COMPONENT, _LEAST_COMPONENTS))
    scores = np.empty((len(vectors), count), np.float32)
    for block in _blocks(np.arange(len(vectors))):
        scores[block] = pca.transform(scaler.transform(vectors[block]))[:, :count]
    return Components(scores, pca.explained_variance_ratio_[:count])


def fit_scaler(values: np.ndarray, rows: np.ndarray | None = None) -> StandardScaler:
    """Fit a scaler to some or all rows. It leaves a column that is all but constant as it is."""
    scaler = StandardScaler()
    for block in _blocks(np.arange(len(values)) if rows is None else rows):
        scaler.partial_fit(values[block])
    scaler.scale_[scaler.scale_ <= _ROUNDING_ERROR] = 1
    return scaler


def _blocks(rows: np.ndarray) -> list[np.ndarray]:
    return np.array_split(rows, 1 + len(rows) // _LINES_IN_A_BLOCK)


def cluster_maps(lines: pd.DataFrame, scores: np.ndarray, settings: VoicesSettings) -> pd.DataFrame:
    """Run k-means on components (1, 2), (3, 4) and so on.

    Returns:
        A row per line and map: `component` (that of `x`; `y` is the next), `x`, `y`, `cluster`,
        and `name`, which is the text of the line nearest the cluster's centre and else empty.
    """
    maps = []
    for first in range(0, min(settings.mapped_components, scores.shape[1]) - 1, 2):
        plane = scores[:, first : first + 2].astype(np.float64)
        k = min(settings.clusters, len(np.unique(plane.round(4), axis=0)))
        model = KMeans(k, random_state=settings.seed).fit(plane)
        points = pd.DataFrame({"component": first + 1, "x": plane[:, 0], "y": plane[:, 1]})
        points["cluster"] = model.cluster_centers_[:, 0].argsort().argsort()[model.labels_] + 1
        central = pd.Series(model.transform(plane).min(axis=1)).groupby(model.labels_).idxmin()
        points["name"] = lines["text"].where(lines.index.isin(central), "")
        maps.append(points)
    return pd.concat(maps, ignore_index=True)


def map_points(lines: pd.DataFrame, scores: np.ndarray, seed: int) -> pd.DataFrame:
    """Return a sample of the lines with their scores: an excerpt, and never the whole work."""
    sample = lines.sample(min(_MOST_POINTS, len(lines) // 2), random_state=seed).sort_index()
    places = {f"component_{i}": x[sample.index].astype(float) for i, x in enumerate(scores.T, 1)}
    return sample[["speaker", "text"]].assign(**places).reset_index(drop=True)


def mean_positions(lines: pd.DataFrame, scores: np.ndarray) -> pd.DataFrame:
    """Return each speaker's mean and standard deviation on components 1 and 2."""
    plane = pd.DataFrame(scores[:, :2].astype(float), columns=["x", "y"])
    by_speaker = plane.assign(speaker=lines["speaker"]).groupby("speaker", as_index=False)
    return by_speaker.agg(
        lines=("x", "size"),
        mean_1=("x", "mean"),
        std_1=("x", "std"),
        mean_2=("y", "mean"),
        std_2=("y", "std"),
    )
