"""Parts die during live games. benchmarks/load times how soon play resumes."""

import signal
import time

import pytest
from websockets.exceptions import ConnectionClosed

from games.play.clock import GRACE
from tests.cluster.checks import holding, problems, wait_for_queue, wait_for_the_bus
from tests.cluster.conftest import TURN_SECONDS
from tests.support import faults
from tests.support.bots import Tables
from tests.support.browserless import Visitor
from tests.support.cluster import ask
from tests.support.games import PASS
from tests.support.outsider import Outsider
from tests.support.programs import eventually
from tests.support.site import Site


def assert_recovers(cluster, tables):
    cluster.start()
    tables.wait_for_moves()
    tables.finish_and_check(cluster.sql)
    wait_for_the_bus(*cluster.urls)
    wait_for_the_bus(*reversed(cluster.urls))


def test_players_of_a_killed_daphne_go_on_at_the_other(cluster, tables):
    with faults.daphne_killed(cluster):
        tables.wait_for_moves()
    assert_recovers(cluster, tables)


def test_the_computer_moves_although_its_worker_was_killed_in_mid_turn(cluster, pair):
    player, worker = pair[0], cluster.workers["computer"]
    game = player.post("/games", kind="slovoboy", level=1, seat=0)
    with player.watch(game) as socket:
        worker.signal(signal.SIGSTOP)
        try:
            player.move(game, PASS)
            with holding(cluster, game):
                worker.signal(signal.SIGCONT)
                wait_for_queue(cluster, 1)  # It has taken the task, and thought.
                worker.kill()
                # Or the update that it has sent would go through without it.
                cluster.sql(
                    "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
                    " WHERE wait_event_type = 'Lock'"
                )
        finally:
            worker.kill()
        assert player.get(f"/games/{game['id']}")["ply"] == 1
        worker.start()
        view = socket.until(lambda game: game["ply"] > 1)["view"]
    assert [bool(turn["word"]) for turn in view["moves"]] == [False, True]
    assert view["timeouts"] == []


@pytest.mark.parametrize("fault", [faults.clock_worker_killed, faults.beat_killed])
def test_without_the_sweep_play_goes_on_and_no_turn_is_lost(cluster, tables, pair, fault):
    with fault(cluster):
        late = pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=2)
        idle = pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=2)
        eventually(lambda: "sweep" in problems(cluster.urls[0]))
        eventually(lambda: pair[0].get(f"/games/{idle['id']}")["ms_left"] == 0)
        time.sleep(GRACE.total_seconds())
        assert pair[0].move(late, PASS)["view"]["timeouts"] == []
        tables.wait_for_moves()
    # The idle player gets one fresh turn, and then the clock runs as ever.
    with pair[1].watch(idle) as socket:
        ended = socket.until(lambda game: game["outcome"])
    assert (ended["outcome"]["reason"], ended["view"]["timeouts"]) == ("aborted", [0])
    assert ended["version"] >= idle["version"] + 2
    assert_recovers(cluster, tables)


@pytest.mark.parametrize("fault", [faults.redis_killed, faults.redis_frozen])
def test_without_redis_people_play_and_sign_in_and_out(cluster, tables, fault):
    visitor = Visitor(cluster.urls[0])
    visitor.sign_up(fault.__name__)
    with visitor.socket("/ws/notices", cluster.urls[1]) as socket, fault(cluster):
        socket.until(type="notices")
        visitor.submit("/accounts/logout/")
        assert visitor.sign_in(fault.__name__).status_code == 302
        tables.wait_for_moves(1, computer=False)
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until()
        eventually(lambda: "Redis" in problems(cluster.urls[0]))
    assert_recovers(cluster, tables)


def test_redis_may_forget_everything(cluster, tables):
    with faults.redis_flushed(cluster):
        tables.wait_for_moves(1, computer=False)
    assert_recovers(cluster, tables)


def test_postgres_crashes(cluster, tables):
    visitor = Visitor(cluster.urls[0])
    visitor.submit("/play", kind="bulls")
    with faults.postgres_crashed(cluster):
        page, call = visitor.http.get("/"), tables.members[0].http.get("/me")
        assert "database" in problems(cluster.urls[1])
        assert ask(f"{cluster.urls[0]}/static/icons/logo.svg").status_code == 200
    assert (page.status_code, call.status_code) == (503, 503)
    assert page.headers["Retry-After"] == call.headers["Retry-After"]
    assert call.json()["error"]["code"] == "unavailable"
    assert_recovers(cluster, tables)


def test_clocks_stop_while_the_proxy_is_down(cluster, pair):
    probe = "SELECT 1 FROM play_heartbeat WHERE part = 'door' AND at {} now() - interval '{}s'"
    game = pair[0].invite(pair[1], kind="slovoboy", turn_seconds=600)
    eventually(lambda: cluster.sql(probe.format(">", 2)))
    with faults.proxy_killed(cluster):
        eventually(lambda: cluster.sql(probe.format("<", 6)))
        late = (
            "UPDATE play_game SET deadline = now(), due_at = now() WHERE id = %s RETURNING due_at"
        )
        [(due,)] = cluster.sql(late, game["id"])
        swept = "SELECT 1 FROM play_heartbeat WHERE part = 'sweep' AND at > %s + interval '2s'"
        eventually(lambda: cluster.sql(swept, due))
    cluster.start()
    with Outsider(cluster.public_url, pair[0].token).watch(game) as socket:
        renewed = socket.until(lambda game: game["ms_left"] or game["outcome"])
    assert (renewed["outcome"], renewed["view"]["timeouts"]) == (None, [])
    assert renewed["ms_left"] > 500_000


def test_the_whole_site_is_down_for_longer_than_a_turn(cluster, tables):
    with faults.everything_killed(cluster):
        time.sleep(TURN_SECONDS + GRACE.total_seconds())
        # The clock comes back first, with nobody able to move, and must leave the games alone.
        for part in (cluster.postgres, cluster.redis, *cluster.workers.values()):
            part.start()
        swept = "SELECT 1 FROM play_heartbeat WHERE part = 'sweep' AND at > now() - interval '2s'"
        eventually(lambda: cluster.sql(swept))
    assert_recovers(cluster, tables)


def test_the_one_process_server_is_killed(tmp_path, lists):
    with Site(tmp_path, WORDGAMES_TURN_SECONDS="90") as site:
        members = [Outsider.guest(site.url) for _ in range(5)]
        site.sql("UPDATE accounts_user SET is_guest = false")
        with Tables([site.url], members, lists) as tables:
            tables.wait_for_moves()
            site.stop(signal.SIGKILL)
            # As if it had stayed down for an hour.
            site.sql("UPDATE play_heartbeat SET at = datetime(at, '-1 hour')")
            site.sql(
                "UPDATE play_game SET deadline = datetime(deadline, '-1 hour'), "
                "due_at = datetime(due_at, '-1 hour')"
            )
            site.start()
            tables.wait_for_moves()
            tables.finish_and_check(site.sql)
