import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import tokens
from accounts.adapter import clean_name
from accounts.models import Token
from games.guestbook.models import Entry
from games.leaderboards.models import Standing
from games.play.bulls import notebooks
from games.play.finishing import recompute_ratings
from games.play.models import Notebook
from games.play.storage.match import load
from tests.support.games import begin
from tests.support.played import beat, beat_computer, guest_at, miss


@pytest.fixture
def signed_in(client, vasya):
    client.force_login(vasya)
    return client


def test_each_visitor_gets_the_parts_that_apply(client, vasya, django_assert_num_queries):
    def parts():
        text = client.get("/settings").text
        return [title in text for title in ("Look and sound", "Your data", "API tokens")]

    assert parts() == [True, False, False]
    guest_at(client)
    assert parts() == [True, True, False]
    assert client.post("/settings/tokens").status_code == 401
    assert client.post("/settings/bot", {"is_bot": "on"}).status_code == 401
    client.force_login(vasya)
    with django_assert_num_queries(3):
        assert parts() == [True, True, True]


def test_a_token_is_shown_once_and_revoked_only_by_its_owner(signed_in, vasya, petya):
    made = signed_in.post("/settings/tokens", {"label": "Мой бот"})
    token = re.search(r"wg_[\w-]+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert tokens.owner(token) == vasya
    page = signed_in.get("/settings").text
    assert ("Мой бот" in page, token in page) == (True, False)

    other = tokens.issue(petya)
    for token_id in [*Token.objects.values_list("pk", flat=True), 10**30]:
        assert signed_in.post(f"/settings/tokens/{token_id}/revoke").status_code == 302
    assert (tokens.owner(token), tokens.owner(other)) == (None, petya)


def test_tokens_are_limited(signed_in):
    statuses = [signed_in.post("/settings/tokens").status_code for _ in range(21)]
    assert statuses == [200] * 20 + [429]


def test_a_bot_is_on_no_board_while_it_is_marked(signed_in, vasya):
    beat_computer(vasya, 1)
    signed_in.post("/settings/bot", {"is_bot": "on"})
    assert not Standing.objects.exists()
    beat_computer(vasya, 2)
    assert not Standing.objects.exists()
    assert "marked as a bot" in signed_in.get("/leaderboards/computer").text
    signed_in.post("/settings/bot")
    assert Standing.objects.get().user == vasya


def test_deletion_takes_the_password(signed_in):
    assert "Nothing was deleted" in signed_in.post("/settings/delete", {"password": "x"}).text
    assert signed_in.get("/api/v1/me").status_code == 200


def test_deletion_empties_the_account_and_leaves_opponents_whole(signed_in, vasya, petya):
    beat_computer(vasya, 1)
    beat(vasya, petya, rated=True)
    running = miss(begin("bulls-duel", vasya, petya, rated=True), 2)
    notebooks.save(load(running.id), vasya, {})
    tokens.issue(vasya)
    EmailAddress.objects.create(user=vasya, email="vasya@example.org", primary=True)
    Entry.objects.create(author=vasya, text="Привет")
    other_device = Client()
    other_device.force_login(vasya)

    signed_in.post("/settings/delete", {"password": "correct horse"})
    for device in (signed_in, other_device):
        assert device.get("/api/v1/me").status_code == 401
    for model in (Token, EmailAddress, Entry, Notebook, Standing):
        assert not model.objects.exists()
    assert clean_name("Вася") == "Вася"
    for name in ("Вася", f"~{vasya.pk}"):
        assert signed_in.get(f"/players/{name}").status_code == 404

    games = signed_in.get("/api/v1/players/Петя/games").json()["items"]
    assert [(game["players"][0]["name"], game["result"]) for game in games] == [
        ("Аноним", "win"),
        ("Аноним", "loss"),
    ]
    assert "Вася" not in signed_in.get("/players/Петя").text
    rating = petya.ratings.get().rating
    recompute_ratings()
    assert petya.ratings.get().rating == rating


def test_a_guest_deletes_without_a_password(client, db):
    guest = guest_at(client)
    assert client.get("/settings/delete").status_code == 200
    client.post("/settings/delete")
    guest.refresh_from_db()
    assert guest.is_deleted
