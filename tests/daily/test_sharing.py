"""A shared result, and today's row of scores."""

import pytest
from django.test import Client

from accounts.models import User
from games.account_management.actions import guests
from games.daily import sharing
from games.daily.models import Comparison
from games.social import actions as social
from tests.daily.conftest import give_up, solve
from tests.support.games import Caller, known, refused
from tests.support.played import guest_at, member

pytestmark = pytest.mark.usefixtures("calendar")


def row(user):
    items = Caller(user).get("/daily/scores").json()["items"]
    return [(each["name"], each["guesses"]) for each in items]


def follow(user, game):
    return Caller(user).post(f"/daily/results/{game.id}/follow").json()


def test_its_preview_says_who_and_how_and_starts_nothing(vasya, client):
    game = solve(vasya, 3)
    page = client.get(f"/daily/{game.id}", HTTP_ACCEPT_LANGUAGE="ru").text
    assert 'og:title" content="Вася: слово дня за 3 попытки. А вы?"' in page
    assert (User.objects.count(), Comparison.objects.count()) == (1, 0)
    assert "столы" not in page


def test_two_see_each_other_for_that_day_alone_and_followers_do_not(vasya, petya, calendar):
    game, third = solve(vasya, 3), member("Оля")
    assert follow(petya, game)["id"] == follow(petya, game)["id"]
    assert row(vasya) == [("Вася", 3), ("Петя", None)]
    give_up(third), follow(third, game), solve(petya, 2)
    assert row(vasya) == [("Петя", 2), ("Вася", 3), ("Оля", 15)]
    assert row(petya) == [("Петя", 2), ("Вася", 3)]
    calendar.skip(days=1)
    solve(vasya, 1), follow(petya, game)
    assert row(vasya) == row(petya) == []
    sharing.purge()
    assert not Comparison.objects.exists()


def test_an_old_link_offers_its_own_word_once_that_is_no_secret(vasya, client, calendar):
    game = solve(vasya, 3)
    calendar.skip(hours=12, minutes=30)
    assert 'name="day"' not in client.get(f"/daily/{game.id}").text
    calendar.skip(hours=1)
    assert 'name="day" value="2030-03-01"' in client.get(f"/daily/{game.id}").text


def test_friends_are_in_the_row_and_a_block_takes_anybody_out(vasya, petya):
    third = member("Оля")
    social.befriend(vasya, petya), social.befriend(petya, vasya)
    follow(third, solve(vasya, 3))
    assert sorted(row(vasya)) == [("Вася", 3), ("Оля", None), ("Петя", None)]
    social.block(third, vasya)
    assert (row(vasya), row(third)) == ([("Вася", 3), ("Петя", None)], [])


def test_a_guest_who_signs_in_stays_compared(vasya, petya):
    guest, game = guest_at(Client()), solve(vasya, 3)
    follow(guest, game), solve(guest, 4)
    guests.merge(guest, petya)
    assert row(vasya) == [("Вася", 3), ("Петя", 4)]


def test_only_a_days_word_is_a_result(vasya, petya):
    answer = Caller(petya).post(f"/daily/results/{known('bulls', vasya)}/follow")
    assert refused(answer) == (404, "not_found")
