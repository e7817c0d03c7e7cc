import pytest

from games.core.chores import one_at_a_time


def test_a_call_does_nothing_while_another_is_under_way_and_a_failure_frees_it():
    inner = []

    @one_at_a_time
    def work():
        inner.append(work())
        raise ValueError

    for _again in range(2):
        with pytest.raises(ValueError):
            work()
    assert inner == [None, None]
