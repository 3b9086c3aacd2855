"""Uncertainty of a share."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> dict[str, float | None]:
    """Return the ends of Wilson's 95% interval.

    >>> {end: round(float(share), 3) for end, share in wilson(81, 100).items()}
    {'low': 0.722, 'high': 0.875}
    """
    if not trials:
        return {"low": None, "high": None}
    # SciPy has this too, but importing it would cost a small job a third of its time.
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return {
        "low": middle - reach if successes else 0.0,
        "high": middle + reach if successes < trials else 1.0,
    }
