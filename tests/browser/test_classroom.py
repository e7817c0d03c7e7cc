"""A leader and three pupils, from an empty site to the results."""

import re

import openpyxl
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.support.programs import eventually

GAME, TOURNAMENT = re.compile(r"/games/\w+$"), re.compile(r"/tournaments/\w{12}$")
NAMES = ["Аня", "Боря", "Вера"]


def found_class(leader):
    leader.page.goto("/clubs")
    leader.page.fill("#title", "5 «Б»")
    leader.page.check("[name=is_class]")
    leader.button("Основать клуб").click()
    return leader.page.locator("p.code").inner_text(), leader.page.url


def come(pupil, code, name):
    pupil.page.goto("/join")
    pupil.page.fill("#code", code.lower())
    pupil.button("Дальше").click()
    pupil.page.fill("#name", name)
    pupil.button("Вступить").click()
    expect(pupil.page.locator("#members")).to_contain_text(name)


def enter(pupil, title):
    pupil.page.get_by_role("link", name=title).click()
    pupil.button("Участвовать").click()


def secret_at(site, pupil):
    pupil.page.wait_for_url(GAME)
    return site.secret_of(pupil.page.url.rsplit("/", 1)[1])


def test_a_class_plays_an_arena_and_a_marathon(new_page, site, tmp_path):
    leader = Player(new_page()).sign_up("Мария Ивановна")
    leader.page.on("dialog", lambda question: question.accept())
    code, club = found_class(leader)
    leader.page.get_by_role("link", name="Для проектора").click()
    pupils = [Player(new_page(phone=True)) for _name in NAMES]
    for pupil, name in zip(pupils, NAMES, strict=True):
        come(pupil, code, name)
    expect(leader.page.locator("#names li")).to_have_text(NAMES)

    leader.page.goto(club)
    leader.page.get_by_role("link", name="Арена").click()
    leader.page.select_option("[name=kind]", "bulls-duel")
    leader.page.select_option("[name=turn_seconds]", "180")
    leader.button("Создать турнир").click()
    for pupil in pupils[:2]:
        enter(pupil, "Арена")
    leader.page.get_by_role("link", name="Для проектора").click()
    expect(leader.page.locator("#standings tr")).to_have_count(2)
    expect(leader.page.locator("p.code")).to_have_text(code)
    leader.button("Начать сейчас").click()

    secret, first_game = secret_at(site, pupils[0]), pupils[0].page.url
    pupils[1].page.wait_for_url(first_game)
    enter(pupils[2], "Арена")
    expect(leader.page.locator("#boards a")).to_have_count(1)
    for pupil in sorted(pupils[:2], key=lambda each: each.snapshot()["seat"]):
        pupil.await_turn()
        pupil.play(secret if pupil is pupils[0] else "столы")
    # The latecomer meets one of the two, who is led there by way of the tournament's page.
    pupils[2].page.wait_for_url(GAME)
    rivals = [each["name"] for each in pupils[2].snapshot()["players"]]
    pupils[NAMES.index(min(rivals))].page.wait_for_url(pupils[2].page.url)
    assert secret not in leader.page.content()
    leader.button("Завершить").click()
    expect(leader.page.locator("#podium .step-1")).to_contain_text("Аня")
    for pupil in pupils:
        pupil.page.wait_for_url(TOURNAMENT)
        expect(pupil.page.locator("#podium")).to_be_visible()

    leader.page.goto(club)
    leader.page.get_by_role("link", name="Марафон").click()
    leader.page.fill("[name=secrets]", "1. дружба\n2. молоко\n3. порт")
    leader.button("Создать турнир").click()
    expect(leader.page.locator("#preview li", has_text="молоко")).to_contain_text("Повтор")
    leader.button("Создать: 2 слова").click()
    leader.button("Начать сейчас").click()
    for pupil, words in zip(pupils, [2, 1, 1], strict=True):
        pupil.page.goto(club)
        enter(pupil, "Марафон")
        for _word in range(words):
            secret, url = secret_at(site, pupil), pupil.page.url
            expect(pupil.page.locator("#slots .tile")).to_have_count(len(secret))
            pupil.play(secret)
            pupil.page.get_by_role("link", name="Следующее слово").click()
            pupil.page.wait_for_url(lambda now, url=url: now != url and "#" not in now)
    expect(pupils[0].page.get_by_text("Вы сыграли все слова")).to_be_visible()
    leader.button("Завершить").click()
    with leader.page.expect_download() as started:
        leader.page.get_by_role("link", name="Excel").click()
    started.value.save_as(tmp_path / "results.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "results.xlsx")["Игроки"].values)
    assert [row[:3] for row in rows[1:]] == [(1, "Аня", 2), (2, "Боря", 16), (2, "Вера", 16)]


def test_pairing_takes_a_pupil_to_their_game_and_one_tap_leaves_the_computer(new_page):
    leader, pupil = Player(new_page()).sign_up("Анна Петровна"), Player(new_page(phone=True))
    code, club = found_class(leader)
    come(pupil, code, "Саша")
    path = f"/clubs/{club.rsplit('/', 1)[1]}"
    eventually(lambda: "Саша" in leader.call("GET", path)["here"])
    leader.button("Разбить на пары всех, кто здесь").click()
    pupil.await_turn()
    pupil.button("Уйти с этого компьютера").click()
    expect(pupil.page.locator("#code")).to_be_visible()
    assert pupil.page.request.get("/api/v1/me").status == 401
