from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.notifications import tasks as sending
from games.play import tasks
from tests.support.games import known

DAY = 86_400


@pytest.fixture
def time(db, time):
    """From noon in Moscow. The workers do whatever has fallen due."""
    time((datetime(2030, 3, 1, 9, tzinfo=UTC) - timezone.now()).total_seconds())

    def advance(seconds=0):
        time(seconds)
        for task in (tasks.sweep, sending.remind, sending.push, sending.mail):
            task()

    return advance


@pytest.fixture
def slow(vasya, petya, time):
    """Begins a slow game in which it is Вася's turn."""
    return lambda days=1: known("slovoboy", vasya, petya, turn_seconds=days * DAY)
