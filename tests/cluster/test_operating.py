import re
import shutil
import subprocess

import pytest

from tests.cluster.checks import wait_for_the_bus
from tests.support import faults
from tests.support.cluster import ROOT, WORKERS, Server, ask, compose_services
from tests.support.games import PASS
from tests.support.outsider import Outsider
from tests.support.programs import eventually, free_port

SECRETS = {"SECRET_KEY": "key", "POSTGRES_PASSWORD": "password"}


def test_compose_has_no_default_secret_and_opens_only_the_proxy():
    for missing in SECRETS:
        with pytest.raises(KeyError, match=missing):
            compose_services({name: "x" for name in SECRETS if name != missing})
    services = compose_services(SECRETS)
    assert [name for name in services if "ports" in services[name]] == ["proxy"]
    assert [name for name in services if services[name]["restart"] == "no"] == ["prepare"]


def test_a_pull_cannot_change_the_databases_c_library():
    services = compose_services(SECRETS)
    assert services["postgres"]["image"] == services["backup"]["image"]
    assert re.fullmatch(r"postgres:\d+-(?!alpine)[a-z]+", services["postgres"]["image"])


def test_the_manual_names_every_setting():
    manual = "".join((ROOT / f"docs/{page}.md").read_text() for page in ("operating", "settings"))
    code = "".join(
        (ROOT / f"wordgames/{name}.py").read_text() for name in ("settings", "environment")
    )
    names = set(re.findall(r'\("([A-Z]+_[A-Z_]+)"', code))
    names |= set(re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text()))
    assert len(names) > 15
    assert {name for name in names if f"`{name}`" not in manual} == set()


def test_metrics_need_the_token(cluster):
    for headers in ({}, {"Authorization": "Bearer"}, {"Authorization": "Bearer wrong"}):
        assert ask(f"{cluster.urls[0]}/metrics", headers=headers).status_code == 404


def test_metrics_follow_the_site(cluster, pair):
    before = cluster.metrics()
    game = pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=0)
    with pair[0].watch(game) as socket:
        socket.send(type="move", ply=0, move=PASS)
        socket.until(lambda game: game["ply"] == 1)
        moves = "wordgames_move_seconds_count"
        eventually(lambda: cluster.metrics()[moves] == before[moves] + 1)
        eventually(lambda: cluster.metrics()["wordgames_sockets"] == 1)
    running = "SELECT count(*) FROM play_game WHERE ended_at IS NULL"
    eventually(lambda: cluster.metrics()["wordgames_live_games"] == cluster.sql(running)[0][0] > 0)

    with faults.clock_worker_killed(cluster):
        cluster.sql("UPDATE play_game SET due_at = now() - interval '1h' WHERE id = %s", game["id"])
        eventually(lambda: cluster.metrics()['wordgames_queue_depth{queue="clock"}'] >= 2)
        stalled = cluster.metrics()
    assert stalled["wordgames_sweep_lag_seconds"] >= 3600
    assert stalled['wordgames_heartbeat_age_seconds{part="sweep"}'] > 0


def test_many_turns_that_fall_due_together_all_expire(cluster, pair):
    game = pair[0].invite(pair[1], kind="slovoboy", turn_seconds=1)
    eventually(lambda: pair[0].get(f"/games/{game['id']}")["outcome"])
    live = pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=0)
    # More than one sweep takes, as copies of that game at its start.
    cluster.sql(
        """
        WITH numbers AS (SELECT 'crowd' || lpad(n::text, 7, '0') id FROM generate_series(1, 600) n),
        games AS (
            INSERT INTO play_game SELECT (jsonb_populate_record(g, jsonb_build_object(
                'id', numbers.id, 'moves', '[]'::jsonb, 'turn', 0, 'reason', '', 'ended_at', null,
                'deadline', now(), 'due_at', now()))).*
            FROM play_game g, numbers WHERE g.id = %s)
        INSERT INTO play_seat SELECT (jsonb_populate_record(s, jsonb_build_object(
            'id', nextval('play_seat_id_seq'), 'game_id', numbers.id, 'result', ''))).*
        FROM play_seat s, numbers WHERE game_id = %s
        """,
        game["id"],
        game["id"],
    )
    assert pair[0].move(live, PASS)["ply"] == 1
    expired = (
        """SELECT count(*) FROM play_game WHERE id ~ '^crowd' AND moves = '[{"timeout": true}]'"""
    )
    eventually(lambda: cluster.sql(expired) == [(600,)], 180)


def test_the_bare_commands_work_even_if_they_start_before_redis(cluster):
    named = ("WORDGAMES_DATA_DIR", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "PATH", "PYTHONPATH")
    env = {name: "" for name in cluster.env if name not in (*named, "PYTHONUNBUFFERED")}
    port, celery = free_port(), ["celery", "-A", "wordgames"]
    command = ["daphne", "-p", port, "wordgames.asgi:application"]
    web = cluster.process("bare-web", command, Server, port, **env)
    worker = cluster.process("bare-worker", [*celery, "worker"], **env)
    beat = cluster.process("bare-beat", [*celery, "beat"], **env)
    for part in (cluster.redis, *(cluster.workers[name] for name in WORKERS)):
        part.kill()

    with worker, beat, web:
        player = Outsider.guest(web.url)
        game = player.post("/games", kind="slovoboy", level=1, seat=1, turn_seconds=1)
        with player.watch(game) as socket:
            socket.until()
            eventually(lambda: "Cannot connect" in worker.log)
            cluster.redis.start()
            ended = socket.until(lambda game: game["outcome"])
        assert ended["view"]["moves"][0]["word"]
        assert ended["view"]["timeouts"] == [1]
        solo = player.move(player.post("/games", kind="bulls"), {"word": "сетки"})
        player.post(f"/games/{solo['id']}/resign")
        eventually(lambda: "moves" in player.get(f"/games/{solo['id']}/review"))
        wait_for_the_bus(cluster.urls[0], web.url)

        ask(f"{web.url}/accounts/password/reset/key/1-forgotten-key/")
        eventually(lambda: "/accounts/password/reset/key/***" in web.log)
        assert "forgotten-key" not in web.log
        assert player.token not in web.log


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")
def test_compose_accepts_the_file():
    command = [shutil.which("docker-compose"), "--env-file", "/dev/null", "config", "--quiet"]
    subprocess.run(command, cwd=ROOT, env=SECRETS, check=True)
