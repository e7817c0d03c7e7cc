"""Short ways to set games up in tests that use the database."""

from datetime import timedelta
from unittest.mock import patch

from django.test import Client
from django.utils import timezone

from accounts import tokens
from games.play import actions, starting
from games.play.kinds import KINDS
from games.play.terms import Terms

# Seat 0 can spell кот from 15, 16, 17, and seat 1 река from 5, 6, 7, 1.
BOARD = "лампа" "рекис" "дубын" "котел" "сорта"  # fmt: skip
KOT, REKA, PASS = {"cells": [15, 16, 17]}, {"cells": [5, 6, 7, 1]}, {"pass": True}
SECRET = "кучер"
# No letter is here twice, so a word has only one set of cells.
LETTERS = "бусын" "желиг" "пярьш" "зкотв" "дмачй"  # fmt: skip


def start(kind, *players, turn_seconds=None, rated=False, **options):
    """A game on BOARD or for SECRET. A player is a user or the computer's level. Returns its id."""
    if turn_seconds is None:
        turn_seconds = 0 if len(players) == 1 else 90
    setup = {"letters": BOARD} if kind == "slovoboy" else {"secret": SECRET}
    terms = Terms(KINDS[kind], turn_seconds, rated=rated, setup=setup)
    return starting.start(terms, players, **options).game.id


def play_out(winner, loser, kind="slovoboy", rated=True):
    """A whole game that the loser resigns. Returns the match."""
    game = start(kind, winner, loser, rated=rated)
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
