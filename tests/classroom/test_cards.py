"""One pupil can't become another, and a card opens only what its class may see."""

import pytest
from django.test import Client

from games.core import codes
from games.realtime.handshake import Caller as SocketCaller
from games.realtime.handshake import still_valid
from tests.classroom.conftest import Browser, Class
from tests.support.games import Caller, later, refused
from wordgames.ops.logs import mask


def addresses(answer):
    """Those that a browser is shown, and so keeps in its history."""
    return [url for url, _status in answer.redirect_chain]


@pytest.mark.parametrize("way", ["typed", "scanned"])
def test_a_card_cannot_be_used_again_from_the_browsers_history(school, way):
    sasha, computer = school.come("Саша").user, Browser()
    code, client = school.cards()["Саша"], computer.client
    assert 'method="post" action="/join"' in computer.text("/join")
    if way == "typed":
        asked = client.post("/join", {"code": codes.spaced(code, 4).lower()}, follow=True)
    else:
        asked = client.get(f"/key/{code}", follow=True)
    assert (addresses(asked), code in asked.text) == (["/key"], False)
    assert "Play here as Саша?" in asked.text
    client.post("/key")
    assert computer.user == sasha
    client.post("/leave")
    assert addresses(client.get("/key", follow=True)) == ["/join"]
    client.post("/key")
    assert computer.status("/api/v1/me") == 401


def test_a_new_secret_key_leaves_a_pupil_their_session_and_their_storage(school, settings):
    sasha, masha = school.come("Саша"), school.come("Маша")

    def mark(pupil):
        return pupil.client.get("/").context["identity"]["mark"]

    before = mark(sasha)
    settings.SECRET_KEY = "another"
    assert mark(sasha) == before != mark(masha)


def test_a_card_that_was_shown_and_not_confirmed_lapses(school):
    school.come("Саша")
    computer = Browser()
    computer.client.get(f"/key/{school.cards()['Саша']}")
    with later(minutes=3):
        computer.client.post("/key")
    assert computer.status("/api/v1/me") == 401


def test_a_mistyped_card_is_shown_once_and_is_in_no_address_or_log(school):
    school.come("Саша")
    typed, client = school.cards()["Саша"][:-1], Client()
    page = client.post("/join", {"code": typed}, follow=True)
    assert (addresses(page), typed in page.text) == (["/join"], True)
    assert "personal code doesn" in page.text
    assert typed not in client.get("/join").text
    assert addresses(client.get(f"/key/{typed}", follow=True)) == ["/join"]
    assert typed not in mask(f"GET /join?code={typed} GET /key/{typed}")


def test_the_next_pupils_card_is_met_with_both_names_and_no_key_of_the_first(school):
    computer, borya = school.come("Аня"), school.come("Боря").user
    page = computer.client.post("/join", {"code": school.cards()["Боря"]}, follow=True).text
    assert "Play here as Боря?" in page
    assert "Аня is playing in this browser now" in page
    assert "/settings/link" not in page
    computer.client.post("/key")
    assert computer.user == borya


def test_only_leaders_see_a_cards_code_and_a_pupil_has_no_other_link(school):
    sasha = school.come("Саша")
    code = school.cards()["Саша"]
    for method in ("put", "post"):
        assert refused(sasha.ask(method, "/me/link")) == (403, "forbidden")
    for form in ({}, {"renew": ""}):
        assert sasha.client.post("/settings/link", form).status_code == 403
    pages = ("/settings/link", "/export/account.json", school.path, f"{school.path}/cards")
    assert not any(code in sasha.text(page).replace(" ", "") for page in pages)
    assert school.cards() == {"Саша": code}


def test_a_new_card_signs_out_every_device_token_and_socket(school, teacher):
    joined_at, at_home = school.come("Саша"), Browser()
    sasha, old = joined_at.user, school.cards()["Саша"]
    at_home.open_card(old)
    program, key = Caller(sasha), joined_at.client.session.session_key
    socket = SocketCaller(sasha, "", "", "en", "digest", key)
    assert still_valid([socket])

    teacher.post(f"{school.path}/members/Саша/card")
    assert {each.status("/api/v1/me") for each in (joined_at, at_home)} == {401}
    assert (program.get("/me").status_code, still_valid([socket])) == (401, set())
    assert Client().post(f"/key/{old}").status_code == 404
    joined_at.open_card(school.cards()["Саша"])
    assert joined_at.status(school.path) == 200


def test_signing_in_and_out_of_the_admin_doesnt_undo_a_new_card(school, teacher, admin_user):
    computer = school.come("Саша")
    teacher.post(f"{school.path}/members/Саша/card")
    computer.open_card(school.cards()["Саша"])
    computer.client.post("/admin/login/", {"username": "admin", "password": "password"})
    computer.client.post("/admin/logout/")
    assert computer.status(school.path) == 200
    teacher.post(f"{school.path}/members/Саша/card")
    assert computer.status("/api/v1/me") == 401


def test_half_the_class_gets_its_cards_again_in_one_go(school, teacher):
    pupils = {name: school.come(name) for name in ("Аня", "Боря", "Вера", "Гоша")}
    before, page = school.cards(), teacher.client.get(f"{school.path}/cards")
    assert all(codes.spaced(code, 4) in page.text for code in before.values())
    lost = [card[0].pk for card in page.context["cards"][:2]]
    page = teacher.client.post(
        f"{school.path}/cards", {"act": "renew", "member": lost}, follow=True
    )
    assert [card[-1] for card in page.context["cards"]] == [True, True, False, False]
    assert [before[name] == code for name, code in school.cards().items()] == [0, 0, 1, 1]
    assert [each.status("/api/v1/me") for each in pupils.values()] == [401, 401, 200, 200]


@pytest.mark.parametrize("is_class", [True, False])
@pytest.mark.parametrize("is_removed", [True, False])
def test_a_pupil_joins_another_owners_club_only_as_somebody_new(school, is_class, is_removed):
    other, sasha = Class(Browser.of("Петя"), is_class=is_class), school.come("Саша")
    pupil = sasha.user
    if is_removed:
        school.remove("Саша")
    joining = {"code": other.code, "name": "Саша"}
    assert refused(sasha.ask("post", "/clubs/join", joining)) == (403, "forbidden")
    assert "you will join as a new guest" in sasha.text(f"/join/{other.code}")
    assert other.come("Саша", sasha, same="on").user != pupil


def test_a_guest_of_another_owners_club_doesnt_bring_it_under_a_card(school):
    family = Class(Browser.of("Бабушка"), is_class=False)
    sasha = family.come("Саша")
    at_home = sasha.user
    assert "Keep a link to them first" in sasha.text(f"/join/{school.code}")
    assert school.come("Саша", sasha, same="on").user != at_home


def test_nor_can_that_owner_put_them_back_into_it_later(school):
    family = Class(Browser.of("Бабушка"), is_class=False)
    sasha = family.come("Саша")
    family.remove("Саша")
    school.come("Саша", sasha, same="on")
    assert family.teacher.get(family.path)["removed"] == []


def test_one_card_serves_in_two_classes_of_one_owner(school, teacher):
    circle, sasha = Class(teacher, "Кружок"), school.come("Саша")
    circle.come("Александр", sasha, same="on")
    assert circle.cards()["Александр"] == school.cards()["Саша"]


def test_another_club_manages_nobody_and_renewing_a_link_shuts_its_leader_out(teacher):
    family = Class(teacher, is_class=False)
    sasha, elsewhere = family.come("Саша"), Browser()
    elsewhere.client.post(sasha.put("/me/link")["url"])
    sasha.post("/me/link")
    assert (family.cards(), elsewhere.status("/api/v1/me")) == ({}, 401)
    assert refused(teacher.ask("post", f"{family.path}/members/Саша/card")) == (403, "forbidden")
    assert "only by your personal link" in sasha.text("/settings")
