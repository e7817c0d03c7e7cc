"""Removing, moving and closing lose nothing, and can be undone."""

import pytest

from games.account_management.actions import guests
from games.clubs.models import Club
from games.lobby.actions import purge
from games.realtime.presence import SITE
from games.tournaments import tasks
from tests.classroom.conftest import Browser, Class
from tests.support.games import later, refused, seen_at

WORDS = ["кучер", "ручка", "бухта"]


def test_the_wrong_pupil_is_put_back_with_the_same_card_and_results(school, teacher):
    anya = school.come("Аня")
    homework = school.hold("marathon", anya, secrets=WORDS)
    anya.solve(anya.get(homework)["game"])
    begun = anya.get(homework)["game"]
    anya.guess(begun, "столы")
    before = school.cards(), anya.get(homework), teacher.get(f"{school.path}/progress")

    school.remove("Аня")
    assert [anya.status(path) for path in (school.path, homework)] == [404, 404]
    assert "no longer in it" in anya.text(school.path)
    at_home = Browser()
    at_home.open_card(before[0]["Аня"])
    assert len(at_home.get("/me/history")["items"]) == 2
    assert (at_home.status(f"/games/{begun}"), "Аня" in at_home.text("/")) == (200, True)

    [gone] = teacher.client.get(school.path).context["removed"]
    for _tap in range(2):
        answer = teacher.client.post(school.path, {"act": "put-back", "member": gone.pk})
        assert answer.status_code == 302
    assert (school.cards(), anya.get(homework), teacher.get(f"{school.path}/progress")) == before
    assert anya.told()[0] == "A leader has put you in the club “5 «Б»”."


def test_a_name_is_free_while_its_holder_is_out(school):
    school.come("Саша"), school.remove("Саша"), school.come("Саша")
    school.put_back("Саша")
    assert school.names()[1:] == ["Саша", "Саша 2"]


def test_a_removed_member_resigns_their_game_and_gets_no_rematch_in_the_club(school):
    pupils = {name: school.come(name) for name in ("Аня", "Боря", "Вера")}
    held = school.hold("round-robin", *pupils.values())
    name, player = next(each for each in pupils.items() if each[1].get(held)["game"])
    game = player.get(held)["game"]
    assert refused(Browser.of("Чужой").ask("post", f"{held}/join")) == (404, "not_found")
    school.remove(name)
    assert player.get(f"/games/{game}")["outcome"]["reason"] == "forfeit"
    assert {each["name"] for each in school.teacher.get(held)["standings"]} == set(pupils) - {name}
    assert held not in player.text(f"/games/{game}")
    assert {line["wins"] for line in school.teacher.get(f"{school.path}/progress")["items"]} == {0}


def test_a_paired_game_has_a_rematch_only_while_both_are_in_the_club(school, teacher):
    anya, borya = school.come("Аня"), school.come("Боря")
    seen_at(SITE, anya.user, borya.user)
    [game] = teacher.post(f"{school.path}/pairings", kind="bulls-duel")["games"]
    anya.post(f"/games/{game}/resign")
    school.remove("Боря")
    assert refused(borya.ask("post", f"/games/{game}/rematch", {})) == (403, "forbidden")


def test_a_forgotten_pupils_card_becomes_their_own_link(school, teacher):
    sasha = school.come("Саша")
    code = school.cards()["Саша"]
    school.remove("Саша")
    [gone] = teacher.get(school.path)["removed"]
    teacher.delete(f"{school.path}/removed/{gone['id']}")
    assert teacher.get(school.path)["removed"] == []
    assert sasha.put("/me/link")["url"].endswith(code)
    assert "Саша" not in sasha.text("/export/account.json")


def test_a_class_is_split_in_two_and_pupils_keep_their_cards_and_games(school, teacher):
    anya, borya, _vera = (school.come(name) for name in ("Аня", "Боря", "Вера"))
    old = school.hold("marathon", anya, secrets=WORDS[:1])
    anya.solve(game := anya.get(old)["game"])
    cards, new = school.cards(), Class(teacher, "6 «А»")
    page = teacher.client.get(f"{school.path}/move")
    form = {"act": "move", "to": new.id, "member": [each.pk for each in page.context["pupils"][:2]]}
    assert teacher.client.post(f"{school.path}/move", form)["Location"] == new.path

    assert (school.names()[1:], new.names(borya)[1:]) == (["Вера"], ["Аня", "Боря"])
    assert new.cards() | school.cards() == cards
    assert (anya.status(school.path), anya.status(f"/games/{game}")) == (404, 200)
    assert teacher.get(old)["standings"][0]["name"] == "Аня"
    rows = teacher.sheets(f"{school.path}/progress.xlsx")["Who has done what"]
    assert [(row[0], row[-1]) for row in rows[1:]] == [
        ("Вера", "Not begun"),
        ("Аня", "Done: found 1 of 1"),
    ]
    teacher.post(f"{new.path}/move", members=["Аня"], to=school.id)
    assert anya.get(old)["own"]["wins"] == 1


def test_pupils_are_moved_only_between_one_owners_classes(school, teacher):
    school.come("Аня")
    others = Class(Browser.of("Петя"))
    others.come("Мария", teacher), others.teacher.put(f"{others.path}/members/Мария", leader=True)
    for to in (others, Class(teacher, is_class=False), school):
        answer = teacher.ask("post", f"{school.path}/move", {"members": ["Аня"], "to": to.id})
        assert refused(answer) == (403, "forbidden")


def test_closing_ends_tournaments_shows_secrets_and_can_be_undone(school, teacher):
    anya = school.come("Аня")
    homework, word = school.hold("marathon", anya, secrets=["кучер"]), school.set_word("порт")
    planned = school.hold("arena", anya, start=False)
    games = [anya.get(homework)["game"], anya.post(f"{word}/accept")["id"]]
    anya.guess(games[0], "столы"), anya.post(f"/games/{games[1]}/resign")
    cards = school.cards()

    teacher.delete(school.path)
    assert [anya.get(f"/games/{each}")["view"]["secret"] for each in games] == ["кучер", "порт"]
    for game in games:
        page = anya.client.get(f"/games/{game}")
        assert (page.status_code, homework in page.text, school.path in page.text) == (200, 0, 0)
    assert {teacher.get(each)["state"] for each in (homework, planned)} == {"finished"}
    assert "has closed" in anya.told()[0]
    assert (anya.status(school.path), Browser().status(f"/join/{school.code}")) == (404, 404)
    assert [each["closed"] for each in teacher.get("/me/clubs?closed=true")["items"]] == [True]
    changes = [
        ("post", "/code"),
        ("put", "/members/Аня"),
        ("delete", "/members/Аня"),
        ("delete", ""),
    ]
    for method, path in changes:
        answer = teacher.ask(
            method, school.path + path, {"name": "Нюра"} if method == "put" else {}
        )
        assert refused(answer) == (404, "not_found")

    teacher.post(f"{school.path}/reopen")
    assert (school.cards(), anya.get(homework)["own"]["games"]) == (cards, 1)


def test_erasing_is_a_second_step_that_says_what_will_go(school, teacher):
    anya = school.come("Аня")
    homework = school.hold("marathon", anya, secrets=["кучер"])
    anya.solve(game := anya.get(homework)["game"])
    assert refused(teacher.ask("post", f"{school.path}/erase")) == (403, "forbidden")
    teacher.delete(school.path)
    assert "Tournaments, with their results: 1" in teacher.text(f"{school.path}/erase")
    teacher.client.post(f"{school.path}/erase")
    assert [teacher.status(each) for each in (school.path, homework)] == [404, 404]
    assert (anya.status(f"/games/{game}"), anya.status("/")) == (200, 200)
    assert Browser().status(f"/players/{anya.user.username}") == 404


@pytest.mark.parametrize("has_heir", [True, False])
def test_when_the_owner_is_deleted_a_leader_takes_over_or_it_goes_with_notice(school, has_heir):
    petya = school.come("Петя", Browser.of("Петя"))
    school.teacher.put(f"{school.path}/members/Петя", leader=has_heir)
    school.teacher.client.post("/settings/delete", {"password": "correct horse"})
    assert list(Club.objects.values_list("owner", flat=True)) == [petya.user.pk] * has_heir
    assert ("is yours now" if has_heir else "has closed") in petya.told()[0]


def test_an_owner_who_leaves_with_no_heir_only_closes_it(school, teacher):
    teacher.post(f"{school.path}/leave")
    assert teacher.post(f"{school.path}/reopen")["closed"] is False


def test_a_class_left_alone_from_may_to_september_is_all_there(school, teacher):
    school.come("Аня"), school.come("Боря"), school.remove("Боря")
    school.set_word()
    before = school.cards(), teacher.get(f"{school.path}/progress")
    with later(days=130):
        guests.forget_idle(), purge(), tasks.attend()
        assert (school.cards(), teacher.get(f"{school.path}/progress")) == before
        school.put_back("Боря")
