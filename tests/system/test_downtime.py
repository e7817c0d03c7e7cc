"""A site that is off for the summer. Its stored times are moved back, and its own clock is real."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.games import BOARD, KOT, PASS, REKA
from tests.support.programs import eventually
from tests.support.site import Site

DAY_MS = 86_400_000
OLD_TIMERS = """
from datetime import time, timedelta
from django.utils import timezone
from games.tournaments.actions import weekly
now = timezone.localtime()
for name, away in [("Пропавший", 91), ("Редкий", 89)]:
    User.objects.create(username=name, is_guest=True, date_joined=now - timedelta(days=away))
WeeklyArena.objects.create(
    name="Еженедельная", kind="slovoboy", weekday=(now.weekday() + 2) % 7, time=time(18)
)
weekly.schedule_all()
"""


def move_back(site, days, *, but=()):
    """Every date and time in every table, as the database itself lists them."""

    def earlier(text, kind):
        read = date if kind == "date" else datetime
        return text and str(read.fromisoformat(text) - timedelta(days=days))

    columns = site.sql(
        "SELECT t.name, c.name, lower(c.type) FROM sqlite_master t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' AND lower(c.type) IN ('date', 'datetime')"
    )
    with closing(sqlite3.connect(site.folder / "db.sqlite3", timeout=30)) as database, database:
        database.create_function("earlier", 2, earlier)
        for table, column, kind in columns:
            if table not in but:
                database.execute(f'UPDATE {table} SET "{column}" = earlier("{column}", ?)', [kind])


def has_guest(site, name):
    return bool(site.sql("SELECT 1 FROM accounts_user WHERE username = ?", name))


@pytest.fixture
def site(tmp_path):
    """It is about noon there, so that no day ends during the test."""
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    with Site(tmp_path, WORDGAMES_TIME_ZONE=zone) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def test_a_hundred_days_later_everything_is_where_it_was_left(site):
    anna, boris, guest = site.member("Анна"), site.member("Борис"), site.guest()

    def read(path, thing, *fields):
        found = anna.get(f"/{path}/{thing['id']}")
        return [found[field] for field in fields]

    def between_people(**terms):
        game = anna.invite(boris, kind="slovoboy", board=BOARD, seat=0, **terms)
        return boris.move(anna.move(game, KOT), REKA)

    def hold(**terms):
        return anna.post("/tournaments", **{"name": "Кубок", "kind": "bulls-duel", **terms})

    def solve_the_days_word():
        game = anna.post("/games", kind="bulls", daily=True)
        anna.move(game, {"word": site.secret_of(game["id"])})

    unclocked, slow = between_people(turn_seconds=0), between_people(turn_seconds=86_400)
    live = between_people(turn_seconds=600)
    solo = anna.move(anna.post("/games", kind="bulls"), {"word": "столы"})
    waiting = anna.invite(guest, kind="slovoboy", board=BOARD, seat=0, wait=True)
    over = between_people(turn_seconds=0)
    anna.post(f"/games/{over['id']}/resign")
    anna.post(f"/games/{over['id']}/rematch")
    invitation, unanswered = (
        anna.post("/challenges", kind=kind, public=False) for kind in ("slovoboy", "bulls-duel")
    )
    for_many = anna.post("/challenges", kind="bulls", secret="кучер", many=True)
    solve_the_days_word()

    marathon = hold(format="marathon", kind="bulls", secrets=["кучер"], minutes=1440)
    arena, unstarted = hold(format="arena", turn_seconds=600), hold(format="round-robin")
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    planned = hold(format="round-robin", starts_at=tomorrow.isoformat())
    for held in (marathon, arena):
        for player in (anna, boris):
            player.post(f"/tournaments/{held['id']}/join")
        anna.post(f"/tournaments/{held['id']}/start")
    eventually(lambda: read("tournaments", arena, "game")[0])

    computer = anna.post(
        "/games", kind="slovoboy", level=1, seat=0, board=BOARD, wait=True, turn_seconds=600
    )
    with anna.watch(computer) as tab:
        tab.send(type="move", ply=0, move=KOT)
        tab.until(lambda game: game["ply"] == 2 and game["ms_left"])
        site.stop()  # With its clock running.
    site.shell(OLD_TIMERS)
    [(reminders,)] = site.sql("SELECT count(*) FROM notifications_reminder WHERE kind LIKE 'turn%'")

    move_back(site, 100)
    site.start()
    assert read("challenges", invitation, "state") == ["open"]
    # The last thing that the clean-up does, and the first that the sweep does.
    eventually(lambda: not has_guest(site, "Пропавший"))
    eventually(lambda: read("games", computer, "paused") == [True])

    for game in (unclocked, slow, live, solo, computer):
        assert read("games", game, "outcome", "ply") == [None, 1 if game is solo else 2]
    assert DAY_MS - 600_000 < read("games", slow, "ms_left")[0] < DAY_MS
    assert read("games", over, "rematch")[0]["offers"] == [0]
    for held, state in [
        *((marathon, "running"), (arena, "running")),
        *((unstarted, "waiting"), (planned, "waiting")),
    ]:
        assert read("tournaments", held, "state") == [state]
    assert site.sql(
        "SELECT state, starts_at > datetime('now') FROM tournaments_tournament WHERE weekly_id"
    ) == [("waiting", 1)]
    assert site.sql(
        "SELECT count(*) FROM notifications_reminder WHERE kind LIKE 'turn%' "
        "AND due_at > datetime('now')"
    ) == [(reminders,)]
    assert has_guest(site, "Редкий")
    assert anna.get("/daily")["streak"] == 1
    assert "Анна" in str(anna.get("/leaderboards/streaks"))

    for game in (unclocked, slow, live, computer):
        assert anna.move({**game, "ply": 2}, PASS)["ply"] == 3
    assert anna.move(solo, {"word": "руках"})["ply"] == 2
    with guest.watch(waiting) as tab:
        tab.until(lambda game: game["waiting_for"] == [0])
    assert boris.post(f"/games/{over['id']}/rematch")["game"]
    for offer in (invitation, for_many):
        assert boris.post(f"/challenges/{offer['id']}/accept")["outcome"] is None
    [word] = read("tournaments", marathon, "game")
    assert anna.move({"id": word, "ply": 0}, {"word": "кучер"})["outcome"]["reason"] == "solved"
    solve_the_days_word()
    site.manage("recompute_ratings")
    assert anna.get("/daily")["streak"] == 2
    assert site.sql("SELECT value FROM leaderboards_standing WHERE board = 'streaks'") == [(2,)]
    assert read("games", waiting, "outcome") == [None]

    # Eight more days, through which the site runs.
    move_back(site, 8, but=["play_heartbeat"])
    for game, reason in [(unclocked, "resign"), (solo, "resign"), (waiting, "aborted")]:
        assert eventually(lambda game=game: read("games", game, "outcome")[0])["reason"] == reason
    for held in (marathon, arena, unstarted, planned):
        eventually(lambda held=held: read("tournaments", held, "state") == ["finished"])
    assert read("challenges", unanswered, "state") == ["expired"]
    assert anna.get("/daily")["streak"] == 0
    site.shell("from games.account_management.tasks import clean_up; clean_up()")
    assert not has_guest(site, "Редкий")
