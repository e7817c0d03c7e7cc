"""The games explain themselves as they go, and hints stay without hiding anything."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import BYSTANDING, MARCH, Player
from tests.browser.test_game_pages import expect_on_first_screen, inspect


@pytest.fixture
def player(new_page):
    return Player(new_page(phone=True))


def test_slovoboy_tells_each_rule_when_it_matters_and_once(site, player):
    opponent, page = player.meet(site.guest(), turn_seconds=0), player.page
    tip = page.locator("#tip")
    expect(tip).to_contain_text("не обязаны стоять рядом")
    expect(page.locator(".with-goal")).to_be_visible()
    player.cell("л").tap(force=True)
    expect(player.problem).to_contain_text("свои клетки и соседние")
    player.cell("к").tap()
    expect(tip).to_contain_text("как в словаре")
    page.reload()
    expect(tip).to_contain_text("как в словаре")
    page.keyboard.press("Escape")

    told = ["стали вашими", "^$", "Верхний ряд", "^$"]
    for word, reply, text in zip(MARCH, BYSTANDING, told, strict=False):
        player.play(word)
        opponent.play(reply)
        expect(player.moves.last).to_contain_text(reply)
        expect(tip).to_have_text(re.compile(text))
        expect_on_first_screen(page, "#board", "#entry", ".message", "#help")
    player.play(MARCH[-1])
    expect(player.result).to_be_visible()

    player.meet(site.guest(), turn_seconds=0)
    expect(player.status).to_have_text("Ваш ход")
    expect(tip).to_be_empty()
    expect(page.locator(".with-goal")).to_have_count(0)


def test_the_first_answer_is_explained_and_the_rules_stay_a_tap_away(site, player):
    page = player.accept(site.guest().post("/challenges", kind="bulls", secret="кучер")).page
    player.play("ручка")
    expect(page.locator("#tip")).to_contain_text("есть 4 из этих букв")
    expect(page.locator("#answer-key")).to_contain_text("игра не говорит")
    expect_on_first_screen(page, "#answer-key", "#tip", "#keyboard")
    for word in ("ветка", "книга", "слива"):
        player.play(word)
        expect(player.status).to_contain_text(word)
        expect(page.locator("#tip")).not_to_contain_text("из этих букв")
    expect(page.locator("#answer-key")).to_be_hidden()

    player.button("Как играть").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Корова")
    expect_on_first_screen(page, "#help-lesson")
    inspect(page)


def test_hints_add_up_outlast_a_reload_and_leave_a_threat_in_sight(site, player):
    opponent, page = player.meet(site.guest(), seat=1, turn_seconds=0), player.page
    for word, reply in zip(MARCH, BYSTANDING, strict=False):
        opponent.play(word)
        expect(player.moves.last).to_contain_text(word)
        if word == "лес":
            expect(page.locator("#tip")).to_contain_text("«!»")
        player.play(reply)
    opponent.play(MARCH[-1])
    origin = {"from": {"game": player.game["id"], "ply": 7}}
    player.start("slovoboy", level=1, turn_seconds=0, **origin)

    hint = page.locator("#hint-text")
    for text in ("отмеченные", "первая", "Попробуйте"):
        page.locator("#hint").tap()
        expect(hint).to_contain_text(text)
    page.locator("#erase").tap()
    draft = player.word.input_value()
    page.reload()

    for text in ("отмеченные", "первая", "Попробуйте"):
        expect(hint).to_contain_text(text)
    expect(page.locator(".cell.hinted, [data-order]").first).to_be_visible()
    expect(player.word).to_have_value(draft)
    expect_on_first_screen(page, "#hint-text", "#status.warning")


def test_a_kept_hint_follows_the_language(player):
    page = player.start("slovoboy", level=1, seat=0, turn_seconds=0).page
    page.locator("#hint").tap()
    page.locator("#hint-confirm").tap()
    expect(page.locator("#hint-text")).to_contain_text("отмеченные")
    page.goto("/")
    with page.expect_navigation():
        player.button("English").click()
    player.open(player.game)
    expect(page.locator("#hint-text")).to_have_text(re.compile("^Aim at the marked cells"))


def test_an_opponent_between_levels_shows_no_level(player):
    level = player.page.locator("#far-seat .rating")
    player.start("slovoboy", level=4, seat=0)
    expect(level).to_contain_text("4")
    player.start("slovoboy", opponent="professor", seat=0)
    expect(player.page.locator("#far-seat b")).to_have_text("Профессор")
    expect(level).to_have_count(0)
