"""Games that go on by themselves, between clients that behave as the page does."""

import json
import threading
import time
from contextlib import suppress
from itertools import cycle
from random import Random

import httpx
from websockets.exceptions import WebSocketException

from games.engines.slovoboy.player import choose_move
from tests.support.outsider import Outsider
from tests.support.programs import eventually

PAUSE = 0.2
PAIR_GAMES = 10  # Only so many of a pair's games in a day move ratings.


class Bot(threading.Thread):
    """Plays СловоБой, resends what wasn't answered, reconnects, and asks for a rematch."""

    def __init__(self, token, urls, game_id, lists):
        super().__init__(daemon=True)
        self.servers = [Outsider(url, token) for url in urls]
        self.lists = lists
        self.game_id = game_id
        self.latest = {}  # By game: the newest snapshot.
        self.chosen = {}  # By game and ply: the move, which is chosen once.
        self.confirmed = {}  # Those of them that a snapshot has shown.
        self.surprises = []
        self.is_moving = self.is_wanted = True
        self.acting = threading.Lock()

    def run(self):
        try:
            while self.is_wanted:
                self._try_each_server()
        except BaseException as error:
            self.surprises.append(error)

    def _try_each_server(self):
        for server in self.servers:
            with suppress(OSError, WebSocketException, httpx.TransportError):
                self._follow(server)
                return
        time.sleep(PAUSE)

    def _follow(self, server):
        game_id = self.game_id
        with server.watch({"id": game_id}) as socket:
            self._hear(socket.next())
            while self.is_wanted and self.game_id == game_id:
                try:
                    self._hear(json.loads(socket.raw.recv(PAUSE)))
                except TimeoutError:
                    with self.acting:
                        if self.is_moving:
                            self._act(server, socket, self.latest[game_id])

    def _hear(self, message):
        expected = ("unavailable",) if self.is_moving else ("unavailable", "game_over")
        if message["type"] == "error" and message["code"] not in expected:
            self.surprises.append(message)
        if message["type"] != "game":
            return
        known = self.latest.get(message["id"], message)
        if message["version"] < known["version"]:
            self.surprises.append(("went back", known, message))
        self.latest[message["id"]] = message
        for (game_id, ply), move in self.chosen.items():
            if game_id == message["id"] and ply < message["ply"]:
                self.confirmed[game_id, ply] = move

    def _act(self, server, socket, game):
        if game["outcome"]:
            answer = server.http.post(f"/games/{game['id']}/rematch")
            if answer.is_success:
                self.game_id = answer.json()["game"] or self.game_id
        elif game["turn"] == game["seat"]:
            turn = (game["id"], game["ply"])
            if turn not in self.chosen:
                rng = Random(game["ply"])
                self.chosen[turn] = choose_move(game["view"], game["seat"], 1, self.lists, rng)
            socket.send(type="move", ply=game["ply"], move=self.chosen[turn])
            self._hear(socket.next())


class Tables:
    """Two rated games, each across two servers if there are two, and one against the computer."""

    def __init__(self, urls, members, lists):
        self.bots = []
        self.members = members
        orders = cycle([urls, urls[::-1]])
        *pairs, alone = members
        games = []
        for host, guest in zip(pairs[::2], pairs[1::2], strict=True):
            games += [host.invite(guest, kind="slovoboy", rated=True)] * 2
        games.append(alone.post("/games", kind="slovoboy", level=1))
        for member, game in zip(members, games, strict=True):
            self.bots.append(Bot(member.token, next(orders), game["id"], lists))

    def __enter__(self):
        for bot in self.bots:
            bot.start()
        return self

    def __exit__(self, *error):
        for bot in self.bots:
            bot.is_wanted = False
        for bot in self.bots:
            bot.join()

    def wait_for_moves(self, count=2, *, computer=True):
        """Until each player has had this many more moves confirmed, and so heard an answer."""
        bots = self.bots if computer else self.bots[:-1]
        goals = [len(bot.confirmed) + count for bot in bots]

        def all_have_moved():
            assert not any(bot.surprises for bot in bots), [bot.surprises for bot in bots]
            return all(len(bot.confirmed) >= goal for bot, goal in zip(bots, goals, strict=True))

        eventually(all_have_moved, 120)

    def finish_and_check(self, sql):
        """Ends the games, and holds what the clients saw against the site's own tables."""
        for bot in self.bots:
            with bot.acting:
                bot.is_moving = False
        for bot, member in zip(self.bots, self.members, strict=True):
            eventually(lambda bot=bot, member=member: _has_seen_the_end(bot, member))
        for bot, member in zip(self.bots, self.members, strict=True):
            assert not bot.surprises
            for game_id, seen in list(bot.latest.items()):
                _check_game(bot, member.get(f"/games/{game_id}"), seen)
            name = member.get("/me")["name"]
            rated = [game["id"] for game in bot.latest.values() if _moved_ratings(game)]
            rated = rated[:PAIR_GAMES]
            changes = sql(
                "SELECT game_id FROM ratings_ratingchange JOIN accounts_user u ON u.id = user_id "
                f"WHERE username = '{name}'"
            )
            assert sorted(game_id for (game_id,) in changes) == sorted(rated)
            ratings = member.get(f"/players/{name}")["ratings"]
            assert ratings.get("slovoboy", {"games": 0})["games"] == len(rated)


def _has_seen_the_end(bot, member):
    member.http.post(f"/games/{bot.game_id}/resign")
    return bot.latest.get(bot.game_id, {}).get("outcome")


def _moved_ratings(game):
    return game["rated"] and game["outcome"]["reason"] != "aborted"


def _check_game(bot, stored, seen):
    assert (seen["view"], seen["outcome"]) == (stored["view"], stored["outcome"])
    assert stored["view"]["timeouts"] == []
    theirs = {
        (stored["id"], ply): {"cells": turn["cells"]} if turn["word"] else {"pass": True}
        for ply, turn in enumerate(stored["view"]["moves"])
        if turn["seat"] == stored["seat"]
    }
    assert theirs == {turn: move for turn, move in bot.confirmed.items() if turn[0] == stored["id"]}
