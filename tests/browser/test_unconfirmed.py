"""What the server hasn't confirmed: it is shown as such, and outlasts a reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Device
from tests.browser.players import Line, Player, cells
from tests.support.programs import eventually

SENDING = "Отправляем ход…"


@pytest.fixture
def player(new_page):
    return Player(new_page(phone=True))


def run_out_of_time(site, game):
    site.sql(
        "UPDATE play_game SET deadline = '2001-02-03 04:05:06', due_at = '2001-02-03 04:05:06' "
        "WHERE id = ?",
        game["id"],
    )


def words_of(opponent):
    return [move["word"] for move in opponent.snapshot()["view"]["moves"]]


def test_a_word_confirmed_offline_outlasts_a_reload_and_lands_once(site, new_page):
    player = Device(new_page(phone=True, service_workers="allow")).visit()
    opponent, page = player.meet(site.guest(), turn_seconds=600), player.page
    expect(player.status).to_have_text("Ваш ход")

    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    player.play("кот")
    expect(player.status).to_have_text(SENDING)
    expect(page.locator(".to-move")).to_have_id("near-seat")
    clock = page.locator("#near-seat .clock")
    expect(clock).not_to_have_text(re.compile(f"10:00|{clock.inner_text()}"))

    page.reload()
    expect(page.locator("h1")).to_have_text("Нет связи")
    expect(page.locator("#clock-warning")).to_be_visible()
    assert words_of(opponent) == []
    page.context.set_offline(False)

    expect(player.status).to_have_text("Ход соперника")
    opponent.play("сын")
    page.reload()
    expect(player.status).to_have_text("Ваш ход")
    expect(player.problem).to_be_empty()
    assert words_of(opponent) == ["кот", "сын"]


def test_a_move_that_landed_unseen_is_not_called_late(site, player):
    line = Line(player.page)
    opponent = player.meet(site.guest())
    line.receives = False
    player.play("кот")
    eventually(lambda: player.page.title() and words_of(opponent))

    player.page.reload()

    expect(player.status).to_have_text("Ход соперника")
    expect(player.problem).to_be_empty()
    expect(player.word).to_have_value("")


def test_a_kept_move_that_is_too_late_says_so_and_warns_of_the_next_timeout(site, player):
    line = Line(player.page)
    opponent = player.meet(site.guest(), turn_seconds=600)
    player.play("кот")
    expect(player.status).to_have_text("Ход соперника")
    opponent.play("сын")
    expect(player.moves).to_have_count(2)
    line.sends = False
    player.play("дом")
    player.page.goto("/robots.txt")
    run_out_of_time(site, player.game)
    eventually(lambda: len(words_of(opponent)) == 3)
    line.sends = True

    player.open(player.game)
    opponent.move(cells("ус"))

    expect(player.status).to_have_text("Ваш ход")
    expect(player.problem).to_contain_text("время уже вышло")
    expect(player.word).to_have_value("дом")
    expect(player.page.get_by_text("Ещё раз не успеете с ходом")).to_be_in_viewport(ratio=1)


def test_a_guess_on_its_way_and_the_next_half_typed_outlast_a_reload(site, player):
    line = Line(player.page)
    line.sends = False
    player.accept(site.guest().post("/challenges", kind="bulls", secret="кучер"))
    player.play("ручка")
    player.type("сли")

    player.page.reload()
    expect(player.status).to_have_text(SENDING)
    line.sends = True
    line.cut()

    expect(player.page.locator("#guesses .strokes")).to_have_accessible_name("2 быка, 2 коровы")
    expect(player.page.locator("#slots")).to_have_text("сли")
    assert player.snapshot()["ply"] == 1


def test_a_half_built_word_keeps_its_cells_across_a_reload(site, player):
    player.meet(site.guest())
    for letter in "ко":
        player.cell(letter).tap()

    player.page.reload()

    expect(player.word).to_have_value("ко")
    expect(player.cell("о")).to_have_attribute("data-order", "2")


@pytest.mark.parametrize(("kind", "refused"), [("slovoboy", "дома"), ("bulls-duel", "бвгдж")])
def test_a_late_refusal_spares_the_next_word_and_shows_the_turn(site, player, kind, refused):
    line = Line(player.page)
    line.sends = False
    player.meet(site.guest(), kind)
    player.play(refused)
    player.type("ко")
    line.sends = True
    line.cut()

    back = player.button(f"Вернуть «{refused}»")
    expect(back).to_be_visible()
    expect(player.word).to_have_value("ко")
    expect(player.status).to_have_text("Ваш ход")
    expect(player.status).to_be_in_viewport(ratio=1)
    back.tap()
    expect(player.word).to_have_value(refused)


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/settings", "#preferences [name=colours][aria-pressed=false]"),
        ("/bulls", ".site-footer [name=theme][value=dark]"),
        (None, "#sound"),
    ],
    ids=["settings", "footer", "game"],
)
def test_a_setting_changed_offline_is_taken_back_and_says_so(player, path, button):
    page = player.start("bulls").page
    if path:
        page.goto(path)
    state = """() => [
        {...document.documentElement.dataset},
        [...document.querySelectorAll("button[name]")].map((button) => button.ariaPressed),
    ]"""
    before = page.evaluate(state)
    page.context.set_offline(True)

    page.locator(button).tap()

    expect(page.locator(".toasts")).to_contain_text("Настройка не сохранена")
    assert page.evaluate(state) == before


def test_a_guest_book_entry_outlasts_the_end_of_a_session(player):
    page = player.sign_up("Летописица").page
    page.goto("/guestbook")
    page.get_by_role("textbox").fill("Долгий рассказ")
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")

    page.locator(".write button").tap()
    expect(page.get_by_role("alert")).to_contain_text("не попала в книгу")
    page.context.add_cookies(cookies)
    page.goto("/guestbook")
    expect(page.get_by_role("textbox")).to_have_value("Долгий рассказ")
    page.locator(".write button").tap()

    expect(page.locator(".entry").first).to_contain_text("Долгий рассказ")
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("")


def test_a_guess_overtaken_from_another_device_is_not_blamed_on_time(player):
    line = Line(player.page)
    player.start("bulls")
    line.sends = False
    player.play("бухты")
    expect(player.status).to_have_text(SENDING)
    player.call("POST", f"/games/{player.game['id']}/moves", ply=0, move={"word": "зебры"})

    expect(player.problem).to_contain_text("в другом окне")
    expect(player.word).to_have_value("бухты")
