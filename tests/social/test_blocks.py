"""A block leaves no button that would fail, and tells only the blocker why."""

import pytest
from django.test import Client

from accounts.models import User
from games.account_management.actions import players
from games.play import actions
from games.social import actions as social
from tests.lobby.test_challenges import accept, offer
from tests.support.games import Caller, known

pytestmark = pytest.mark.django_db


def page(user, url):
    client = Client()
    client.force_login(user)
    return client.get(url)


def finished(one, other):
    return f"/games/{actions.resign(known('slovoboy', one, other), one).game.id}"


@pytest.mark.parametrize(
    "parting", [social.block, lambda a, b: social.block(b, a), lambda a, b: players.delete(a)]
)
def test_an_offer_of_a_rematch_ends_when_it_could_not_be_accepted(vasya, petya, parting):
    game, anothers = finished(vasya, petya), finished(User.objects.create_user("Маша"), petya)
    Caller(vasya).post(f"{game}/rematch")
    Caller(petya).post(f"{anothers}/rematch")
    assert Caller(petya).get(game).json()["rematch"]["offers"] == [0]
    parting(vasya, petya)
    assert Caller(petya).get(game).json()["rematch"]["offers"] == []
    assert Caller(petya).get(anothers).json()["rematch"]["offers"] == [1]


def test_the_blocker_is_reminded_of_their_own_block(vasya, petya):
    game, invitation = finished(vasya, petya), offer(petya)
    social.block(vasya, petya)
    for answer in (
        Caller(vasya).post("/challenges", {"kind": "slovoboy", "to": "Петя"}),
        Caller(vasya).post(f"{game}/rematch"),
        accept(vasya, invitation),
        page(vasya, f"/challenges/{invitation}"),
    ):
        assert "You have blocked this player" in answer.text
        assert "Accept and play" not in answer.text


def test_the_blocked_see_what_anybody_sees_of_one_who_takes_no_challenges(vasya, petya):
    game, invitation = finished(vasya, petya), offer(vasya)

    def buttons(reader, other):
        profile = page(reader, f"/players/{other.name}").text
        return "Challenge to a game" in profile, "data-unwelcome" not in page(reader, game).text

    assert buttons(petya, vasya) == (True, True)
    social.block(vasya, petya)
    assert buttons(petya, vasya) == buttons(vasya, petya) == (False, False)
    assert page(petya, f"/challenges/{invitation}").status_code == 404
    social.unblock(vasya, petya)
    Caller(vasya).put("/me/preferences", {"challenges": "nobody"})
    assert buttons(petya, vasya) == (False, False)
