import io

import openpyxl
import pytest
from django.test import Client

from accounts.models import User
from accounts.visitors import create_guest
from games.classroom.sockets import ClubFeed
from games.clubs.models import Member, club_topic
from tests.classroom.conftest import Browser, Class
from tests.support.games import Caller, frame_of, refused, seen_at

KEYS = str.maketrans("ACEHKMPTX", "фсурльзеч")


def join(user, code, name="Саша"):
    return Caller(user).post("/clubs/join", {"code": code, "name": name})


def test_a_code_works_in_lower_case_with_spaces_and_on_the_russian_layout(school):
    typings = [school.code.lower(), " ".join(school.code), school.code.translate(KEYS)]
    for number, typed in enumerate(typings):
        assert join(create_guest(""), typed, f"Саша {number}").status_code == 200
        assert Client().post("/join", {"code": typed})["Location"] == f"/join/{school.code}"
    assert len(school.names()) == 4


def test_a_class_may_mistype_but_codes_cannot_be_found_by_trying(school, monkeypatch):
    monkeypatch.setattr("games.core.limits.time.time", lambda: 0)
    for child in range(30):
        assert {Client().get("/join/XXXXX").status_code for _slip in range(5)} == {404}
        school.come(f"Саша {child}")
    statuses = [Client().get("/join/XXXXX").status_code for _try in range(51)]
    assert statuses[-2:] == [404, 429]
    assert Client().get(f"/join/{school.code}").status_code == 429


def test_the_second_sasha_is_asked_to_add_something(school):
    school.come("Саша")
    assert refused(join(create_guest(""), school.code, "саша")) == (409, "name_taken")
    guests = User.objects.count()
    assert "add something" in Client().post(f"/join/{school.code}", {"name": "Саша"}).text
    assert User.objects.count() == guests
    school.come("Саша К.")


def test_a_leader_changes_or_closes_the_code(school, teacher, petya):
    new = teacher.post(f"{school.path}/code")["code"]
    assert refused(join(petya, school.code)) == (404, "not_found")
    assert join(petya, new).json()["code"] is None
    assert refused(Caller(petya).post(f"{school.path}/code", {})) == (403, "forbidden")
    teacher.post(f"{school.path}/code", open=False)
    assert refused(join(create_guest(""), new, "Маша")) == (404, "not_found")


@pytest.mark.parametrize("brings", [True, False])
def test_a_child_who_played_before_joining_is_asked_and_gets_a_card_either_way(school, brings):
    child = Browser()
    game = child.client.post("/play", {"kind": "bulls"})["Location"]
    link = child.put("/me/link")["url"]
    page = child.text(f"/join/{school.code}")
    assert "bring those games under my card" in page
    assert "Start afresh" in page
    assert "Your teacher will see what you play" in page
    school.come("Ранний", child, same="on" * brings)
    child.client.post("/leave")

    child.open_card(school.cards()["Ранний"])
    assert (child.status(school.path), game in child.text("/")) == (200, brings)
    assert Client().post(link).status_code == (404 if brings else 302)


def test_a_browser_that_a_link_opened_stays_in_when_the_link_gives_way_to_a_card(school):
    home, at_school = Browser(), Browser()
    home.client.post("/play", {"kind": "bulls"})
    at_school.client.post(home.put("/me/link")["url"])
    assert school.come("Саша", at_school).status(school.path) == 200


def test_a_guest_who_joins_a_class_through_the_api_gets_a_card(school):
    guest = Caller(create_guest(""))
    guest.post("/clubs/join", {"code": school.code, "name": "Робот"})
    assert (list(school.cards()), guest.get(school.path).status_code) == (["Робот"], 200)


@pytest.mark.parametrize("how", ["leaves", "is replaced", "is signed over"])
def test_the_next_pupil_at_a_computer_gets_nothing_of_the_one_before(school, petya, how):
    computer = school.come("Саша")
    sasha, game = computer.user, computer.post("/games", kind="bulls")["id"]
    assert "Саша" in computer.text("/")
    if how == "leaves":
        computer.client.post("/leave")
        assert computer.status("/api/v1/me") == 401
        assert "Саша" not in computer.text(f"/join/{school.code}")
    if how == "is signed over":
        computer.client.post("/accounts/login/", {"login": "Петя", "password": "correct horse"})
    else:
        assert school.come("Маша", computer).user != sasha
    assert computer.get("/me/games")["items"] == []
    assert sasha.seats.get().game_id == game


def test_no_page_of_a_pupils_is_kept_by_the_browser(school):
    sasha = school.come("Саша")
    for page in ("/", "/bulls", "/bulls/lesson", "/games", "/guestbook", "/players/Мария Ивановна"):
        assert "no-store" in sasha.client.get(page)["Cache-Control"], page


def test_a_pupil_who_says_so_takes_their_games_into_an_account(school):
    sasha = school.come("Саша")
    sasha.post("/games", kind="bulls")
    code, password = school.cards()["Саша"], "correct horse"
    form = {"username": "Александр", "password1": password, "password2": password}
    sasha.client.post("/accounts/signup/", form | {"keep_games": "on"})
    assert len(sasha.get("/me/games")["items"]) == 1
    assert (sasha.status(school.path), school.cards()) == (200, {})
    assert Client().post(f"/key/{code}").status_code == 404


def test_a_leader_pairs_whoever_is_here_and_the_games_are_the_clubs_own(school, teacher, lists):
    here = [school.come(name).user for name in ("Аня", "Боря", "Вера")]
    away, pairings = school.come("Гоша"), f"{school.path}/pairings"
    seen_at(club_topic(school.id), teacher.user, *here)
    made = teacher.post(pairings, kind="bulls-duel")["games"]
    seated = [each["name"] for game in made for each in away.get(f"/games/{game}")["players"]]
    assert sorted(seated) == ["Аня", "Боря", "Вера", "Компьютер"]
    assert {frame_of(ClubFeed, school.id, user)["game"] for user in here} == set(made)
    outsiders = (Browser(), Browser.of("Чужой"))
    assert {each.status(f"/api/v1/games/{made[0]}") for each in outsiders} == {404}

    rude = min(lists.rude.intersection(lists.guesses))
    mover = Caller(User.objects.get(seats__game=made[0], seats__number=0))
    answer = mover.post(f"/games/{made[0]}/moves", {"ply": 0, "move": {"word": rude}})
    assert refused(answer) == (422, "not_a_word")
    assert refused(teacher.ask("post", pairings, {"kind": "bulls-duel"})) == (400, "bad_request")


def test_each_leader_manages_only_their_own_clubs_side(teacher):
    family, office = Class(teacher, is_class=False), Class(Browser.of("Петя"), is_class=False)
    sasha = family.come("Саша")
    office.come("Александр", sasha)
    answer = office.teacher.ask("delete", f"{family.path}/members/Саша")
    assert refused(answer) == (404, "not_found")
    teacher.put(f"{family.path}/members/Саша", name="Шура")
    assert (family.names(sasha)[1], office.names(sasha)[1]) == ("Шура", "Александр")
    family.remove("Шура")
    assert [sasha.status(each.path) for each in (family, office)] == [404, 200]


def test_a_name_stays_text_on_the_projector_and_in_spreadsheets(school, teacher):
    assert refused(join(create_guest(""), school.code, "=1+1")) == (400, "bad_request")
    sasha, name = school.come("Саша"), "=1+1<i>"
    Member.objects.filter(user=sasha.user).update(name=name)  # As `createsuperuser` would allow.
    held = school.hold("arena", sasha)
    for page in (f"{school.path}/projector", f"{school.path}/progress", f"{held}/projector"):
        assert "=1+1" in teacher.text(page)
        assert name not in teacher.text(page)
    for file, cell in ((f"{held}/results.xlsx", "B2"), (f"{school.path}/progress.xlsx", "A2")):
        book = openpyxl.load_workbook(io.BytesIO(teacher.client.get(file).content))
        assert (book.active[cell].value, book.active[cell].data_type) == (name, "s")
