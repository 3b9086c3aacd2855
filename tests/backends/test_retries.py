from types import SimpleNamespace

import pytest

from speakingparts.backends.retries import with_retries


def waits_until_giving_up(error):
    def fail():
        raise error

    waits = []
    retrying = with_retries(
        5, lambda raised: isinstance(raised, TimeoutError), longest_wait_seconds=3
    )
    with pytest.raises(type(error)):
        retrying.copy(sleep=waits.append)(fail)
    return waits


def test_waits_double_up_to_the_longest():
    assert waits_until_giving_up(TimeoutError()) == [0.5, 1, 2, 3]


def test_a_failure_that_cannot_clear_is_not_tried_again():
    assert waits_until_giving_up(PermissionError()) == []


@pytest.mark.parametrize(
    ("headers", "waits"),
    [
        ({"Retry-After": "1"}, [1, 1, 1]),
        ({"Retry-After": "900"}, []),
        ({"Retry-After": "-1"}, [0, 0, 0, 0]),
        ({"Retry-After": "soon"}, [0.5, 1, 2, 3]),
        ({"Retry-After": "nan"}, [0.5, 1, 2, 3]),
        ({"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, []),
        ({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "4102444800"}, []),
    ],
)
def test_the_server_may_say_how_long_to_wait_and_too_long_is_not_waited_for(headers, waits):
    error = TimeoutError()
    error.response = SimpleNamespace(headers=headers)
    assert waits_until_giving_up(error) == waits
