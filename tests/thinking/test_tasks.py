"""The tasks in a worker's lanes, where one player's turn is taken up until the test lets go."""

from contextlib import contextmanager
from threading import Event

import pytest

from games.play import actions, tasks
from games.play.models import Game, Review
from games.thinking import jobs
from tests.support.games import KOT, REKA, SECRET, Caller, known
from tests.support.programs import eventually

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _lanes(monkeypatch):
    monkeypatch.setattr(jobs, "_lanes", {})
    jobs.open_lanes(2)


@contextmanager
def busy(lane, owner):
    release, done = Event(), Event()
    jobs.later(lane, "busy", owner, release.wait)
    try:
        yield
    finally:
        jobs.later(lane, "last", owner, done.set)
        release.set()
        assert done.wait(60)


def answered():
    return {game.id for game in Game.objects.all() if game.moves}


def reviewed():
    return set(Review.objects.filter(result__isnull=False).values_list("game", flat=True))


def test_the_computer_answers_others_while_one_players_games_wait(vasya, petya):
    many = [known("slovoboy", 1, vasya) for _ in range(3)]
    one = known("slovoboy", 1, petya)
    with busy("computer", vasya.pk):
        for game in [*many, *many, one]:
            tasks.play_computer(game, 0)
        assert eventually(answered) == {one}
        eventually(lambda: jobs.backlog("computer") == len(many))
    assert answered() == {*many, one}


def test_others_get_reviews_while_one_players_wait(vasya, petya):
    long, short = known("slovoboy", vasya, petya), known("bulls", petya)
    actions.move(long, vasya, 0, KOT)
    actions.move(long, petya, 1, REKA)
    actions.resign(long, petya)
    actions.move(short, petya, 0, {"word": SECRET})
    with busy("slow", str(vasya.pk)):
        for game, asker in ((long, vasya), (short, petya)):
            Caller(asker).get(f"/games/{game}/review")
            tasks.review(game, str(asker.pk))
        assert eventually(reviewed) == {short}
    assert reviewed() == {short, long}
