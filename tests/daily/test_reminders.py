import pytest
from allauth.account.models import EmailAddress

from games.daily import tasks
from tests.daily.conftest import solve
from tests.support.games import Caller, refused
from tests.support.played import begin_daily


@pytest.fixture
def reminded(vasya, calendar):
    """After that much more time: how many reminders have come, and how many are unread."""
    solve(vasya, 2)
    assert Caller(vasya).put("/me/daily-reminder", {"hour": 19}).json() == {"hour": 19}

    def after(**time):
        calendar.skip(**time)
        tasks.remind(), tasks.remind()
        told = vasya.notifications.filter(kind="daily_word", url="/daily")
        return told.count(), told.filter(read=False).count()

    return after


def test_it_comes_once_at_its_hour_and_only_if_the_word_is_unsolved(vasya, reminded):
    assert reminded(hours=7, minutes=1) == (0, 0)
    assert reminded(hours=23, minutes=58) == (0, 0)
    begin_daily(vasya)
    assert reminded(minutes=2) == (1, 1)
    assert reminded(days=1) == (2, 1)
    solve(vasya, 3)
    assert reminded() == (2, 0)


def test_one_that_the_site_slept_through_is_dropped(reminded):
    assert reminded(hours=20) == (0, 0)
    assert reminded(hours=11, minutes=1) == (1, 1)


def test_it_stops_for_one_who_stays_away_and_when_turned_off(vasya, reminded):
    reminded(hours=7, minutes=1)
    assert [reminded(days=1)[0] for _day in range(16)][-3:] == [14, 14, 14]
    solve(vasya, 1)
    assert reminded(days=1) == (15, 1)
    Caller(vasya).put("/me/daily-reminder", {"hour": None})
    assert reminded(days=1)[0] == 15


def test_the_page_takes_the_devices_time_zone(vasya, client, reminded):
    reminded(hours=15)
    client.force_login(vasya)
    asked = {"hour": 19, "time_zone": "Asia/Vladivostok", "next": "https://example.org/"}
    assert client.post("/daily/reminder", asked).url == "/"
    assert reminded(hours=8, minutes=58) == (0, 0)
    assert reminded(minutes=3) == (1, 1)


def test_an_hour_of_the_night_is_refused(vasya):
    assert refused(Caller(vasya).put("/me/daily-reminder", {"hour": 3})) == (400, "bad_request")


def test_it_is_mailed_where_it_cant_be_pushed_and_the_page_says_when_neither_works(vasya, client):
    def warns():
        page = client.post("/daily/reminder", {"hour": 9, "next": "/daily"}, follow=True).text
        return "only on the site itself" in page

    client.force_login(vasya)
    assert warns()
    EmailAddress.objects.create(user=vasya, email="v@example.org", primary=True, verified=True)
    assert not warns()
    assert Caller(vasya).get("/me/export").json()["notification_settings"]["mail"] == ["daily_word"]
