"""A game in the hand: a phone on its side, stray taps, and notices that keep out of the way."""

import pytest
from playwright.sync_api import expect

from games.rules.bulls import score
from tests.browser.players import BOARD, Player
from tests.browser.test_bulls import answer, tap_letter, tap_place
from tests.browser.test_game_pages import expect_on_first_screen

SIDEWAYS = [{"width": 740, "height": 360}, {"width": 844, "height": 340}]
COVERED = """() => [...document.querySelectorAll("a, button, summary, input, .clock")]
    .filter((control) => control.checkVisibility() && !control.closest(".skip-link, #slots"))
    .filter((control) => {
        const { left, top, width, height } = control.getBoundingClientRect();
        const over = document.elementFromPoint(left + width / 2, top + height / 2);
        return over?.closest(".notices, .notice-call") && !control.contains(over);
    }).map((control) => control.outerHTML)"""
# As in Safari, audio starts only from inside a gesture.
STRICT_AUDIO = """
    window.heard = 0;
    let isRunning = false;
    Object.defineProperty(AudioContext.prototype, "state", {
        get: () => isRunning ? "running" : "suspended",
    });
    AudioContext.prototype.resume = async () => {
        isRunning ||= ["touchend", "click", "keydown"].includes(window.event?.type);
    };
    OscillatorNode.prototype.start = () => heard += isRunning;
    OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def player(new_page):
    return Player(new_page(phone=True))


@pytest.mark.parametrize("size", SIDEWAYS, ids=lambda size: str(size["width"]))
def test_a_turn_fits_a_phone_on_its_side(site, new_page, size):
    player = Player(new_page(phone=True, viewport=size))
    page = player.page
    player.meet(site.guest())
    player.play("дома")
    expect(player.problem).not_to_be_empty()
    common = ["#entry", "#problem", "#status", "#near-seat .clock", "#far-seat .clock", "#resign"]
    expect_on_first_screen(page, "#board", "#pass", *common)

    player.meet(site.guest(), "bulls-duel")
    player.play("бвгдж")
    expect(player.problem).not_to_be_empty()
    expect_on_first_screen(page, "#keyboard", "#sheet", *common)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]

    page.goto("/slovoboy/lesson")
    expect_on_first_screen(page, "#board", "#entry", ".teacher")
    page.goto("/bulls/lesson")
    expect_on_first_screen(page, "#keyboard", "#sheet", "#entry", ".teacher")


def test_a_notice_covers_nothing_and_hiding_it_declines_nothing(site, player):
    page = player.sign_up("Занятая").page
    page.goto("/guestbook")
    rival = site.guest()
    challenge = rival.post("/challenges", kind="slovoboy", to="Занятая")
    expect(player.button("Отклонить")).to_be_in_viewport(ratio=1)
    assert page.evaluate(COVERED) == []

    player.button("Скрыть").tap()

    expect(page.locator("#notices")).to_be_empty()
    assert rival.get(f"/challenges/{challenge['id']}")["state"] == "open"


def test_in_a_live_game_a_challenge_moves_nothing_and_warns_before_leaving(site, player):
    page = player.sign_up("Увлечённый").page
    player.meet(site.guest())
    board = page.locator("#board").bounding_box()
    site.guest().post("/challenges", kind="bulls-duel", to="Увлечённый")
    expect(player.button("Вам вызов")).to_be_in_viewport(ratio=1)
    assert page.evaluate(COVERED) == []
    assert page.locator("#board").bounding_box() == board

    player.button("Вам вызов").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Ваша партия не окончена")
    player.button("Уйти и принять").tap()

    expect(page.locator("#keyboard")).to_be_visible()


def test_passing_asks_first(site, player):
    opponent = player.meet(site.guest())

    player.button("Пропустить ход").tap()
    player.button("Ещё подумать").tap()
    player.play("кот")
    opponent.play("сын")
    expect(player.moves).to_have_count(2)
    player.button("Пропустить ход").tap()
    player.button("Пропустить").tap()

    expect(player.moves).to_contain_text(["кот", "сын", "пропуск хода"])
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def test_a_tap_on_a_twin_can_be_turned_into_a_letter(site, player):
    player.meet(site.guest(), board=BOARD.replace("з", "м"))
    player.type("ма")
    player.page.locator("[data-cell='21']").tap()
    player.button("Дописать: «мам»").tap()
    expect(player.word).to_have_value("мам")


def test_wiped_places_come_back_and_erasing_spares_a_pin(site, player):
    player.accept(site.guest().post("/challenges", kind="bulls", secret="кучер"))
    player.play("ручка")
    expect(player.moves).to_have_count(1)
    tap_letter(player, "ч", 2)
    tap_place(player, "ч", 3, 2)

    tap_letter(player, "ч")
    expect(player.page.locator("#known")).to_have_text("")
    player.problem.get_by_role("button").tap()
    player.button("Поставить Ч на 3-е место").tap()
    player.type("ку")
    player.button("Стереть последнюю букву").tap()

    expect(player.word).to_have_value("кч")


def test_a_turn_is_heard_where_audio_needs_a_gesture(site, player):
    player.page.add_init_script(STRICT_AUDIO)
    opponent = player.meet(site.guest(), seat=1)
    player.cell("с").tap()
    opponent.play("кот")
    expect(player.status).to_have_text("Ваш ход")
    assert player.page.evaluate("heard") > 0


def test_lessons_go_on_after_a_reload(player):
    page, step = player.page, player.page.locator("#lesson-steps p:visible")
    page.goto("/slovoboy/lesson")
    player.play("кот")
    page.reload()
    expect(step).to_contain_text("ПОРТ")
    expect(page.locator(".hinted")).to_have_count(4)

    page.goto("/bulls/lesson")
    player.play("ручка")
    player.play("слива")
    page.locator(".hinted").tap()
    page.reload()
    expect(step).to_contain_text("остальные четыре")
    expect(page.locator("#guesses .tiles")).to_have_text(["ручка", "слива"])
    expect(player.button("А, нет в слове")).to_have_count(3)


def test_the_solver_takes_no_impossible_answer_and_no_gibberish_for_a_win(player):
    page, guess = player.page, player.page.locator("#guess")
    page.goto("/bulls/solver")
    for name, count in [("Быки", "4"), ("Коровы", "1")]:
        page.get_by_role("radiogroup", name=name).get_by_label(count).check()
    player.button("Ответить").tap()
    expect(player.problem).to_contain_text("не бывает")
    expect(page.locator("#guesses li")).to_have_count(0)

    while guess.is_visible():
        answer(page, *score("бвгдж", guess.text_content().replace("ё", "е")))
    page.get_by_label("Что вы загадали?").fill("бвгдж")
    page.keyboard.press("Enter")

    expect(page.locator("#verdict")).to_have_text(player.call("GET", "/words/бвгдж")["reason"])


def test_the_computer_and_guests_have_their_names_in_english(new_page):
    player = Player(new_page(locale="en-US")).start("slovoboy", level=3, seat=0)
    expect(player.page.locator("#far-seat")).to_contain_text("Bookworm")
    expect(player.page.locator("#near-seat")).to_contain_text("Guest-")


def test_a_friends_word_shows_the_setters_whole_name_and_is_answered_to_them(site, player):
    name = "Константин_Константинопольский"
    player.accept(site.member(name).post("/challenges", kind="bulls", secret="кучер"))
    line = player.page.locator(".people")
    expect(line).to_contain_text(name)
    assert line.evaluate("(line) => line.scrollWidth <= line.clientWidth")
    expect_on_first_screen(player.page, ".people", "#keyboard")

    player.play("кучер")
    player.page.get_by_role("link", name="Загадать слово в ответ").tap()

    expect(player.page.locator("[name=to]")).to_have_value(name)
