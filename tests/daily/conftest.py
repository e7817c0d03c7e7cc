import pytest

from games.play import actions
from tests.support.played import Calendar, begin_daily, miss, move


@pytest.fixture
def calendar(db, monkeypatch):
    return Calendar(monkeypatch)


def solve(user, guesses):
    game = miss(begin_daily(user), guesses - 1)
    move(game, word=game.setup["secret"])
    return game


def give_up(user):
    return actions.resign(miss(begin_daily(user)).id, user).game
