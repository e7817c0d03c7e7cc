import pytest

from accounts.models import User
from games.account_management.actions import guests
from games.leaderboards.models import Standing
from games.lobby import actions as lobby
from games.play import actions
from games.play.bulls import daily, notebooks
from games.play.kinds import KINDS
from games.play.storage.match import load
from games.play.terms import Terms
from tests.support.games import begin
from tests.support.played import Calendar, beat, beat_computer, begin_daily, guest_at, miss, solve

PASSWORD = "correct horse"


@pytest.fixture
def guest(client, db):
    return guest_at(client)


def sign_in(client, password=PASSWORD):
    return client.post("/accounts/login/", {"login": "Вася", "password": password})


def sign_up(client):
    form = {"username": "Маша", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", form).status_code == 302
    return User.objects.get(username="Маша")


def standings(user):
    return dict(Standing.objects.filter(user=user).values_list("board", "value"))


def test_signing_up_brings_everything_but_a_place_on_the_boards(client, guest, petya):
    won, running = beat_computer(guest, 3), begin("bulls-duel", guest, petya)
    marks = {"letters": {"а": "present"}, "positions": {}}
    notebooks.save(load(running.id), guest, marks)
    word = begin("bulls", petya, setter=guest, setup={"secret": "кучер"})
    challenge = lobby.challenge(guest, Terms(KINDS["slovoboy"], 90))
    client.post("/preferences", {"theme": "dark"})

    masha = sign_up(client)
    assert {seat.game for seat in masha.seats.all()} == {won, running}
    assert client.get(f"/api/v1/games/{running.id}/notebook").json() == marks
    snapshot = client.get(f"/api/v1/games/{running.id}").json()
    assert (snapshot["seat"], snapshot["version"]) == (0, running.version + 1)
    assert (masha.words_set.get(), masha.challenges.get()) == (word, challenge)
    assert masha.preferences == {"theme": "dark"}
    assert client.get(f"/players/{guest.name}").status_code == 404

    beat_computer(masha, 1)
    assert standings(masha) == {"computer": 1}


def test_an_accounts_own_preferences_stand(client, guest, vasya):
    User.objects.filter(pk=vasya.pk).update(preferences={"theme": "light"})
    client.post("/preferences", {"theme": "dark", "sound": "off"})
    sign_in(client)
    vasya.refresh_from_db()
    assert vasya.preferences == {"theme": "light", "sound": "off"}


def test_a_streak_carries_over_even_through_a_running_game(client, guest, vasya, monkeypatch):
    calendar = Calendar(monkeypatch)
    for player in (vasya, guest):
        solve(begin_daily(player))
        calendar.skip(days=1)
    today = begin_daily(guest)
    guests.merge(guest, vasya)
    assert standings(vasya) == {"streaks": 2}
    solve(today)
    assert standings(vasya) == {"streaks": 3}


def test_the_accounts_attempt_at_a_day_stands(client, guest, vasya):
    looked_up, own = solve(begin_daily(guest)), begin_daily(vasya)
    actions.resign(own.id, vasya)
    sign_in(client)
    status = daily.status(vasya)
    assert (status["game"], status["state"], standings(vasya)) == (own.id, "lost", {})
    match = load(looked_up.id)
    assert match.seat_of(vasya.pk) == 0
    assert match.view(None)["secret"] is None


def test_nobody_ends_up_playing_themselves(client, guest, vasya):
    over, running = beat(guest, vasya), miss(begin("bulls-duel", guest, vasya), 2)
    sign_in(client)
    for game in (over, running):
        assert [seat.user.name for seat in load(game.id).seats] == [guest.name, "Вася"]
    assert load(running.id).game.reason == "resign"
    assert not User.objects.get(pk=guest.pk).is_active


def test_a_guest_is_merged_once(guest, vasya, petya):
    guest.preferences = {"theme": "dark"}
    guests.merge(guest, vasya)
    guests.merge(guest, petya)
    assert (vasya.preferences, petya.preferences) == ({"theme": "dark"}, {})


def test_a_wrong_password_merges_nothing(client, guest, vasya):
    sign_in(client, "wrong")
    assert client.get("/api/v1/me").json() == {"name": guest.name, "guest": True}


def test_the_admins_own_login_merges_nothing(client, guest):
    game = begin("bulls", guest)
    User.objects.create_superuser("Админ", password=PASSWORD)
    client.post("/admin/login/", {"username": "Админ", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200
    assert client.get("/api/v1/me").json()["name"] == "Админ"
    assert load(game.id).seat_of(guest.pk) == 0
    client.post("/admin/logout/")
    assert client.get("/admin/").status_code == 302
    assert client.get("/api/v1/me").json()["name"] == guest.name
