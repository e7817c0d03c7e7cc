from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import renaming
from accounts.models import User
from accounts.visitors import create_guest
from games.account_management.actions import guests, players
from games.lobby import pairing
from games.play import actions
from games.play.models import Game
from games.realtime.presence import SITE
from games.social import actions as social
from tests.account_management.test_races import at_once
from tests.support.games import Caller, known, later, refused, seen_at
from tests.support.played import begin_daily, solve

pytestmark = pytest.mark.django_db


def ties(user):
    answer = Caller(user).get("/friends").json()
    return [each["name"] for each in answer["items"]], answer["incoming"], answer["outgoing"]


def ask(user, name):
    return Caller(user).put(f"/friends/{name}", "")


def challenge(user, **terms):
    return Caller(user).post("/challenges", {"kind": "slovoboy", **terms})


def test_a_request_outlives_its_notice_and_is_accepted_and_ended(vasya, petya, client):
    assert ask(vasya, "петя").status_code == ask(vasya, "Петя").status_code == 204
    assert petya.notifications.get().kind == "friend_request"
    Caller(petya).post("/notifications/read")
    assert (ties(vasya), ties(petya)) == (([], [], ["Петя"]), ([], ["Вася"], []))
    client.force_login(petya)
    assert 'value="befriend">Accept' in client.get("/friends").text
    client.post("/friends", {"act": "befriend", "name": "Вася"})
    seen_at(SITE, petya)
    assert Caller(vasya).get("/friends").json()["items"] == [{"name": "Петя", "online": True}]
    Caller(vasya).delete("/friends/Петя")
    assert ties(vasya) == ties(petya) == ([], [], [])


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_each_other_at_once_are_friends(vasya, petya):
    at_once(lambda: social.befriend(vasya, petya), lambda: social.befriend(petya, vasya))
    assert (ties(vasya), ties(petya)) == ((["Петя"], [], []), (["Вася"], [], []))


def test_a_declined_request_can_be_repeated_only_a_few_times(vasya, petya):
    for _ in range(3):
        assert ask(vasya, "Петя").status_code == 204
        Caller(petya).delete("/friends/Вася")
    assert refused(ask(vasya, "Петя")) == (429, "rate_limited")
    with later(days=8):
        assert ask(vasya, "Петя").status_code == 204


def test_friendship_takes_a_chosen_name(vasya):
    guest = create_guest("")
    assert refused(ask(guest, "Вася")) == refused(ask(vasya, guest.name)) == (403, "forbidden")
    assert (refused(ask(vasya, "Вася"))[0], refused(ask(vasya, "Никто"))[0]) == (400, 404)
    renaming.rename(guest, "Мария Ивановна")
    assert ask(vasya, "мария ивановна").status_code == 204


def test_friends_compare_the_days_word_once_both_have_finished(vasya, petya):
    ask(vasya, "Петя"), ask(petya, "Вася")
    solve(begin_daily(petya), 3)
    mine = begin_daily(vasya)
    assert Caller(vasya).get("/friends").json()["daily"] == {}
    solve(mine)
    assert Caller(vasya).get("/friends").json()["daily"] == {
        "Петя": {"result": "win", "guesses": 3}
    }


@pytest.mark.parametrize(
    ("takes", "statuses"),
    [("everyone", [201, 201]), ("friends", [201, 403]), ("nobody", [403, 403])],
)
def test_a_player_chooses_who_may_challenge_them(vasya, petya, takes, statuses):
    ask(vasya, "Петя"), ask(petya, "Вася")
    Caller(vasya).put("/me/preferences", {"challenges": takes})
    askers = petya, User.objects.create_user("Маша")
    assert [challenge(each, to="Вася").status_code for each in askers] == statuses


def test_nothing_from_a_blocked_player_reaches_the_blocker(vasya, petya):
    ask(vasya, "Петя"), ask(petya, "Вася")
    over = actions.resign(known("slovoboy", vasya, petya), vasya).game.id
    sent, invitation = challenge(petya, to="Вася"), challenge(vasya, public=True)
    assert Caller(vasya).put("/blocks/Петя", "").status_code == 204
    assert Caller(petya).get(f"/challenges/{sent.json()['id']}").json()["state"] == "cancelled"

    assert ask(petya, "Вася").status_code == 204
    assert (ties(vasya), ties(petya)) == (([], [], []), ([], [], ["Вася"]))
    assert refused(challenge(petya, to="Вася")) == refused(challenge(vasya, to="Петя"))
    accepting = Caller(petya).post(f"/challenges/{invitation.json()['id']}/accept")
    assert refused(accepting) == (404, "not_found")
    assert Caller(petya).get("/challenges").json()["items"] == []
    assert refused(Caller(petya).post(f"/games/{over}/rematch")) == (403, "forbidden")
    for user in (vasya, petya):
        pairing.seek(user, "slovoboy", timezone.now() - timedelta(minutes=1), resume=False)
    pairing.pair_waiting()
    assert Game.objects.count() == 1
    assert Caller(vasya).get("/notifications").json()["unread"] == 0

    when_blocked = challenge(petya, to="Вася")
    Caller(vasya).delete("/blocks/Петя")
    assert ties(vasya) == ([], [], [])
    Caller(vasya).put("/me/preferences", {"challenges": "nobody"})
    assert (when_blocked.status_code, when_blocked.json()) == (
        403,
        challenge(petya, to="Вася").json(),
    )


def test_a_guests_ties_are_merged_exported_and_erased(vasya, petya):
    guest, masha = create_guest(""), User.objects.create_user("Маша")
    renaming.rename(guest, "Бабушка")
    for other in (vasya, petya, masha):
        ask(guest, other.name), ask(other, "Бабушка")
    social.block(vasya, masha)
    guests.merge(guest, vasya)
    assert (ties(vasya), ties(masha)) == ((["Петя"], [], []), ([], [], []))
    exported = Caller(vasya).get("/me/export").json()
    assert (exported["friends"], exported["blocked"]) == (["Петя"], ["Маша"])
    players.delete(vasya)
    assert ties(petya) == ([], [], [])
    assert not (vasya.blocks.exists() or vasya.notifications.exists())


def test_whoever_asked_hears_of_the_answer_and_friends_have_their_own_heading(vasya, petya, client):
    ask(vasya, "Петя"), ask(petya, "Вася"), ask(petya, "Вася")
    [news] = Caller(vasya).get("/notifications").json()["items"]
    assert news["kind"] == "friend_accepted"
    ask(User.objects.create_user("Маша"), "Вася")
    client.force_login(vasya)
    page = client.get("/friends").text
    assert page.index("Маша") < page.index("Your friends") < page.index("Петя")
    Caller(petya).put("/blocks/Вася", "")
    assert not vasya.notifications.filter(kind="friend_accepted", read=False).exists()
