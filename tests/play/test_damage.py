"""A stored row that can't be read harms only itself, and is reported."""

import pytest
from django.db import connection

from games.account_management.actions import players as accounts
from games.lobby.models import Challenge
from games.play.live.sockets import GameFeed, Viewer
from games.play.models import Game
from games.tournaments.models import Tournament
from tests.support.games import Caller, known, refused
from tests.support.played import member
from tests.tournaments.conftest import Held, players, time  # noqa: F401

pytestmark = pytest.mark.django_db

BAD_DATE = {"sqlite": "2026-13-45 25:00:00", "postgresql": "infinity"}


def spoil_date(model, key, column):
    with connection.cursor() as cursor:
        statement = f"UPDATE {model._meta.db_table} SET {column} = %s WHERE id = %s"
        cursor.execute(statement, [BAD_DATE[connection.vendor], key])


SPOILERS = {
    "an illegal move": lambda key: Game.objects.filter(pk=key).update(moves=[{"word": "я"}]),
    "moves of no shape": lambda key: Game.objects.filter(pk=key).update(moves={"a": 1}),
    "no setup": lambda key: Game.objects.filter(pk=key).update(setup={}),
    "the wrong turn": lambda key: Game.objects.filter(pk=key).update(turn=1),
    "a bad date": lambda key: spoil_date(Game, key, "started_at"),
}
spoilers = pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)


@spoilers
def test_other_games_time_out_and_every_list_opens(vasya, petya, time, client, caplog, spoil):  # noqa: F811
    bad, good = (known("bulls-duel", vasya, petya, turn_seconds=30) for _each in range(2))
    Game.objects.filter(pk=bad).update(needs_presence=True)
    spoil(bad)
    client.force_login(vasya)
    for _before_and_after in range(2):
        pages = ["/", "/lobby", "/games", "/players/Вася", "/export/games.xlsx", f"/games/{good}"]
        assert {client.get(page).status_code for page in pages} == {200}
        listed = Caller(vasya).get("/me/history").json()["items"]
        assert good in [each["id"] for each in listed]
        readings = GameFeed.of().read({Viewer(each, None, "", True) for each in (bad, good)})
        assert readings[Viewer(good, None, "", True)]["game"]["id"] == good
        time(32)
    assert Game.objects.filter(pk=good).values_list("reason").get() == ("aborted",)
    assert Game.objects.filter(pk=bad).values_list("due_at", "needs_presence").get() == (
        None,
        False,
    )
    assert Caller(vasya).get("/me/games").json()["items"] == []
    assert [each.message for each in caplog.records if bad in each.message] == [
        f"The stored row play.Game {bad} can't be read: {caplog.records[0].args[1]}"
    ]
    health = client.get("/healthz")
    assert (health.status_code, len(health.json()["warnings"])) == (200, 1)


@spoilers
def test_its_own_page_says_so_and_its_players_can_still_be_deleted(vasya, petya, client, spoil):
    spoil(bad := known("bulls-duel", vasya, petya))
    assert "damaged" in client.get(f"/games/{bad}").text
    assert refused(Caller(vasya).get(f"/games/{bad}")) == (404, "not_found")
    accounts.delete(vasya)
    assert not petya.seats.filter(result="").exists()


@spoilers
@pytest.mark.parametrize("is_ended", [True, False])
def test_an_arena_goes_on_without_it(vasya, players, time, client, spoil, is_ended):  # noqa: F811
    held = Held(vasya, format="arena")
    held.do("join", *players[:4]), held.do("start"), time()
    spoil(bad := held.seen(players[0])["game"])
    for page in (held.path, f"{held.path}/projector", f"/api/v1{held.path}/games"):
        assert client.get(page).status_code == 200
    if is_ended:
        assert held.do("end").json()["state"] == "finished"
    else:
        time(32), time(6)
        assert held.seen(players[0])["game"] not in (None, bad)
    assert held.seen(players[0])["own"]["games"] == 0


def test_a_bad_date_in_a_challenge_or_a_tournament_hides_only_that(vasya, time, client):  # noqa: F811
    offers = [Caller(vasya).post("/challenges", {"kind": "slovoboy", "public": True}) for _ in "ab"]
    bad, good = (each.json()["id"] for each in offers)
    spoil_date(Challenge, bad, "made_at")
    spoilt, sound = Held(vasya, format="arena"), Held(vasya, format="arena")
    for held in (spoilt, sound):
        held.do("join", member(f"Я {held.id}"), vasya), held.do("start")
    spoil_date(Tournament, spoilt.id, "made_at")
    client.force_login(vasya)
    time()
    assert sound.seen()["game"]
    assert all(good in client.get(page).text for page in ("/", "/lobby"))
    assert sound.id in client.get("/tournaments").text
    assert [client.get(each).status_code for each in (spoilt.path, f"/challenges/{bad}")] == [
        404
    ] * 2
