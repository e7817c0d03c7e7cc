"""What lets more processes carry more: each does its own share, and only that."""

from contextlib import ExitStack
from datetime import timedelta

from games.play.models import game_topic
from tests.cluster.checks import holding
from tests.support import faults
from tests.support.games import PASS
from tests.support.outsider import Outsider
from tests.support.programs import eventually
from tests.support.services import PgBouncer


def listeners(cluster, topic):
    channels = cluster.redis.call("PUBSUB", "CHANNELS", f"wordgames:*:{topic}")
    return sum(cluster.redis.call("PUBSUB", "NUMSUB", channel)[1] for channel in channels)


def test_a_daphne_hears_a_game_only_while_it_has_a_socket_in_it(cluster, pair):
    game = pair[0].invite(pair[1], kind="slovoboy", turn_seconds=600)
    topic = game_topic(game["id"])
    assert listeners(cluster, topic) == 0
    with ExitStack() as sockets:
        for player, count in [(pair[0], 1), (pair[0], 1), (pair[1], 2)]:
            sockets.enter_context(player.watch(game)).until()
            eventually(lambda count=count: listeners(cluster, topic) == count)
    eventually(lambda: listeners(cluster, topic) == 0)


def test_the_lobby_and_notices_cross_between_daphnes(cluster, pair):
    author, friend = pair
    with friend.socket("/ws/lobby") as lobby, author.socket("/ws/notices") as notices:
        lobby.until(type="notices")
        offer = author.post("/challenges", kind="slovoboy", to=friend.get("/me")["name"], seat=0)
        assert lobby.until(type="notices")["challenges"][0]["id"] == offer["id"]
        game = friend.post(f"/challenges/{offer['id']}/accept")
        notices.until(lambda seen: seen["challenges"], type="notices")

        def own(seen):
            return [(each["id"], each["my_turn"]) for each in seen["own_games"]]

        lobby.until(lambda seen: own(seen) == [(game["id"], False)], type="lobby")
        author.move(game, PASS)
        lobby.until(lambda seen: own(seen) == [(game["id"], True)], type="lobby")
        author.post(f"/games/{game['id']}/resign")
        lobby.until(lambda seen: own(seen) == [], type="lobby")
        notices.until(lambda seen: not seen["challenges"], type="notices")


def test_seekers_at_two_daphnes_get_one_game_each(cluster):
    with ExitStack() as stack:
        players = [Outsider.guest(url) for url in cluster.urls * 5]
        sockets = [stack.enter_context(player.socket("/ws/lobby")) for player in players]
        for socket in sockets:
            socket.send(type="seek", kind="bulls-duel")
        games = [socket.until(type="paired")["game"] for socket in sockets]
    assert [games.count(game) for game in games] == [2] * 10
    assert [len(player.get("/me/games")["items"]) for player in players] == [1] * 10


def test_the_sweep_passes_over_a_game_that_another_worker_holds(cluster, pair):
    held, free = (pair[0].invite(pair[1], kind="slovoboy", turn_seconds=600) for _ in range(2))
    due_in = (
        "UPDATE play_game SET deadline = now() - interval '9s', due_at = now() + %s WHERE id = %s"
    )

    def has_ended(game):
        return pair[0].get(f"/games/{game['id']}")["outcome"]

    cluster.sql(due_in, timedelta(seconds=2), held["id"])
    with holding(cluster, held):
        cluster.sql(due_in, timedelta(seconds=2), free["id"])
        eventually(lambda: has_ended(free))


def test_a_site_runs_through_pgbouncer_and_its_worker_keeps_its_connections(cluster, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("шмурдяк")
    with PgBouncer(cluster.postgres) as bouncer, ExitStack() as parts:
        through = {"DATABASE_URL": bouncer.url}
        web = cluster.daphne("bounced", **through)
        command = ["celery", "-A", "wordgames", "worker", "--without-mingle", "--concurrency", "1"]
        worker = cluster.process("bounced-worker", command, PGAPPNAME="worker", **through)
        parts.enter_context(faults.computer_worker_killed(cluster))
        parts.enter_context(worker)
        parts.enter_context(web)
        cluster.run(
            "wordgames", "words", "import", words, "--as", "allowed", "--no-careful", **through
        )
        player = Outsider.guest(web.url)
        eventually(lambda: player.get("/words/шмурдяк")["noun"])
        game = player.post("/games", kind="slovoboy", level=1, seat=0)
        with player.watch(game) as socket:
            socket.send(type="move", ply=0, move=PASS)
            socket.until(lambda game: game["ply"] == 2)
            kept = bouncer.clients("worker")
            socket.send(type="move", ply=2, move=PASS)
            socket.until(lambda game: game["ply"] == 4 or game["outcome"])
        assert kept
        assert kept <= bouncer.clients("worker")
        assert "Traceback" not in web.log + worker.log
