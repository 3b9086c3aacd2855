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


@pytest.mark.parametrize(("header", "first_wait"), [("2", 2), ("900", 3), ("-1", 0), ("soon", 0.5)])
def test_the_server_may_say_how_long_to_wait(header, first_wait):
    error = TimeoutError()
    error.response = SimpleNamespace(headers={"Retry-After": header})
    assert waits_until_giving_up(error)[0] == first_wait
