"""Uncertainty of a share."""

from scipy.stats import binomtest


def wilson(successes: int, trials: int) -> dict[str, float | None]:
    """Return the ends of Wilson's 95% interval.

    >>> {end: round(float(share), 3) for end, share in wilson(81, 100).items()}
    {'low': 0.722, 'high': 0.875}
    """
    if not trials:
        return {"low": None, "high": None}
    return binomtest(int(successes), int(trials)).proportion_ci(method="wilson")._asdict()
