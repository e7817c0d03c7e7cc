from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.outsider import Outsider


def test_twenty_accepting_one_challenge_at_once_make_one_game(site):
    path = f"/challenges/{site.guest().post('/challenges', kind='slovoboy')['id']}/accept"
    with ThreadPoolExecutor(20) as pool:
        answers = list(
            pool.map(lambda guest: guest.http.post(path), [site.guest() for _ in range(20)])
        )
    codes = Counter(answer.json().get("error", {}).get("code") for answer in answers)
    assert codes == {None: 1, "challenge_closed": 19}


def test_twenty_pairing_at_once_make_ten_games(site):
    with ExitStack() as stack:
        sockets = [stack.enter_context(site.guest().socket("/ws/lobby")) for _ in range(20)]
        for socket in sockets:
            socket.send(type="seek", kind="bulls-duel")
        games = Counter(socket.until(type="paired")["game"] for socket in sockets)
    assert list(games.values()) == [2] * 10


def test_a_challenge_appears_live_and_goes_when_its_author_leaves(site):
    author = site.guest()
    with Outsider(site.url).socket("/ws/lobby") as lobby:
        challenge = author.post("/challenges", kind="slovoboy", public=True)["id"]

        def is_listed(shown):
            return challenge in [offer["id"] for offer in shown["challenges"]]

        lobby.until(is_listed, type="lobby")
        # The author comes and goes in the pause after the renewal that another's coming sets off.
        with site.guest().socket("/ws/notices") as other:
            other.until(type="notices")
        with author.socket(f"/ws/challenges/{challenge}") as page:
            assert page.until(type="challenge")["state"] == "open"
        lobby.until(lambda shown: not is_listed(shown), type="lobby")
    assert author.get(f"/challenges/{challenge}")["state"] == "open"  # By its link.


def test_the_lobby_refuses_what_it_cant_pair(site):
    with (
        Outsider(site.url).socket("/ws/lobby") as stranger,
        site.guest().socket("/ws/lobby") as guest,
    ):
        stranger.send(type="seek", kind="slovoboy")
        assert stranger.until(type="error")["code"] == "unauthenticated"
        for kind in ("bulls", "chess", None):
            guest.send(type="seek", kind=kind)
            assert guest.until(type="error")["code"] == "bad_request"
