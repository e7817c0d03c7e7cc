"""A family's club, and its table."""

import pytest
from django.test import Client

from accounts import renaming
from accounts.models import User
from games.account_management.actions import guests
from games.classroom.actions import clubs, members
from games.clubs.models import Club
from games.core.refusals import Refusal
from tests.daily.conftest import give_up, solve
from tests.support.games import Caller, refused
from tests.support.played import MISSES, begin_daily, guest_at, member

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def family(vasya, petya):
    club = clubs.found(vasya, "Семья")
    members.join(club, petya, "Папа")
    return club


def test_the_week_has_counts_oldest_first_and_the_leader_on_top(family, vasya, petya, calendar):
    solve(vasya, 1)
    calendar.skip(days=1)
    solve(vasya, 5), solve(petya, 3)
    calendar.skip(days=6)
    give_up(petya), begin_daily(vasya)
    assert Caller(vasya).get(f"/clubs/{family.id}/daily").json() == {
        "days": [f"2030-03-0{day}" for day in range(2, 9)],
        "items": [
            {"name": "Папа", "guesses": [3, *[None] * 5, 15]},
            {"name": "Вася", "guesses": [5, *[None] * 6]},
        ],
        "next": None,
    }


def test_it_is_hidden_from_outsiders_and_from_a_classs_pupils(family, vasya, petya):
    for outsider in (None, member("Чужой")):
        assert refused(Caller(outsider).get(f"/clubs/{family.id}/daily")) == (404, "not_found")
    school = clubs.found(vasya, "3Б", is_class=True)
    members.join(school, petya, "Петя")
    assert refused(Caller(petya).get(f"/clubs/{school.id}/daily")) == (403, "forbidden")
    assert {each["club"] for each in Caller(petya).get("/daily/scores").json()["items"]} == {
        family.id
    }


def test_words_are_shown_only_to_those_who_have_finished_that_word(
    family, vasya, petya, client, calendar
):
    def sees():
        page = client.get(family.get_absolute_url()).text
        return [word in page for word in (MISSES[1], f"{MISSES[1]}, {MISSES[2]}")]

    client.force_login(vasya)
    solve(petya, 4)
    calendar.skip(days=1)
    solve(petya, 3), begin_daily(vasya)
    assert sees() == [False, False]
    give_up(vasya)
    assert sees() == [True, False]


def test_a_guest_makes_one_in_one_step_and_twice_is_as_once(client):
    guest = guest_at(client)
    for _twice in range(2):
        answer = client.post("/clubs/family", {"title": "Семья", "name": "Мама"}, follow=True)
    club = Club.objects.get()
    assert (club.owner, club.owner.name, club.is_class) == (guest, "Мама", False)
    assert f"/join/{club.code}?daily" in answer.text


def test_a_bad_name_is_refused_in_place_and_makes_nothing(client):
    answer = client.post("/clubs/family", {"title": "Наши", "name": "<b>"})
    assert (answer.status_code, Club.objects.count()) == (400, 0)
    assert 'value="Наши"' in answer.text


def test_a_guest_needs_a_name_and_a_class_an_account(client):
    guest = guest_at(client)
    assert refused(Caller(guest).post("/clubs", {"name": "Семья"})) == (403, "forbidden")
    renaming.rename(guest, "Мама")
    assert Caller(guest).post("/clubs", {"name": "Семья"}).status_code == 201
    asked = {"name": "3Б", "is_class": True}
    assert refused(Caller(guest).post("/clubs", asked)) == (403, "forbidden")


def test_the_link_names_who_invites_and_leads_to_the_word(family, client):
    link = f"{family.joining_path}?daily"
    preview = client.get(link, HTTP_ACCEPT_LANGUAGE="ru").text
    assert 'og:title" content="Вася приглашает в клуб «Семья»"' in preview
    assert User.objects.filter(is_guest=True).count() == 0
    arrived = client.post(link, {"name": "Бабушка"})
    daily = client.get("/api/v1/daily").json()
    assert (arrived.url, daily["state"]) == (f"/games/{daily['game']}", "playing")
    assert client.get("/api/v1/me").json()["name"] == "Бабушка"


def test_a_word_already_played_counts_and_a_taken_name_keeps_its_number(family, client):
    member("Мама")
    guest = guest_at(client)
    number = guest.name.partition("-")[2]
    solve(guest, 2)
    arrived = client.post(f"{family.joining_path}?daily", {"name": "Мама"})
    assert arrived.url == family.get_absolute_url()
    top = client.get(f"/api/v1/clubs/{family.id}/daily").json()["items"][0]
    assert (top["name"], top["guesses"][-1]) == ("Мама", 2)
    assert client.get("/api/v1/me").json()["name"] == f"Мама-{number}"


def test_a_class_gives_no_name_to_the_site(vasya, client):
    school = clubs.found(vasya, "3Б", is_class=True)
    arrived = client.post(f"{school.joining_path}?daily", {"name": "Аня"})
    assert arrived.url == school.get_absolute_url()
    assert not User.objects.named("Аня").exists()


@pytest.mark.parametrize("is_member_already", [False, True])
def test_a_guests_club_goes_with_them_into_their_account(vasya, is_member_already):
    guest = guest_at(Client())
    club = clubs.found_for_family(guest, "Семья", "Мама")
    if is_member_already:
        members.join(club, vasya, "Вася")
    guests.merge(guest, vasya)
    assert Club.objects.get().owner == vasya
    assert list(club.members.values_list("user", "is_leader")) == [(vasya.pk, True)]


def test_an_owner_is_neither_forgotten_nor_made_a_pupil(vasya, calendar):
    guest = guest_at(Client())
    club = clubs.found_for_family(guest, "Семья", "Мама")
    clubs.close(guest, club.id)
    with pytest.raises(Refusal, match="two owners"):
        members.join(clubs.found(vasya, "3Б", is_class=True), guest, "Мама")
    calendar.skip(days=4000)
    assert guests.forget_idle() == 0


def test_the_field_for_a_code_takes_the_whole_link(family, client):
    pasted = f"https://example.org{family.joining_path}?daily"
    assert client.post("/join", {"code": pasted}).url == family.joining_path


def test_a_member_in_another_browser_is_shown_the_way_back(family, client):
    answer = client.post(f"{family.joining_path}?daily", {"name": "Папа"})
    assert (answer.status_code, "Your games on another device" in answer.text) == (409, True)
