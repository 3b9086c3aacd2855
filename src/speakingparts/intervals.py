"""95% intervals, from SciPy. It is imported only when one is needed, as that takes a second."""

import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np

BOUNDS = (0.025, 0.975)


class Estimate(NamedTuple):
    """A figure with its interval, and its value in each resample."""

    value: float
    low: float
    high: float
    resampled: "np.ndarray"


def wilson(successes: int, trials: int) -> dict[str, float | None]:
    """Return the ends of Wilson's interval.

    >>> {end: round(share, 3) for end, share in wilson(81, 100).items()}
    {'low': 0.722, 'high': 0.875}
    """
    if not trials:
        return {"low": None, "high": None}
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return {"low": float(low), "high": float(high)}


def mcnemar(only_first_right: int, only_second_right: int) -> float:
    """Return the p-value of McNemar's exact test, of two judges on the same questions."""
    from scipy.stats import binomtest

    differ = only_first_right + only_second_right
    return float(binomtest(only_first_right, differ).pvalue) if differ else 1.0


def bootstrap(
    statistic: Callable[..., "np.ndarray"], *sizes: int, resamples: int, seed: int
) -> Estimate:
    """Resample whole units, such as films or episodes, and take the middle 95% of a statistic.

    Args:
        statistic: Is given the weights of each sample: a row for each resample, which says how
            often it drew each unit. It returns a value for each resample.
        sizes: The number of units in each of one or more independent samples. At least two.
        resamples: How many to draw.
        seed: Calls with the same seed and sizes draw the same resamples.
    """
    import numpy as np
    from scipy import stats

    def of_draws(*draws: np.ndarray, axis: int) -> np.ndarray:
        return statistic(*map(times_drawn, draws, sizes))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", stats.DegenerateDataWarning)  # its ends are NaN then
        result = stats.bootstrap(
            [np.arange(size) for size in sizes],
            of_draws,
            n_resamples=resamples,
            method="percentile",
            rng=seed,
        )
    value = statistic(*(np.ones((1, size)) for size in sizes))[0]
    low, high = map(float, result.confidence_interval)
    return Estimate(float(value), low, high, result.bootstrap_distribution)


def ratio_intervals(
    ratios: Sequence[Sequence[Sequence[float]]], resamples: int
) -> list[tuple[float, float]]:
    """Return the interval of each ratio of sums, given as a part and a whole for each unit.

    The plain middle 95% of the resamples is too narrow for few units. So the quantiles are moved
    out as far as Student's t asks for the effective number of units, which is smaller where a few
    of them make up most of the whole. The draws are always the same.
    """
    if not ratios:
        return []
    import numpy as np
    from scipy import stats

    units = len(ratios[0])
    weights = np.random.default_rng(0).multinomial(units, np.full(units, 1 / units), resamples)
    intervals = []
    for ratio in np.array(ratios, dtype=float):
        sums, wholes = weights @ ratio, ratio[:, 1]
        sums = sums[sums[:, 1] > 0]
        effective = max(wholes.sum() ** 2 / (wholes**2).sum(), 2)
        reach = stats.t.ppf(BOUNDS[1], effective - 1) * np.sqrt(effective / (effective - 1))
        low, high = np.quantile(sums[:, 0] / sums[:, 1], stats.norm.cdf([-reach, reach]))
        intervals.append((float(low), float(high)))
    return intervals


def times_drawn(draws: "np.ndarray", units: int) -> "np.ndarray":
    """Turn rows of the units that were drawn into rows of how often each was."""
    import numpy as np

    return np.array([np.bincount(row, minlength=units) for row in draws.astype(int)], dtype=float)
