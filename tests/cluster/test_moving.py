"""The manual's recipes: back SQLite up, move to PostgreSQL, dump that and restore it."""

import json
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, date, datetime
from uuid import UUID

import pytest

from tests.support.services import postgres_program

# Adds every type of column to what `demo` makes, and a deleted guest with the highest id.
MORE = """
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from allauth.account.models import EmailAddress
from accounts import tokens, visitors
from accounts.models import User
from games.dictionary import actions as dictionary
from games.dictionary.actions import uploads
from games.guestbook.models import Entry
from games.lobby import actions as lobby, pairing
from games.play.models import Game, Review
from games.play import actions, clock, starting
from games.play.bulls import notebooks
from games.play.terms import read_terms

call_command("demo", players=4, games=30, seed=1, verbosity=0)
user = User.objects.create_user("Вася", "vasya@example.org", "correct horse")
user.groups.add(Group.objects.get())
user.user_permissions.add(Permission.objects.last())
EmailAddress.objects.create(user=user, email=user.email)
LogEntry.objects.log_actions(user.pk, [user], 2, "tab\\t, newline\\n, backslash \\\\N and 🐂")
upload = uploads.keep_upload(user, "шмурдяк".encode("utf-16"), "nouns", True)
uploads.import_upload(upload, ticked={"шмурдяк"})
dictionary.tally_refusal("хрюмба", "nouns")
Entry.objects.create(author=user, text="Спасибо!")
pairing.seek(user, "slovoboy", user.date_joined, resume=False)
for game, result in zip(Game.objects.all(), [None, {"moves": [0.1, None, "ё"]}]):
    Review.objects.create(game=game, result=result, queued_at=user.date_joined)
dictionary.report_word(user, "хрюмба", "nouns", "good")
lobby.challenge(user, read_terms(user, "bulls", secret="кучер"))
match, _ = starting.start_alone(user, read_terms(user, "bulls"), None, daily=True)
actions.move(match.game.id, user, 0, {"word": "бухта"})
notebooks.save(match, user, {"letters": {"к": "present"}, "positions": {}})
clock.beat(clock.WEB)
SessionStore().create()
tokens.issue(user)
visitors.create_guest("").delete()
"""
GO_ON = """
from accounts import visitors
from accounts.models import User
from games.play import actions
user = User.objects.get_by_natural_key("ВАСЯ")
match = actions.move(user.seats.get().game_id, user, 1, {"word": "книгу"})
print(user.check_password("correct horse"), match.ply, visitors.create_guest("").pk - user.pk)
"""


def as_postgres_has_it(value, like):
    """SQLite keeps these types as text or numbers."""
    if value is None or type(value) is type(like):
        return value
    if isinstance(like, datetime):
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    readers = {date: date.fromisoformat, bool: bool, UUID: UUID, list: json.loads, dict: json.loads}
    return readers[type(like)](value)


def assert_same(file, postgres, url):
    """Compared without Django, which did the copying."""
    with closing(sqlite3.connect(file)) as old:
        names = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = {name for (name,) in old.execute(names)} - {"django_migrations"}
        assert len(tables) > 25
        for table in tables:
            described = old.execute(f"PRAGMA table_info({table})").fetchall()
            columns = ", ".join(f'"{column[1]}"' for column in described)
            key = next(column[1] for column in described if column[5])
            query = f'SELECT {columns} FROM {table} ORDER BY "{key}"'
            for before, after in zip(old.execute(query), postgres.sql(query, url=url), strict=True):
                assert tuple(map(as_postgres_has_it, before, after)) == after, table
        for table, last_id in old.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            if table in tables:
                query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
                assert postgres.sql(query, table, url=url) == [(last_id,)], table


def test_a_site_moves_to_postgres_and_survives_a_restore(cluster, tmp_path):
    postgres, file, dump = cluster.postgres, tmp_path / "backup.sqlite3", tmp_path / "dump"
    old = {"DATABASE_URL": f"sqlite:///{tmp_path}/db.sqlite3", "REDIS_URL": ""}
    new = {"DATABASE_URL": postgres.create("moved"), "REDIS_URL": ""}
    cluster.run("wordgames", "shell", "-c", MORE, **old)
    cluster.run("wordgames", "backup", file, **old)

    with pytest.raises(AssertionError, match="has players already"):
        cluster.member()
        cluster.run("wordgames", "import_sqlite", file)
    cluster.run("wordgames", "migrate", **new)
    assert "Copied" in cluster.run("wordgames", "import_sqlite", file, **new)

    restored = postgres.create("restored")
    subprocess.run(
        [postgres_program("pg_dump"), "-Fc", "-f", dump, new["DATABASE_URL"]], check=True
    )
    subprocess.run([postgres_program("pg_restore"), "-1", "-d", restored, dump], check=True)
    assert_same(file, postgres, restored)
    printed = cluster.run(
        "wordgames", "shell", "-v0", "-c", GO_ON, **new | {"DATABASE_URL": restored}
    )
    assert printed.split() == ["True", "2", "2"]
