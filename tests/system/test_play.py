import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.games import BOARD, KOT, PASS
from tests.support.outsider import Outsider
from tests.support.programs import eventually
from tests.support.site import ROOT


def test_a_worker_expires_turns_with_nobody_connected(site):
    player = site.guest()
    game = player.invite(site.guest(), kind="slovoboy", turn_seconds=1)
    outcome = eventually(lambda: player.get(f"/games/{game['id']}")["outcome"])
    assert outcome == {"winner": None, "reason": "aborted"}


@pytest.mark.parametrize("kind", ["slovoboy", "bulls-duel"])
def test_a_worker_plays_the_computer_and_reviews_the_game(site, lists, kind):
    player = site.guest()
    game = player.post("/games", kind=kind, level=3, seat=1)
    with player.watch(game) as socket:
        while not (game := socket.until(lambda now: now["turn"] != 0))["outcome"]:
            move = PASS if kind == "slovoboy" else {"word": lists.guesses[game["ply"]]}
            socket.send(type="move", ply=game["ply"], move=move)
    assert game["outcome"]["reason"] in ("base", "wipeout", "solved")
    review = eventually(lambda: player.get(f"/games/{game['id']}/review").get("moves"))
    assert len(review) == game["ply"]


def test_a_socket_refuses_and_stays_open(site):
    player = site.guest()
    game = player.invite(site.guest(), kind="slovoboy", seat=0, board=BOARD)
    with player.watch(game) as socket:
        socket.next()
        for frame in ["", "[]", "{}", '{"type": []}', '{"type": "move"}', "[" * 9000, b"\xff"]:
            socket.raw.send(frame)
            assert socket.next()["code"] == "bad_request"
        socket.raw.send(" " * 20_000)
        assert socket.next()["code"] == "too_large"
        socket.send(type="ping")
        assert socket.next() == {"type": "pong"}
        for _resend in range(2):
            socket.send(type="move", ply=0, move=KOT)
            assert socket.next()["version"] == 2

    for watcher, code in [(Outsider(site.url), "unauthenticated"), (site.guest(), "forbidden")]:
        with watcher.watch(game) as socket:
            socket.send(type="resign")
            assert socket.until(type="error")["code"] == code


def test_a_notebook_reaches_its_owners_other_tabs_alone(site):
    player, rival = site.guest(), site.guest()
    game = player.invite(rival, kind="bulls-duel")
    with player.watch(game) as own, rival.watch(game) as other:
        own.next(), other.next()
        player.http.put(f"/games/{game['id']}/notebook", json={"letters": {"к": "absent"}})
        assert own.next()["notebook"]["letters"] == {"к": "absent"}
        player.post(f"/games/{game['id']}/resign")
        assert other.next()["type"] == "game"


def test_both_asking_for_a_rematch_at_once_make_one_game(site):
    players = [site.guest(), site.guest()]
    game = players[0].invite(players[1], kind="slovoboy", seat=0)
    players[0].post(f"/games/{game['id']}/resign")
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda who: who.post(f"/games/{game['id']}/rematch"), players))
    [rematch] = [answer["game"] for answer in answers if answer["game"]]
    assert players[0].get(f"/games/{rematch}")["seat"] == 1


def test_two_copies_of_the_manuals_bot_play_each_other(site, lists, tmp_path):
    (nouns := tmp_path / "nouns.txt").write_text("\n".join(lists.nouns[:5000]), "utf-8")

    def bot(*more):
        command = [sys.executable, ROOT / "docs/bot.py", site.url, site.guest().token]
        env = site.env | {"NO_PROXY": "127.0.0.1"}
        return subprocess.Popen([*command, *more], stdout=subprocess.PIPE, text=True, env=env)

    bots = [bot(nouns)]  # The other fetches its words from the site.
    try:
        bots.append(bot(bots[0].stdout.readline().strip()))
        reports = [running.communicate(timeout=300)[0] for running in bots]
    finally:
        for running in bots:
            running.kill()
    assert reports[0] == reports[1]
    game = Outsider(site.url).get("/games/" + reports[0].split()[0].rpartition("/")[2])
    assert game["outcome"]
    assert all(move["word"] for move in game["view"]["moves"][:2])
