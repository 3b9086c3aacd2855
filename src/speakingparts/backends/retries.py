"""Trying a request again, for as long as its failure may clear."""

from collections.abc import Callable, Mapping

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

_FIRST_WAIT_SECONDS = 0.5


def with_retries(
    attempts: int, may_clear: Callable[[BaseException], bool], longest_wait_seconds: float
) -> Retrying:
    """Return a caller that raises the last error when it gives up.

    The waits double, unless the error's `response` has a `Retry-After` in seconds.
    """

    def seconds_to_wait(state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        response = getattr(error, "response", None)
        seconds = None if response is None else _retry_after(response.headers)
        if seconds is None:
            seconds = _FIRST_WAIT_SECONDS * 2 ** (state.attempt_number - 1)
        return min(seconds, longest_wait_seconds)

    return Retrying(
        stop=stop_after_attempt(attempts),
        retry=retry_if_exception(may_clear),
        wait=seconds_to_wait,
        reraise=True,
    )


def _retry_after(headers: Mapping[str, str]) -> float | None:
    try:
        return max(0.0, float(headers["Retry-After"]))
    except (KeyError, ValueError):
        return None
