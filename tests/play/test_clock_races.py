"""The site comes back from a gap just as a game moves on. SQLite runs the two in turn."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.play import actions, clock
from games.play.models import Heartbeat
from games.play.storage.match import load
from tests.support.games import KOT, known
from tests.support.programs import eventually

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs row locks"),
]


def come_back():
    try:
        clock.beat(clock.SWEEP)
    finally:
        connection.close()


def somebody_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.parametrize("event", ["the computer moves", "the person resigns"])
def test_ending_leases_spares_a_game_that_has_just_moved_on(vasya, event):
    with ThreadPoolExecutor(1) as other:
        game = known("slovoboy", 1, vasya, turn_seconds=0)
        Heartbeat.objects.create(part=clock.SWEEP, at=timezone.now() - timedelta(minutes=1))
        with transaction.atomic():
            if event == "the computer moves":
                actions.computer_move(game, 0, 0, KOT)
            else:
                actions.resign(game, vasya)
            due_at = load(game).game.due_at
            returning = other.submit(come_back)
            eventually(somebody_waits_for_us)
        returning.result()
    assert load(game).game.due_at == due_at
