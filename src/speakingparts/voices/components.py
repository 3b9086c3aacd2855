"""Principal components of the embeddings, and the lines that show what they mean (paper, 2.1)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.voices.settings import VoicesSettings

# Directions with less of the variance than this are rounding error, which scaling would inflate.
_LEAST_VARIANCE_SHARE = 1e-9
# With about as many standardised components as lines, every line is equally far from every other
# and no regression can learn. The paper's series have over a hundred lines per component.
_LINES_PER_COMPONENT = 10
_LEAST_COMPONENTS = 6
_ROWS_AT_A_TIME = 8192
_MOST_POINTS = 1500
_SIDES = (("highest", -1), ("lowest", 1))


@dataclass(frozen=True)
class Components:
    """A PCA of standardised vectors, as one affine map. `axes` has a column per component."""

    mean: np.ndarray
    axes: np.ndarray

    def __len__(self) -> int:
        return self.axes.shape[1]

    def scores(
        self,
        vectors: np.ndarray,
        rows: np.ndarray | None = None,
        numbers: Sequence[int] | None = None,
    ) -> np.ndarray:
        """Return the coordinates of some or all rows, on some or all of the 1-based components."""
        axes = self.axes if numbers is None else self.axes[:, np.subtract(numbers, 1)]
        axes, mean = axes.astype(np.float32), self.mean.astype(np.float32)
        scores = np.empty((len(vectors if rows is None else rows), axes.shape[1]), np.float32)
        for place, block in _blocks(vectors, rows):
            scores[place] = (block - mean) @ axes
        return scores


def fit_components(vectors: np.ndarray, count: int, rows: np.ndarray | None = None) -> Components:
    """Fit an exact PCA to some or all rows, a block at a time, so that they can stay on disk.

    A component's sign is arbitrary, so its largest loading is made positive. There are fewer
    than asked for if there are few lines, or the vectors span fewer dimensions.
    """
    lines = len(vectors if rows is None else rows)
    sums = [block.sum(axis=0, dtype=np.float64) for _, block in _blocks(vectors, rows)]
    mean = np.sum(sums, axis=0) / lines
    covariance = np.zeros((len(mean), len(mean)))
    for _, block in _blocks(vectors, rows):
        centred = block - mean
        covariance += centred.T @ centred / lines
    deviation = np.sqrt(covariance.diagonal())
    deviation[deviation <= _LEAST_VARIANCE_SHARE] = 1
    variances, axes = np.linalg.eigh(covariance / np.outer(deviation, deviation))
    real = int((variances > _LEAST_VARIANCE_SHARE * max(variances.sum(), 1)).sum())
    if real < 2:
        raise NotEnoughDataError("Principal components need at least three different lines.")
    count = min(count, real, max(lines // _LINES_PER_COMPONENT, _LEAST_COMPONENTS))
    axes = axes[:, ::-1][:, :count]
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(count)]
    return Components(mean, axes * np.sign(largest) / deviation[:, None])


def _blocks(vectors: np.ndarray, rows: np.ndarray | None) -> Iterator[tuple[slice, np.ndarray]]:
    for start in range(0, len(vectors if rows is None else rows), _ROWS_AT_A_TIME):
        place = slice(start, start + _ROWS_AT_A_TIME)
        yield place, vectors[place if rows is None else rows[place]]


def cluster_maps(lines: pd.DataFrame, scores: np.ndarray, settings: VoicesSettings) -> pd.DataFrame:
    """Run k-means on components (1, 2), (3, 4) and so on.

    Returns:
        A row per line and map: `component` (that of `x`; `y` is the next), `x`, `y`, `cluster`,
        and `name`, which is the text of the line nearest the cluster's centre and else empty.
    """
    from sklearn.cluster import KMeans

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


def extreme_lines(
    lines: pd.DataFrame, scores: Mapping[int, np.ndarray], count: int
) -> pd.DataFrame:
    """Return the highest and lowest lines of each component. Repeats stay in, as in the annex."""
    rows = [
        (component, side, rank, lines["speaker"][i], lines["text"][i], float(values[i]))
        for component, values in scores.items()
        for side, sign in _SIDES
        for rank, i in enumerate(_ranked(sign * values)[:count], 1)
    ]
    return pd.DataFrame(rows, columns=["component", "side", "rank", "speaker", "text", "value"])


def distinct_extremes(
    lines: pd.DataFrame, scores: Mapping[int, np.ndarray], count: int
) -> pd.DataFrame:
    """The same, with lines of the same words folded into one and counted under `repeats`."""
    wording, _ = pd.factorize(
        lines["text"].str.casefold().str.replace(r"[\s.,!?…\"'’-]+", " ", regex=True).str.strip()
    )
    repeats, rows = np.bincount(wording), []
    for component, values in scores.items():
        for side, sign in _SIDES:
            order = _ranked(sign * values)
            firsts = order[~pd.Series(wording[order]).duplicated()][:count]
            for rank, i in enumerate(firsts, 1):
                speaker = lines["speaker"][wording == wording[i]].value_counts().index[0]
                line = (speaker, lines["text"][i], float(values[i]), repeats[wording[i]])
                rows.append((component, side, rank, *line))
    columns = ["component", "side", "rank", "speaker", "text", "value", "repeats"]
    return pd.DataFrame(rows, columns=columns)


def _ranked(values: np.ndarray) -> np.ndarray:
    """Equal lines can differ by rounding error, which must not decide their order."""
    return np.argsort(values.round(3), kind="stable")
