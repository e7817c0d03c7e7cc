"""An invitation's page: its pace, its preview, and the way back to its game."""

import re
from html import unescape

import pytest
from django.test import Client

from accounts.models import User
from games.lobby.forms import DAY
from games.lobby.models import Challenge
from games.play.models import Game
from tests.lobby.test_challenges import accept, listed, offer
from tests.support.games import SECRET, Caller, later, refused

pytestmark = pytest.mark.django_db


def invite(client, **form):
    return client.post("/challenges", {"kind": "slovoboy", **form})["Location"]


def preview(link):
    page = Client().get(link).text
    return [
        unescape(re.search(f'og:{part}" content="(.*?)"', page)[1])
        for part in ("title", "description")
    ]


def test_the_inviter_changes_the_pace_and_keeps_the_link(client):
    link, friend = invite(client), Client()
    assert "At leisure" in client.get(link).text
    assert "live" in preview(link)[1]
    assert client.post(f"{link}/clock", {"turn_seconds": DAY})["Location"] == link
    assert "1 day a turn" in preview(link)[1]
    assert "live" not in preview(link)[1]
    with later(days=6):
        assert "At leisure" in friend.get(link).text
        friend.post(f"{link}/accept")
    game = Game.objects.get()
    assert client.post(f"{link}/clock", {"turn_seconds": 90}, follow=True).context["game"] == game
    assert game.turn_seconds == Challenge.objects.get().turn_seconds == DAY


def test_only_the_author_of_a_casual_link_changes_its_clock(vasya, petya):
    def change(user, challenge, seconds=DAY):
        return Caller(user).put(f"/challenges/{challenge}/clock", {"turn_seconds": seconds})

    challenge = offer(vasya)
    assert refused(change(petya, challenge)) == (403, "forbidden")
    assert refused(change(vasya, challenge, -1)) == (400, "bad_request")
    word = {"kind": "bulls", "secret": SECRET}
    for fixed in ({"rated": True}, {"public": True}, {"to": "Петя"}, word):
        assert refused(change(vasya, offer(vasya, **fixed))) == (400, "bad_request")
    assert change(vasya, challenge).json()["turn_seconds"] == DAY
    assert accept(petya, challenge).json()["slow"]
    assert refused(change(vasya, challenge, 90)) == (409, "challenge_closed")


def test_the_inviter_is_asked_for_a_name_above_the_link(client):
    link = invite(client)
    page = client.get(link).text
    assert page.index('id="name"') < page.index('id="link"')
    assert preview(link)[0] == "You are invited to play Slovoboy"
    refusal = client.post(f"{link}/name", {"name": "<b>"})
    assert (refusal.status_code, 'value="&lt;b&gt;"' in refusal.text) == (400, True)
    client.post(f"{link}/name", {"name": "Мама"})
    assert preview(link)[0] == "Мама invites you to play Slovoboy"
    assert 'id="name"' not in client.get(link).text

    another = Client()
    link = invite(another)
    another.post(f"{link}/name", {"name": "Мама"})
    assert re.match(r"Мама-\d+ invites", preview(link)[0])


@pytest.mark.parametrize(
    ("form", "picture"),
    [
        ({}, "slovoboy"),
        ({"kind": "bulls-duel"}, "bulls"),
        ({"kind": "bulls", "secret": SECRET}, "word"),
    ],
)
def test_an_invitation_teaches_its_game_and_names_no_numbered_guest(client, form, picture):
    link = invite(client, **form)
    page = Client().get(link)
    assert page.context["page_picture"] == picture
    assert "Guest-" not in page.text
    assert re.search(r'class="steps.*?</ol>', page.text, re.DOTALL)[0].count("<li>") == 3
    client.post(f"{link}/cancel")
    assert preview(link)[1] == "This invitation was cancelled."


def test_a_name_outweighs_the_box_that_the_lobby_ticked(client, vasya):
    invite(client, to="Вася", public="on")
    assert (Challenge.objects.get().to, listed()) == (vasya, [])


@pytest.mark.parametrize(
    ("form", "field"),
    [
        ({"rated": "on", "turn_seconds": DAY}, "rated"),
        ({"rated": "on", "seat": 0}, "rated"),
        ({"kind": "bulls", "secret": SECRET, "many": "on", "to": "Петя"}, "many"),
        ({"to": "Никто"}, "to"),
    ],
)
def test_an_error_stands_by_the_field_that_caused_it(client, vasya, petya, form, field):
    client.force_login(vasya)
    page = client.post("/challenges", {"kind": "slovoboy", **form})
    assert list(page.context["form"].errors) == [field]


def test_another_browser_is_told_the_way_to_the_game_and_gets_no_seat(client):
    link, messenger, usual = invite(client), Client(), Client()
    game = messenger.post(f"{link}/accept")["Location"]
    assert 'href="/settings/link"' in messenger.get(game).text
    assert "Is this your game?" in usual.post(f"{link}/accept", follow=True).text
    assert usual.get(game).context["snapshot"]["seat"] is None

    usual.post(messenger.post("/settings/link", follow=True).context["link"])
    assert usual.get(link, follow=True).context["snapshot"]["seat"] is not None


def test_only_a_member_is_told_to_sign_in_for_a_challenge_by_name(client, vasya):
    guest = User.objects.create(username="Бабушка", is_guest=True)
    page = Client().get(invite(client, to=guest.name)).text
    assert "Sign in to accept" not in page
    assert "personal link" in page
    assert "Sign in to accept" in Client().get(invite(client, to="Вася")).text


def test_accepting_in_a_messenger_offers_the_personal_link_at_once(client, vasya):
    link, messenger, usual = invite(client), Client(), Client()
    assert 'name="move"' in messenger.get(link).text
    page = messenger.post(f"{link}/accept", {"move": ""}, follow=True)
    game = Game.objects.get()
    assert (game.deadline, f'href="/games/{game.id}"' in page.text) == (None, True)
    usual.post(page.context["link"])
    assert game.id in usual.get("/").text

    usual.force_login(vasya)
    assert 'name="move"' not in usual.get(invite(client)).text
