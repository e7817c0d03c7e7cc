"""A guest's name, and their games on another device."""

import pytest
from django.test import Client

from accounts.models import User
from games.core import codes
from tests.support.games import Caller, known, refused
from tests.support.played import guest_at

pytestmark = pytest.mark.django_db


def who(client):
    return client.get("/api/v1/me").json().get("name")


def link_of(client, **form):
    client.post("/settings/link", form)
    return client.get("/settings/link").context["link"].removeprefix("http://testserver")


def test_a_guest_chooses_a_name_under_the_usual_rules_and_stays_a_guest(client, vasya):
    me = Caller(guest_at(client))
    assert refused(me.put("/me/name", {"name": "вася"})) == (409, "name_taken")
    for name in ("Админ", "<b>", "Гость-1", "Guest-1533", "Ученик"):
        assert refused(me.put("/me/name", {"name": name})) == (400, "bad_request")
    chosen = me.put("/me/name", {"name": " Мария Ивановна "}).json()
    assert chosen == {"name": "Мария Ивановна", "guest": True}
    assert client.get("/players/Мария Ивановна").status_code == 200
    assert refused(Caller(vasya).put("/me/name", {"name": "Другой"})) == (403, "forbidden")


def test_a_guest_is_named_in_the_readers_language_and_found_by_that_name(client):
    guest = guest_at(client)
    english = guest.username.replace("Гость", "Guest")
    assert f">{english}</h1>" in client.get(f"/players/{english}").text


def test_a_personal_link_opens_the_games_elsewhere_until_it_is_renewed(client):
    guest, tablet = guest_at(client), Client()
    game, link = known("bulls", guest), link_of(client)
    other = guest_at(tablet)
    own_game = known("bulls", other)
    assert "will forget those games" in tablet.get(link, follow=True).text
    assert who(tablet) == other.name
    tablet.post(link)
    home = tablet.get("/").text
    assert (who(tablet), game in home, own_game in home) == (guest.name, True, False)

    new = link_of(client, renew="")
    assert (who(client), who(tablet), tablet.post(link).status_code) == (guest.name, None, 404)
    tablet.post(new)
    link_of(tablet, renew="")
    assert who(tablet) == who(client) == guest.name


def test_signing_up_keeps_the_chosen_name_and_ends_the_link(client):
    guest_at(client)
    client.post("/settings/name", {"name": "Бабушка"})
    link, tablet = link_of(client), Client()
    tablet.post(link)
    password = {"password1": "correct horse", "password2": "correct horse"}
    client.post("/accounts/signup/", {"username": "Бабушка", **password})
    assert client.get("/api/v1/me").json() == {"name": "Бабушка", "guest": False}
    assert (who(tablet), Client().post(link).status_code) == (None, 404)
    assert User.objects.named("Бабушка").count() == 1


@pytest.mark.parametrize("typed", ["ACE HK4", "ace-hk4", " асе нк4 ", "фсу рл4", "ＡＣＥＨＫ４"])
def test_a_code_is_read_however_a_child_types_it(typed):
    assert "ACEHK4" in codes.readings(typed)
