from datetime import date, timedelta
from unittest.mock import patch

import pytest

from accounts import visitors
from accounts.models import User
from games.account_management.actions import guests
from games.core import days
from games.play.models import Game
from games.puzzles.models import Attempt
from tests.support.games import begin
from tests.support.puzzles import stocked
from wordgames.ownership import activity
from wordgames.ownership.activity import Day

pytestmark = pytest.mark.django_db
TODAY, YESTERDAY = date(2026, 3, 10), date(2026, 3, 9)
MIDNIGHT = days.end_of(YESTERDAY)
JUST_BEFORE = MIDNIGHT - timedelta(seconds=1)


@pytest.fixture(autouse=True)
def _today():
    with patch.object(days, "today", lambda: TODAY):
        yield


def joined(user, at):
    User.objects.filter(pk=user.pk).update(date_joined=at)
    return user


def played(at, *players):
    game = begin("slovoboy" if len(players) == 2 else "bulls", *players)
    Game.objects.filter(pk=game.id).update(started_at=at)


def test_people_count_once_a_day_and_return_on_a_later_one(vasya, petya):
    joined(vasya, JUST_BEFORE)
    joined(petya, MIDNIGHT)
    solver = joined(visitors.create_guest(""), MIDNIGHT - timedelta(days=100))
    played(JUST_BEFORE, vasya)
    played(MIDNIGHT, vasya, petya)
    played(MIDNIGHT, petya)
    played(MIDNIGHT, joined(User.objects.create_user("Бот", is_bot=True), MIDNIGHT))
    ratings = {"before": 1500, "after": 1510, "deviation": 300, "volatility": 0.06}
    Attempt.objects.create(
        user=solver, puzzle=stocked("deduce"), solved=True, at=MIDNIGHT, **ratings
    )

    found = activity.latest_days()

    assert found[0] == Day(TODAY, players=3, returning=2, sign_ups=2, games=3)
    assert found[1] == Day(YESTERDAY, players=1, returning=0, sign_ups=1, games=1)
    assert [day[1:] for day in found[2:]] == [(0, 0, 0, 0)] * 28


def test_a_guest_who_signs_up_the_next_day_has_returned(vasya):
    guest = joined(visitors.create_guest(""), JUST_BEFORE)
    played(JUST_BEFORE, guest)
    guests.merge(guest, joined(vasya, MIDNIGHT))
    played(MIDNIGHT, vasya)
    assert [(day.players, day.returning) for day in activity.latest_days()[:2]] == [(1, 1), (1, 0)]


def test_the_admin_links_to_the_page_which_works_on_an_empty_site(owner):
    assert "/admin/ownership/activity/" in owner.get("/admin/").text
    page = owner.get("/admin/ownership/activity/")
    assert page.context["totals"] == {"accounts": 1, "guests": 0, "games": 0}
    assert page.text.count('<th scope="row">') == activity.DAYS
