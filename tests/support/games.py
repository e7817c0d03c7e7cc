"""Short ways to set games up in tests that use the database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier
from unittest.mock import patch

from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import tokens
from games.core.refusals import Refusal
from games.play import actions, starting
from games.play.kinds import KINDS
from games.play.models import Deal
from games.play.terms import Terms, standard_clock
from games.realtime import presence

# Seat 0 can spell кот from 15, 16, 17, and seat 1 река from 5, 6, 7, 1.
BOARD = "лампа" "рекис" "дубын" "котел" "сорта"  # fmt: skip
KOT, REKA, PASS = {"cells": [15, 16, 17]}, {"cells": [5, 6, 7, 1]}, {"pass": True}
SECRET = "кучер"
# No letter is here twice, so a word has only one set of cells.
LETTERS = "бусын" "желиг" "пярьш" "зкотв" "дмачй"  # fmt: skip


def begin(kind, *players, setter=None, **terms):
    """A game as the site would start it: on LETTERS, unless its setup is chosen. A player is a user
    or the computer's level."""
    terms.setdefault("turn_seconds", standard_clock(KINDS[kind]))
    if kind == "slovoboy" and "setup" not in terms:
        Deal.objects.create(kind=kind, setup={"letters": LETTERS})
    players = [KINDS[kind].at_level(each) if isinstance(each, int) else each for each in players]
    return starting.start(Terms(KINDS[kind], **terms), players, setter=setter).game


def known(kind, *players, **terms):
    """The id of a game begun on BOARD or for SECRET."""
    setup = {"letters": BOARD} if kind == "slovoboy" else {"secret": SECRET}
    return begin(kind, *players, setup=setup, **terms).id


def play_out(winner, loser, kind="slovoboy", rated=True):
    """A whole game that the loser resigns. Returns the match."""
    game = known(kind, winner, loser, rated=rated)
    for ply, user in enumerate([winner, loser]):
        actions.move(game, user, ply, PASS if kind == "slovoboy" else {"word": "ручка"})
    return actions.resign(game, loser)


def at(moment):
    return patch("django.utils.timezone.now", return_value=moment)


def later(**span):
    return at(timezone.now() + timedelta(**span))


class Caller:
    """Calls the API in this process, as a user or as nobody."""

    def __init__(self, user=None, **headers):
        if user:
            headers["Authorization"] = f"Bearer {tokens.issue(user)}"
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path):
        return self.client.get(f"/api/v1{path}")

    def post(self, path, body=""):
        return self.client.post(f"/api/v1{path}", body, "application/json")

    def put(self, path, body):
        return self.client.put(f"/api/v1{path}", body, "application/json")

    def delete(self, path):
        return self.client.delete(f"/api/v1{path}")


def refused(response):
    """The status and the code of a refusal, which must have a message."""
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


def cells(word):
    """The move that spells a word on LETTERS."""
    return {"cells": [LETTERS.index(letter) for letter in word]}


def at_once(*deeds):
    """What each returned, or None if it was refused."""
    gate = Barrier(len(deeds))

    def run(deed):
        gate.wait()
        try:
            with suppress(Refusal):
                return deed()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(run, deeds))


def seen_at(topic, *users):
    """As a web process says of its sockets."""
    presence.report({(user.pk, topic) for user in users})


def frame_of(feed, key, user):
    """What this player's socket on a club or a tournament is sent, or None if it is refused."""
    found = feed(key).read({user})[user]
    return next(iter(found.values())) if isinstance(found, dict) else None
