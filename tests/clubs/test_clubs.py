import io

import openpyxl
import pytest
from django.test import Client

from accounts.models import User
from accounts.visitors import create_guest
from games.clubs import actions
from games.clubs.consumer import ClubSocket
from games.clubs.models import Club, Member
from games.membership.actions import players
from games.notifications import actions as notifications
from games.play.storage.match import load
from tests.support.games import Caller, known, refused
from tests.support.played import guest_at, member
from tests.tournaments.conftest import Held

pytestmark = pytest.mark.django_db

KEYS = str.maketrans("ACEHKMPTX", "фсурльзеч")


@pytest.fixture
def club(vasya):
    return actions.found(vasya, "5 «Б»", is_class=True)


def come(club, name, client=None, **form):
    """A child at a browser. Returns it, and who they are."""
    client = client or Client()
    assert client.post(f"/join/{club.code}", {"name": name, **form}).status_code == 302
    return client, User.objects.get(pk=client.session["guest"])


def join(user, code, name="Саша"):
    return Caller(user).post("/clubs/join", {"code": code, "name": name})


def names(club, reader):
    return [each["name"] for each in Caller(reader).get(f"/clubs/{club.id}").json()["members"]]


def cards(club, leader):
    items = Caller(leader).get(f"/clubs/{club.id}/cards").json()["items"]
    return {each["name"]: each["code"] for each in items}


def test_a_code_works_in_lower_case_with_spaces_and_on_the_russian_layout(club, vasya):
    typings = [club.code.lower(), " ".join(club.code), club.code.translate(KEYS)]
    for number, typed in enumerate(typings):
        assert join(create_guest(""), typed, f"Саша {number}").status_code == 200
        assert Client().get("/join", {"code": typed})["Location"] == f"/join/{club.code}"
    assert len(names(club, vasya)) == 4


def test_a_class_may_mistype_but_codes_cannot_be_found_by_trying(club, monkeypatch):
    monkeypatch.setattr("games.core.limits.time.time", lambda: 0)
    for child in range(30):
        assert {Client().get("/join/XXXXX").status_code for _slip in range(5)} == {404}
        come(club, f"Саша {child}")
    statuses = [Client().get("/join/XXXXX").status_code for _try in range(51)]
    assert statuses[-2:] == [404, 429]
    assert Client().get(f"/join/{club.code}").status_code == 429


def test_the_second_sasha_is_asked_to_add_something(club):
    come(club, "Саша")
    assert refused(join(create_guest(""), club.code, "саша")) == (409, "name_taken")
    guests = User.objects.count()
    assert "Add something" in Client().post(f"/join/{club.code}", {"name": "Саша"}).text
    assert User.objects.count() == guests
    come(club, "Саша К.")


def test_a_leader_changes_or_closes_the_code(club, vasya, petya):
    new = Caller(vasya).post(f"/clubs/{club.id}/code", {}).json()["code"]
    assert refused(join(petya, club.code)) == (404, "not_found")
    assert join(petya, new).json()["code"] is None
    assert refused(Caller(petya).post(f"/clubs/{club.id}/code", {})) == (403, "forbidden")
    Caller(vasya).post(f"/clubs/{club.id}/code", {"open": False})
    assert refused(join(create_guest(""), new, "Маша")) == (404, "not_found")


def test_a_card_opens_only_a_guest_whom_joining_made(club, vasya, petya):
    _client, sasha = come(club, "Саша")
    earlier = Client()
    guest_at(earlier)
    come(club, "Маша", earlier)
    join(petya, club.code, "Петя")
    [(name, code)] = cards(club, vasya).items()
    home = Client()
    home.post(home.get("/join", {"code": code.lower()})["Location"])
    assert (name, home.session["guest"]) == ("Саша", sasha.pk)
    assert refused(Caller(vasya).post(f"/clubs/{club.id}/members/Маша/card")) == (403, "forbidden")
    Caller(vasya).post(f"/clubs/{club.id}/members/Саша/card")
    assert (home.get("/api/v1/me").status_code, home.post(f"/key/{code}").status_code) == (401, 404)


def test_each_leader_manages_only_their_own_clubs_side(club, vasya, petya):
    other = actions.found(petya, "Кружок", is_class=True)
    client, sasha = come(club, "Саша")
    assert come(other, "Александр", client, same="on")[1] == sasha
    code = cards(club, vasya)["Саша"]
    assert cards(other, petya) == {}
    assert refused(Caller(petya).delete(f"/clubs/{club.id}/members/Саша")) == (404, "not_found")
    Caller(vasya).put(f"/clubs/{club.id}/members/Саша", {"name": "Шура"})
    assert (names(club, sasha), names(other, sasha)) == (["Вася", "Шура"], ["Петя", "Александр"])
    Caller(vasya).delete(f"/clubs/{club.id}/members/Шура")
    assert [client.get(f"/clubs/{each.id}").status_code for each in (club, other)] == [404, 200]
    assert Client().post(f"/key/{code}").status_code == 404


@pytest.mark.parametrize("has_heir", [True, False])
def test_when_the_owner_goes_a_leader_takes_over_or_it_closes_with_notice(
    club, vasya, petya, has_heir
):
    join(petya, club.code, "Петя")
    Caller(vasya).put(f"/clubs/{club.id}/members/Петя", {"leader": has_heir})
    players.delete(vasya)
    notifications.make_due_reminders()
    assert list(Club.objects.values_list("owner", flat=True)) == [petya.pk] * has_heir
    assert ("is yours now" if has_heir else "has closed") in petya.notifications.get().text


@pytest.mark.parametrize("how", ["leaves", "is replaced", "is signed over"])
def test_the_next_pupil_at_a_computer_gets_nothing_of_the_one_before(club, petya, how):
    client, sasha = come(club, "Саша")
    game = known("bulls", sasha)
    assert "Саша" in client.get("/").text
    if how == "leaves":
        client.post("/leave")
        assert client.get("/api/v1/me").status_code == 401
    if how == "is signed over":
        client.post("/accounts/login/", {"login": "Петя", "password": "correct horse"})
    else:
        assert come(club, "Маша", client)[1] != sasha
    assert client.get("/api/v1/me/games").json()["items"] == []
    assert load(game).seats[0].user == sasha


def test_a_pupil_who_says_so_takes_their_games_into_an_account(club, vasya):
    client, sasha = come(club, "Саша")
    known("bulls", sasha)
    password = {"password1": "correct horse", "password2": "correct horse"}
    client.post("/accounts/signup/", {"username": "Александр", "keep_games": "on", **password})
    assert len(client.get("/api/v1/me/games").json()["items"]) == 1
    assert (client.get(f"/clubs/{club.id}").status_code, cards(club, vasya)) == (200, {})


def test_outside_the_class_a_pupil_is_only_a_pupil(club, petya):
    _client, sasha = come(club, "Саша")
    seen = Caller().get(f"/games/{known('slovoboy', sasha, petya)}").json()
    assert ([each["name"] for each in seen["players"]], seen["profiles"][0]) == (
        ["Ученик", "Петя"],
        None,
    )
    assert Caller().get("/players/Петя/games").json()["items"] == []
    assert Caller().get(f"/players/{sasha.username}").status_code == 404


def test_a_leader_pairs_whoever_is_here_and_the_games_are_the_clubs_own(club, vasya, petya, lists):
    here = [come(club, name)[1] for name in ("Аня", "Боря", "Вера")]
    away = come(club, "Гоша")[1]
    ClubSocket.read(club.id, [vasya, *here])
    made = Caller(vasya).post(f"/clubs/{club.id}/pairings", {"kind": "bulls-duel"}).json()["games"]
    seen = [Caller(away).get(f"/games/{game}").json() for game in made]
    seated = sorted(each["name"] for game in seen for each in game["players"])
    assert seated == ["Аня", "Боря", "Вера", "Компьютер"]
    assert {frame["game"] for frame in ClubSocket.read(club.id, here).values()} == set(made)
    assert [Caller(each).get(f"/games/{made[0]}").status_code for each in (None, petya)] == [
        404
    ] * 2

    rude = min(lists.rude.intersection(lists.guesses))
    mover = Caller(load(made[0]).seats[0].user)
    answer = mover.post(f"/games/{made[0]}/moves", {"ply": 0, "move": {"word": rude}})
    assert refused(answer) == (422, "not_a_word")
    again = Caller(vasya).post(f"/clubs/{club.id}/pairings", {"kind": "bulls-duel"})
    assert refused(again) == (400, "bad_request")


def test_a_removed_member_leaves_its_tournament(club, vasya, django_capture_on_commit_callbacks):
    pupils = [come(club, name)[1] for name in ("Аня", "Боря", "Вера")]
    held = Held(vasya, format="round-robin", club=club.id)
    assert refused(held.do("join", member("Чужой"))) == (404, "not_found")
    held.do("join", *pupils), held.do("start")
    with django_capture_on_commit_callbacks(execute=True):
        Caller(vasya).delete(f"/clubs/{club.id}/members/Боря")
    assert not pupils[1].seats.filter(result="").exists()
    assert sorted(name for _rank, name, _points in held.table()) == ["Аня", "Вера"]


def test_a_name_stays_text_on_the_projector_and_in_the_spreadsheet(club, vasya, client):
    assert refused(join(create_guest(""), club.code, "=1+1")) == (400, "bad_request")
    sasha, name = come(club, "Саша")[1], "=1+1<i>"
    Member.objects.filter(user=sasha).update(name=name)  # As `createsuperuser` would allow.
    held = Held(vasya, format="arena", club=club.id)
    held.do("join", sasha)
    client.force_login(vasya)
    for page in (f"/clubs/{club.id}/projector", f"{held.path}/projector"):
        assert "=1+1" in client.get(page).text
        assert name not in client.get(page).text
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{held.path}/results.xlsx").content))
    assert (book.active["B2"].value, book.active["B2"].data_type) == (name, "s")
