"""Whole games over HTTP and the socket, with every snapshot and refusal held against a referee."""

from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest

from tests.support.outsider import Outsider
from tests.support.referee import BoardReferee, DuelReferee


def board_move(referee, rng, words):
    cells = referee.open_cells()
    if (chance := rng.random()) < 0.4:
        earlier = [move["cells"] for move in referee.moves if move["word"]]
        junk = [rng.choices(range(25), k=3), rng.sample(cells, rng.randrange(4)), *earlier[-2:]]
        return {"cells": rng.choice(junk)}
    letters = Counter(referee.letters[cell] for cell in cells)
    spellable = [word for word in words if letters.keys() >= set(word) and Counter(word) <= letters]
    if chance > 0.95 or not spellable:
        return {"pass": True}
    rng.shuffle(cells)
    spelt = []
    # Seat 0 tries harder, so that the game ends.
    for letter in max(rng.choices(spellable, k=1 if referee.turn else 20), key=len):
        spelt.append(next(c for c in cells if referee.letters[c] == letter and c not in spelt))
    return {"cells": spelt}


def duel_move(referee, rng, words):
    junk = ["ручкa", "стол", "колос", "абвгд", *referee.moves[-2:]]
    if rng.random() < 0.4:
        return {"word": rng.choice(junk)}
    return {"word": referee.secret if rng.random() < 0.1 else rng.choice(words)}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["slovoboy", "bulls-duel"])
def test_the_referee_agrees_with_every_snapshot_and_refusal(site, lists, kind, seed):
    rng = Random(seed)
    players = [site.guest(), site.guest()]
    game = players[0].invite(players[1], kind=kind, seat=0, turn_seconds=0)
    # Other tests may add to this site's dictionary.
    accepted = set(
        site.manage("words", "export", "nouns" if kind == "slovoboy" else "guesses").split()
    )
    if kind == "slovoboy":
        referee, choose, words = (
            BoardReferee(game["view"]["letters"], accepted),
            board_move,
            lists.nouns[:4000],
        )
    else:
        referee, choose, words = (
            DuelReferee(site.secret_of(game["id"]), accepted),
            duel_move,
            lists.guesses,
        )

    def check(snapshot, seat):
        assert (snapshot["seat"], snapshot["ply"]) == (seat, len(referee.moves))
        assert (snapshot["turn"], snapshot["outcome"]) == (referee.turn, referee.outcome)
        expected = referee.view(seat)
        assert {part: snapshot["view"][part] for part in expected} == expected
        if (
            kind == "bulls-duel"
            and not referee.outcome
            and (seat is None or referee.secret not in referee.moves[seat::2])
        ):
            assert referee.secret not in str(snapshot)

    with ExitStack() as stack:
        audience = {0: players[0], 1: players[1], None: Outsider(site.url)}
        sockets = {seat: stack.enter_context(who.watch(game)) for seat, who in audience.items()}
        for seat, socket in sockets.items():
            check(socket.next(), seat)

        while (seat := referee.turn) is not None:
            move = choose(referee, rng, words)
            request, expected = {"ply": len(referee.moves), "move": move}, referee.refusal(move)
            if not expected:
                referee.play(move)
            if rng.random() < 0.5:
                sockets[seat].send(type="move", **request)
                if expected:
                    assert sockets[seat].next()["code"] == expected
            else:
                answer = players[seat].http.post(f"/games/{game['id']}/moves", json=request)
                if expected:
                    assert (answer.status_code, answer.json()["error"]["code"]) == (422, expected)
                else:
                    check(answer.json(), seat)
            for watcher, socket in sockets.items() if not expected else ():
                check(socket.next(), watcher)
