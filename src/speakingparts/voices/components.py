"""Principal components of the embeddings, and the lines that show what they mean (paper, 2.1)."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from speakingparts.errors import NotEnoughDataError
from speakingparts.voices.settings import VoicesSettings

# Directions with less of the variance than this are rounding error, which scaling would inflate.
_LEAST_VARIANCE_SHARE = 1e-9
# With about as many standardised components as lines, every line is equally far from every other
# and no regression can learn. The paper's series have over a hundred lines per component.
_LINES_PER_COMPONENT = 10
_LEAST_COMPONENTS = 6


def project(vectors: np.ndarray, components: int) -> np.ndarray:
    """Standardise the vectors and return their coordinates on the leading components.

    A component's sign is arbitrary, so its largest loading is made positive. There are fewer
    columns than asked for if there are few lines, or the vectors span fewer dimensions.
    """
    components = min(components, max(len(vectors) // _LINES_PER_COMPONENT, _LEAST_COMPONENTS))
    if len(np.unique(vectors[:, :4], axis=0)) < 3:
        raise NotEnoughDataError("Principal components need at least three different lines.")
    standard = StandardScaler().fit_transform(vectors.astype(np.float64))
    pca = PCA(min(components, *standard.shape), svd_solver="covariance_eigh").fit(standard)
    axes = pca.components_[pca.explained_variance_ratio_ > _LEAST_VARIANCE_SHARE]
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return standard @ (axes.T * np.sign(largest))


def cluster_maps(lines: pd.DataFrame, scores: np.ndarray, settings: VoicesSettings) -> pd.DataFrame:
    """Run k-means on components (1, 2), (3, 4) and so on.

    Returns:
        A row per line and map: `component` (that of `x`; `y` is the next), `x`, `y`, `cluster`,
        and `name`, which is the text of the line nearest the cluster's centre and else empty.
    """
    maps = []
    for first in range(0, min(settings.mapped_components, scores.shape[1]) - 1, 2):
        plane = scores[:, first : first + 2]
        k = min(settings.clusters, len(np.unique(plane.round(6), axis=0)))
        model = KMeans(k, random_state=settings.seed).fit(plane)
        points = pd.DataFrame({"component": first + 1, "x": plane[:, 0], "y": plane[:, 1]})
        points["cluster"] = model.cluster_centers_[:, 0].argsort().argsort()[model.labels_] + 1
        central = pd.Series(model.transform(plane).min(axis=1)).groupby(model.labels_).idxmin()
        points["name"] = lines["text"].where(lines.index.isin(central), "")
        maps.append(points)
    return pd.concat(maps, ignore_index=True)


def mean_positions(lines: pd.DataFrame, scores: np.ndarray) -> pd.DataFrame:
    """Return each speaker's mean and standard deviation on components 1 and 2."""
    plane = pd.DataFrame({"speaker": lines["speaker"], "x": scores[:, 0], "y": scores[:, 1]})
    return plane.groupby("speaker", as_index=False).agg(
        lines=("x", "size"),
        mean_1=("x", "mean"),
        std_1=("x", "std"),
        mean_2=("y", "mean"),
        std_2=("y", "std"),
    )


def extreme_lines(
    lines: pd.DataFrame, scores: np.ndarray, components: Iterable[int], count: int
) -> pd.DataFrame:
    """Return the highest and lowest lines of 1-based components. Repeats stay in."""
    rows = [
        (component, side, rank, lines["speaker"][i], lines["text"][i], scores[i, component - 1])
        for component in components
        for side, sign in (("highest", -1), ("lowest", 1))
        for rank, i in enumerate(
            np.argsort(sign * scores[:, component - 1], stable=True)[:count], 1
        )
    ]
    return pd.DataFrame(rows, columns=["component", "side", "rank", "speaker", "text", "value"])
