from datetime import UTC, datetime

import icalendar
import pytest
from django.utils import timezone

from accounts.models import User
from games.tournaments import tasks
from games.tournaments.models import Tournament, WeeklyArena
from tests.tournaments.conftest import Held

pytestmark = pytest.mark.django_db

PAGE = "/admin/tournaments/weeklyarena/"
FORM = {
    **{"name": "Пятница; вечер", "kind": "slovoboy", "weekday": 4, "time": "19:00"},
    **{"minutes": 45, "turn_seconds": 30, "is_active": "on"},
}


def starts():
    coming = Tournament.objects.filter(state="waiting")
    return [each.starts_at.strftime("%d %H:%M") for each in coming]


def test_an_admin_sets_one_up_and_it_comes_every_week(admin_client, client, time):
    time((datetime(2030, 3, 4, 9, tzinfo=UTC) - timezone.now()).total_seconds())
    admin_client.force_login(User.objects.get())
    assert "standard clock" in admin_client.post(f"{PAGE}add/", FORM | {"rated": "on"}).text
    admin_client.post(f"{PAGE}add/", FORM)
    tasks.schedule_weekly()
    assert (starts(), "Пятница; вечер" in client.get("/").text) == (["08 16:00"], True)

    file = client.get(f"/tournaments/{Tournament.objects.get().id}/calendar.ics").content
    [event] = icalendar.Calendar.from_ical(file).walk("vevent")
    assert (event["summary"], event["rrule"]["freq"]) == ("Пятница; вечер", ["WEEKLY"])
    assert event["location"] == "Word games"
    assert event.start == datetime(2030, 3, 8, 16, tzinfo=UTC)

    time(5 * 86_400), time(3600), tasks.schedule_weekly()
    assert starts() == ["15 16:00"]
    change = f"{PAGE}{WeeklyArena.objects.get().pk}/change/"
    admin_client.post(change, FORM | {"weekday": 6})
    assert starts() == ["10 16:00"]
    admin_client.post(change, FORM | {"is_active": ""})
    tasks.schedule_weekly()
    assert starts() == []


def test_an_author_gives_the_start_by_their_own_clock(client, vasya, time):
    time((datetime(2030, 3, 4, 9, tzinfo=UTC) - timezone.now()).total_seconds())
    client.force_login(vasya)
    when = {"starts_at": "2030-03-05T12:00", "zone": "Asia/Kamchatka"}
    client.post("/tournaments/new", FORM | when)
    assert starts() == ["05 00:00"]


def test_a_name_stays_text(client, vasya):
    held = Held(vasya, format="arena", name="<i>=1+1</i>")
    for page in ("/tournaments", held.path, f"{held.path}/projector", f"{held.path}/results"):
        assert "&lt;i&gt;=1+1" in client.get(page).text
        assert "<i>=1" not in client.get(page).text
