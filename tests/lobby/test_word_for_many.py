import pytest
from django.test import Client

from games.play import actions
from tests.support.games import Caller, refused
from tests.support.played import member

pytestmark = pytest.mark.django_db


def test_any_number_play_once_each_and_only_the_setter_sees_the_table(vasya, petya, client):
    terms = {"kind": "bulls", "secret": "дружба", "many": True, "public": True}
    path = "/challenges/" + Caller(vasya).post("/challenges", terms).json()["id"]
    first, again = (Caller(petya).post(f"{path}/accept") for _ in range(2))
    assert (first.status_code, again.status_code, again.json()["id"]) == (
        201,
        200,
        first.json()["id"],
    )
    for ply, word in enumerate(["облика", "дружба"]):
        actions.move(first.json()["id"], petya, ply, {"word": word})
    actions.resign(Caller(masha := member("Маша")).post(f"{path}/accept").json()["id"], masha)
    pupil = Client()
    assert pupil.post(f"{path}/accept", {"name": "<b>"}).status_code == 400
    game = pupil.post(f"{path}/accept", {"name": "Саша К."})["Location"]
    assert pupil.get(path)["Location"] == game

    rows = Caller(vasya).get(f"{path}/results").json()["items"]
    assert [(row["name"], row["state"], row["guesses"]) for row in rows] == [
        ("Петя", "solved", 2),
        ("Саша К.", "playing", 0),
        ("Маша", "lost", 0),
    ]
    assert Caller().get(path).json()["state"] == "open"
    assert refused(Caller(petya).get(f"{path}/results")) == (403, "forbidden")
    assert Caller().get("/players/Петя/games").json()["items"] == []
    client.force_login(vasya)
    Caller(vasya).delete(path)
    assert "Саша К." in client.get(path).text
    assert client.get(f"{path}/results.xlsx").content.startswith(b"PK")


@pytest.mark.parametrize("terms", [{"kind": "slovoboy"}, {"secret": "кучер", "to": "Петя"}])
def test_only_a_word_that_names_nobody_is_for_many(vasya, petya, terms):
    answer = Caller(vasya).post("/challenges", {"kind": "bulls", "many": True, **terms})
    assert refused(answer) == (400, "bad_request")
