"""A site that is behind takes on nothing new, and its own delay costs nobody a turn."""

from collections import deque
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from games.play import clock, tasks
from games.play.models import Game
from games.realtime import load
from tests.support.games import BOARD, KOT, Caller, begin, later, refused

pytestmark = pytest.mark.django_db


@pytest.fixture
def be_late(monkeypatch):
    monkeypatch.setattr(load, "_samples", deque([0.0] * load.SAMPLES, load.SAMPLES))
    monkeypatch.setattr(load, "_behind_until", 0.0)

    def note(seconds, *, sockets=0, times=load.SAMPLES):
        for _ in range(times):
            load.note(seconds, sockets)

    yield note
    cache.delete("lateness")


@pytest.mark.parametrize(
    ("seconds", "sockets", "times", "is_behind"),
    [(0.1, 1000, 8, True), (1, 0, 8, True), (0.1, 80, 15, False), (30, 1000, 3, False)],
)
def test_lasting_lateness_counts_and_sooner_in_a_crowd(be_late, seconds, sockets, times, is_behind):
    be_late(seconds, sockets=sockets, times=times)
    assert load.is_behind() is is_behind


def test_new_games_wait_while_running_ones_go_on(be_late, monkeypatch, client, vasya, petya):
    game, caller = begin("slovoboy", vasya, petya, setup={"letters": BOARD}).id, Caller(vasya)
    be_late(1)

    for asked in ({"kind": "slovoboy", "level": 1}, {"kind": "bulls", "daily": True}):
        answer = caller.post("/games", asked)
        assert refused(answer) == (503, "busy")
        assert 0 < int(answer["Retry-After"]) <= 30
    client.force_login(vasya)
    assert "/local/bulls" in client.post("/play", {"kind": "bulls"}).text
    assert caller.post(f"/games/{game}/moves", {"ply": 0, "move": KOT}).status_code == 200
    assert Game.objects.count() == 1

    soon = load.time.monotonic() + load.RECOVERY_SECONDS
    monkeypatch.setattr(load, "time", SimpleNamespace(monotonic=lambda: soon))
    assert caller.post("/games", {"kind": "bulls"}).status_code == 201


@pytest.mark.parametrize(("lateness", "plies", "status"), [(0, 1, 409), (4, 0, 200)])
def test_a_move_that_waited_for_the_site_is_in_time(be_late, vasya, petya, lateness, plies, status):
    game = begin("slovoboy", vasya, petya, turn_seconds=1, setup={"letters": BOARD}).id
    be_late(lateness, times=1)
    with later(seconds=3):
        load.share()
        clock.beat(clock.WEB)
        tasks.sweep()
        assert len(Game.objects.get().moves) == plies
        answer = Caller(vasya).post(f"/games/{game}/moves", {"ply": 0, "move": KOT})
    assert answer.status_code == status
