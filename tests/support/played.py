"""Games from `begin`, played out through the real actions, for tests of what they leave behind."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts.models import User
from accounts.visitors import GUEST_KEY, create_guest
from games.play import actions, starting
from games.play.kinds import KINDS
from games.play.models import Game
from games.play.storage.match import load
from games.play.terms import Terms
from tests.support.games import PASS, begin, cells

# No word here is a possible secret.
MISSES = ["столы", "руках", "белый", "читал", "пишет", "бежит", "видел", "новый", "умная"]
WINNING_WORDS = ["кот", "порт", "лик", "лес", "сок"]


class Calendar:
    """Stands in for the clock, from noon in Moscow. It still ticks, to keep events in order."""

    def __init__(self, monkeypatch):
        self.at = datetime(2030, 3, 1, 9, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: self.skip(milliseconds=1))

    def skip(self, **time):
        self.at += timedelta(**time)
        return self.at


def member(name):
    return User.objects.create_user(name)


def guest_at(client):
    guest = create_guest("")
    session = client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    return guest


def begin_daily(user):
    return starting.start_alone(user, Terms(KINDS["bulls"], 0), None, daily=True)[0].game


def move(game, **move):
    """For whoever is to move."""
    match = load(game.id)
    if match.mover.level:
        return actions.computer_move(game.id, match.mover.number, match.ply, move)
    return actions.move(game.id, match.mover.user, match.ply, move)


def miss(game, times=1):
    for word in MISSES[len(load(game.id).game.moves) :][:times]:
        move(game, word=word)
    return game


def solve(game, guesses=1):
    move(miss(game, guesses - 1), word=game.setup["secret"])
    return game


def beat(winner, loser, kind="bulls-duel", **terms):
    game = begin(kind, winner, loser, **terms)
    if kind == "slovoboy":
        move(game, **{"pass": True})
        move(game, **{"pass": True})
        actions.resign(game.id, loser)
    else:
        miss(solve(game))
    return game


def beat_computer(user, level, *, dawdle=False, **terms):
    """In five turns, or six with dawdling."""
    game = begin("slovoboy", user, level, **terms)
    for word in [None] * dawdle + WINNING_WORDS:
        turn = cells(word) if word else PASS
        if not move(game, **turn).is_over:
            move(game, **{"pass": True})
    return game


def lapse(game):
    """What the sweep does once the game is due."""
    actions.handle_due(game.id, Game.objects.get(pk=game.id).version)
