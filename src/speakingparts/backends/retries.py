"""Trying a request again, for as long as its failure may clear."""

import math
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz

from tenacity import RetryCallState, Retrying, retry_if_exception

_FIRST_WAIT_SECONDS = 0.5


def with_retries(
    attempts: int, may_clear: Callable[[BaseException], bool], longest_wait_seconds: float
) -> Retrying:
    """Return a caller that raises the last error when it gives up.

    The waits double, up to the longest. A server may say how long to wait instead, but once its
    waits add up to more than the longest, the caller gives up: asking sooner would not help.
    """

    def asked_for(state: RetryCallState) -> float | None:
        return retry_after(state.outcome.exception() if state.outcome else None)

    def seconds_to_wait(state: RetryCallState) -> float:
        if (seconds := asked_for(state)) is not None:
            return seconds
        return min(_FIRST_WAIT_SECONDS * 2 ** (state.attempt_number - 1), longest_wait_seconds)

    def gives_up(state: RetryCallState) -> bool:
        seconds = asked_for(state)
        is_too_long = seconds is not None and state.idle_for + seconds > longest_wait_seconds
        return is_too_long or state.attempt_number >= attempts

    return Retrying(
        stop=gives_up, retry=retry_if_exception(may_clear), wait=seconds_to_wait, reraise=True
    )


def retry_after(error: BaseException | None) -> float | None:
    """Return the seconds that an error's `response` asks us to wait, if it says."""
    headers = getattr(getattr(error, "response", None), "headers", {})
    stated = headers.get("Retry-After", "")
    try:
        if date := parsedate_tz(stated):
            seconds = mktime_tz(date) - time.time()
        elif not stated and headers.get("X-RateLimit-Remaining") == "0":  # GitHub's way
            seconds = float(headers.get("X-RateLimit-Reset", "")) - time.time()
        else:
            seconds = float(stated)
    except (ValueError, OverflowError):
        return None
    return max(0.0, seconds) if math.isfinite(seconds) else None
