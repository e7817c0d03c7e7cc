import pytest

from accounts.models import User
from games.play import actions
from games.play.storage.match import load
from tests.support.games import Caller, known, refused

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(vasya, petya):
    return known("slovoboy", vasya, petya)


def say(user, game, phrase="hello"):
    return Caller(user).post(f"/games/{game}/messages", {"phrase": phrase})


def heard(user, game, **headers):
    items = Caller(user, **headers).get(f"/games/{game}/messages").json()["items"]
    return [(each["seat"], each["text"]) for each in items]


def test_a_phrase_is_read_in_the_readers_language_by_the_players_alone(game, vasya, petya):
    for phrase in Caller().get("/phrases").json()["items"][:2]:
        assert say(vasya, game, phrase["id"]).status_code == 201
    assert heard(petya, game, **{"Accept-Language": "ru"}) == [(0, "Привет!"), (0, "Удачи!")]
    assert load(game).game.version == 1
    spectator = User.objects.create_user("Маша")
    assert refused(Caller(spectator).get(f"/games/{game}/messages")) == (403, "forbidden")
    assert refused(say(spectator, game)) == (403, "forbidden")
    assert refused(say(vasya, game, "<b>my own words</b>")) == (400, "bad_request")


@pytest.mark.parametrize("how", ["switch", "block"])
def test_history_hides_whatever_was_hidden_live(game, vasya, petya, how):
    me = Caller(vasya)
    me.put(*("/blocks/Петя", "") if how == "block" else ("/me/preferences", {"phrases": "off"}))
    assert say(petya, game, "oops").status_code == 201
    actions.resign(game, vasya)
    me.delete("/blocks/Петя")
    me.put("/me/preferences", {"phrases": "on"})
    say(petya, game, "bye")
    assert heard(vasya, game) == [(1, "See you!")]
    assert heard(petya, game) == [(1, "Oops!"), (1, "See you!")]


def test_phrases_are_limited(game, vasya, monkeypatch):
    monkeypatch.setattr("games.core.limits.time.time", lambda: 0)
    assert [say(vasya, game).status_code for _ in range(11)] == [201] * 10 + [429]
