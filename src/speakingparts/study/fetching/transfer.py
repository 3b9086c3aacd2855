"""One request for a file, and what its failure says about the host."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus

import requests
import urllib3

from speakingparts.backends.retries import with_retries
from speakingparts.config.fetching import FetchSettings

# A host that asks for longer than this has blocked us, and the user should hear so at once.
_LONGEST_WAIT_SECONDS = 30
# Beside those from 500 up.
_STATUSES_THAT_MAY_CLEAR = (408, 416, 429)


class DownloadError(Exception):
    """Why a file did not come, whether to try again, and whether others would fare the same."""

    def __init__(
        self,
        cause: str,
        *,
        may_clear: bool = True,
        of_the_host: bool = False,
        response: requests.Response | None = None,
    ) -> None:
        super().__init__(cause)
        self.may_clear, self.of_the_host, self.response = may_clear, of_the_host, response

    @property
    def status(self) -> int | None:
        return None if self.response is None else self.response.status_code

    @property
    def is_a_block(self) -> bool:
        """Whether the host said that we have asked too often."""
        if self.response is not None and self.status == HTTPStatus.FORBIDDEN:
            headers = self.response.headers
            return "Retry-After" in headers or headers.get("X-RateLimit-Remaining") == "0"
        return self.status == HTTPStatus.TOO_MANY_REQUESTS


def keep_trying(attempt: Callable[[], None], settings: FetchSettings) -> None:
    """Call it until it succeeds, or its `DownloadError` is there to stay."""
    with_retries(settings.attempts, _may_clear, _LONGEST_WAIT_SECONDS)(attempt)


@contextmanager
def opened(url: str, timeout: float, headers: Mapping[str, str]) -> Iterator[requests.Response]:
    """Yield a good response, whose body is still to be read."""
    reached = False
    try:
        sent = {"Accept-Encoding": "identity", **headers}
        with requests.get(url, headers=sent, stream=True, timeout=timeout) as response:
            reached = True
            _check_status(response)
            yield response
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        cause = "The transfer broke off" if reached else "The address does not answer"
        raise DownloadError(f"{cause} ({type(error).__name__})", of_the_host=True) from error


def _check_status(response: requests.Response) -> None:
    if response.ok:
        return
    status = response.status_code
    may_clear = status >= 500 or status in _STATUSES_THAT_MAY_CLEAR
    of_the_host = may_clear or status == HTTPStatus.FORBIDDEN
    raise DownloadError(
        f"HTTP {status}", may_clear=may_clear, of_the_host=of_the_host, response=response
    )


def _may_clear(error: BaseException) -> bool:
    return isinstance(error, DownloadError) and (error.may_clear or error.is_a_block)
