"""Compose's `backup` service, on the cluster's PostgreSQL."""

import os
import subprocess
import time
from pathlib import Path

import psycopg
import pytest

from tests.support.cluster import ROOT
from tests.support.games import PASS
from tests.support.outsider import Outsider
from tests.support.programs import eventually
from tests.support.services import Process, postgres_program

OLD = [f"wordgames-2020010{day}-000000.dump" for day in (1, 2, 3)]


class Backups:
    def __init__(self, cluster, folder):
        service = cluster.services["backup"]
        self.folder = folder
        self.command = [part.replace("/deploy", f"{ROOT}/deploy") for part in service["entrypoint"]]
        self.env = {name: str(value) for name, value in service["environment"].items()} | {
            "PATH": f"{Path(postgres_program('initdb')).resolve().parent}:{os.environ['PATH']}",
            "PGHOST": "127.0.0.1",
            "PGPORT": str(cluster.postgres.port),
            "PGDATABASE": "postgres",
            "BACKUP_KEEP": "3",
        }
        self.schedule = Process(
            [*self.command, service["command"]], folder.parent / "log", env=self.env, cwd=folder
        )

    def run(self, *args, **env):
        options = {"env": self.env | env, "cwd": self.folder, "capture_output": True, "text": True}
        return subprocess.run([*self.command, *args], **options, timeout=120)

    @property
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def backups(cluster, tmp_path):
    """With three dumps, each over a day old, and a file of the operator's own."""
    folder = tmp_path / "backups"
    folder.mkdir()
    for name in (*OLD, "mine.dump"):
        (folder / name).write_text("not a dump")
        os.utime(folder / name, (0, time.time() - 25 * 3600))
    return Backups(cluster, folder)


def test_a_game_goes_on_from_a_scheduled_dump(cluster, pair, backups):
    game = pair[0].move(pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=0), PASS)
    with backups.schedule:
        eventually(lambda: OLD[0] not in backups.names)
    *kept, newest = backups.names
    assert kept == ["mine.dump", *OLD[1:]]
    assert (backups.folder / newest).stat().st_mode & 0o077 == 0

    url = cluster.postgres.create("ruined")
    with psycopg.connect(url):
        assert "Stop the site" in backups.run("restore", newest, PGDATABASE="ruined").stderr
    assert backups.run("restore", newest, PGDATABASE="ruined").returncode == 0
    assert backups.run("restore", "mine.dump", PGDATABASE="ruined").returncode == 1

    with cluster.daphne("restored", DATABASE_URL=url) as web:
        player = Outsider(web.url, pair[1].token)
        assert player.post(f"/games/{game['id']}/resign")["ply"] == 1


def test_the_site_knows_when_the_last_dump_was_made(cluster, backups):
    code = "from wordgames.ops import backups; print(backups.last_made().timestamp())"
    before = int(time.time())
    assert backups.run("now").returncode == 0
    told = cluster.run("wordgames", "shell", "-v0", "-c", code)
    assert before <= float(told) <= time.time()


def test_a_volume_made_under_another_c_library_takes_a_restore(cluster, backups):
    made_under = "UPDATE pg_database SET datcollversion = %s WHERE datname = 'template1'"
    url = cluster.postgres.create("elder")
    cluster.postgres.sql("CREATE TABLE kept AS SELECT 'ёж' word", url=url)
    name = backups.run("now", PGDATABASE="elder").stdout.split()[-1]
    cluster.sql(made_under, "2.31")
    try:
        restored = backups.run("restore", name, PGDATABASE="elder")
    finally:
        cluster.sql(made_under, None)
    assert restored.returncode == 0, restored.stderr
    assert cluster.postgres.sql("SELECT word FROM kept", url=url) == [("ёж",)]


def test_a_dump_that_fails_removes_no_other(backups):
    assert backups.run("now", PGDATABASE="missing").returncode == 1
    assert backups.names == ["mine.dump", *OLD]


@pytest.mark.parametrize("setting", [{"BACKUP_KEEP": "0"}, {"BACKUP_HOURS": "daily"}])
def test_a_bad_setting_is_named(backups, setting):
    assert next(iter(setting)) in backups.run("now", **setting).stderr
    assert backups.names == ["mine.dump", *OLD]
