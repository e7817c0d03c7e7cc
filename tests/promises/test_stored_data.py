"""What a release stored opens whole, on whichever database the tests are run.

`db.sqlite3.gz` is a site that the release itself wrote, with its table of words cut to a few rows.
`answers.json.gz` has its players' keys, and what its API said of it at that moment.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from games.play import tasks
from tests.promises.test_interface import RELEASES
from tests.support.games import at, cells

pytestmark = pytest.mark.django_db(transaction=True)


def tables(source):
    names = source.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {name for (name,) in names} - {"django_migrations", "sqlite_sequence"}


def restore(source):
    """Take the schema back to the release's, put its rows in, and upgrade."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    then = dict(source.execute("SELECT app, name FROM django_migrations ORDER BY id"))
    try:
        old = executor.migrate([(app, then.get(app)) for app, _name in latest])
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables(source)))
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables(source):
                rows = source.execute(f"SELECT * FROM {table}")
                columns = [f'"{column[0]}"' for column in rows.description]
                slots = ", ".join(["%s"] * len(columns))
                # As text, which each database reads as its column's type.
                cursor.executemany(
                    f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({slots})",
                    [[str(each) if type(each) is int else each for each in row] for row in rows],
                )
            models = [m for m in old.apps.get_models(True) if m._meta.db_table in tables(source)]
            for sql in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(sql)
    finally:
        MigrationExecutor(connection).migrate(latest)


def assert_holds(old, new, where):
    """All that was said is still said; more may be."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(value, new[key], (*where, key))
    elif isinstance(old, list):
        assert len(old) == len(new), where
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_holds(*pair, (*where, index))
    else:
        assert old == new, where


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_site_is_read_back_whole_and_plays_on(release, tmp_path, settings):
    settings.SECRET_KEY = release.name
    kept = json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))
    (tmp_path / "db").write_bytes(gzip.decompress((release / "db.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "db")) as source, connection.cursor() as cursor:
        restore(source)
        for table in tables(source) - {"auth_permission", "django_content_type"}:
            cursor.execute(f"SELECT count(*) FROM {table}")
            assert cursor.fetchone() == source.execute(f"SELECT count(*) FROM {table}").fetchone()

    def call(name, path, **body):
        client = Client(headers={"Authorization": f"Bearer {kept['tokens'][name]}"} if name else {})
        send = client.post if path.endswith(("moves", "accept", "rematch")) else client.get
        answer = send(f"/api/v1{path}", body or "", content_type="application/json")
        assert answer.status_code < 300, (path, answer.content)
        return answer.json()

    with at(datetime.fromisoformat(kept["now"])):
        for name, path, said in kept["answers"]:
            if path.endswith("review"):
                said = {"moves": said["moves"]}
            assert_holds(said, call(name, path), (name, path))

        guest, member = Client(), Client()
        guest.cookies["sessionid"] = kept["session"]
        assert guest.get("/api/v1/me").json()["name"] == kept["guest"]
        member.post("/accounts/login/", {"login": "вася", "password": "correct horse"})
        assert 'data-theme="dark"' in member.get("/players/Вася").text
        assert "Хорошая игра!" in member.get("/guestbook").text
        for page in ("/", "/lobby", "/settings", f"/games/{kept['running']}"):
            assert (guest.get(page).status_code, member.get(page).status_code) == (200, 200)

        tasks.sweep()
        moves = f"/games/{kept['running']}/moves"
        for turn, word in enumerate(["порт", "лик", "лес", "сок"], 1):
            game = call("Вася", moves, ply=2 * turn, move=cells(word))
            if not game["outcome"]:
                call(kept["guest"], moves, ply=2 * turn + 1, move={"pass": True})
        assert game["outcome"] == {"winner": 0, "reason": "base"}
        slow = call("Olga", f"/games/{kept['slow']}/moves", ply=3, move={"word": "умная"})
        assert (slow["ply"], slow["ms_left"]) == (4, 86_400_000)
        assert call("Olga", f"/games/{kept['rematch']}/rematch")["game"]
        invited = call("Петя", f"/challenges/{kept['challenges']['link']}/accept")
        assert (invited["seat"], invited["ms_left"]) == (0, 60_000)
        assert invited["view"]["letters"] == game["view"]["letters"]
        assert call("Петя", f"/challenges/{kept['challenges']['lobby']}/accept")["rated"]
