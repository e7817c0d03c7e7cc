"""A move is first tried with no lock, so the game may change between its read and its write."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.refusals import Refusal
from games.play import actions, clock, tasks
from games.play.models import Game
from games.play.storage import fast_write
from games.play.storage.match import load
from tests.support.games import BOARD, KOT, PASS, begin, later

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(vasya, petya):
    return begin("slovoboy", vasya, petya, turn_seconds=1, setup={"letters": BOARD}).id


def time_out(game, vasya):
    with later(seconds=3):
        clock.beat(clock.WEB)
        tasks.sweep()


@pytest.mark.parametrize(
    ("meanwhile", "code", "moves"),
    [
        (lambda game, vasya: actions.move(game, vasya, 0, KOT), None, [KOT]),
        (lambda game, vasya: actions.move(game, vasya, 0, PASS), "stale_ply", [PASS]),
        (lambda game, vasya: actions.resign(game, vasya), "game_over", []),
        (time_out, "game_over", [{"timeout": True}]),
        (lambda game, vasya: Game.objects.update(version=7), None, [KOT]),
    ],
    ids=["its twin", "another tab's move", "a resignation", "a timeout", "something harmless"],
)
def test_it_overwrites_nothing(monkeypatch, game, vasya, meanwhile, code, moves):
    as_read = load(game)
    meanwhile(game, vasya)
    before = Game.objects.get()
    monkeypatch.setattr(actions, "load", lambda game_id: as_read)

    refused = None
    try:
        actions.move(game, vasya, 0, KOT)
    except Refusal as refusal:
        refused = refusal.code

    after = Game.objects.get()
    assert (refused, after.moves) == (code, moves)
    assert after.version == before.version + (moves != before.moves)


def test_a_wait_for_somebodys_lock_costs_the_next_player_nothing(monkeypatch, game, vasya):
    store = fast_write.store

    def store_after_a_wait(*args, **options):
        monkeypatch.undo()
        waited.enter_context(later(seconds=60))
        return store(*args, **options)

    monkeypatch.setattr(fast_write, "store", store_after_a_wait)
    with ExitStack() as waited:
        began = timezone.now()
        actions.move(game, vasya, 0, KOT)
    assert Game.objects.get().deadline > began + timedelta(seconds=60)
