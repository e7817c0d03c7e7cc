"""Быки и коровы at the desk: the notebook, the duel, the word of the day, and the solver."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.bulls import score
from tests.browser.players import Player
from tests.browser.test_game_pages import expect_on_first_screen, inspect
from tests.support.programs import eventually


@pytest.fixture
def player(site, new_page):
    """On a phone, hunting «кучер», which a friend has set, after a first guess of «ручка»."""
    challenge = site.guest().post("/challenges", kind="bulls", secret="кучер")
    player = Player(new_page(phone=True)).accept(challenge)
    player.play("ручка")
    expect(player.page.locator("#guesses .strokes")).to_have_accessible_name("2 быка, 2 коровы")
    return player


def tap_letter(player, letter, times=1):
    for _ in range(times):
        player.page.locator("#guesses button", has_text=letter).first.click()


def tap_place(player, letter, place, times=1):
    if player.page.locator("#notebook").is_hidden():
        player.button("Открыть блокнот").click()
    for _ in range(times):
        player.page.get_by_role("button", name=f"{letter.upper()} на месте {place}").click()


def saved_letters(player):
    return player.call("GET", f"/games/{player.game['id']}/notebook")["letters"]


def test_a_guest_wins_with_the_notebook_and_a_reload_halfway(player):
    page = player.page
    player.play("слива")
    expect(page.locator("#guesses .strokes").last).to_have_text("—")
    tap_letter(player, "а")
    for letter in "чур":
        tap_letter(player, letter, 2)
    tap_place(player, "р", 1)
    tap_place(player, "у", 3, 2)
    tap_place(player, "ч", 3, 2)
    page.reload()

    expect(player.button("А, нет в слове")).to_have_count(3)
    expect(player.button("Ч, точное место")).to_have_count(1)
    expect(player.button("У, есть в слове")).to_have_count(2)
    expect(player.button("Р на месте 1, не здесь")).to_be_visible()
    expect(page.locator("#known .tile")).to_have_text(["", "", "ч", "", ""])

    player.type("сли")
    expect(page.locator("#slots")).to_have_text("сли")
    page.keyboard.press("Escape")
    player.button("Поставить Ч на 3-е место").tap()
    tap_letter(player, "к")
    eventually(lambda: saved_letters(player).get("к"))
    for letter in "куер":
        page.locator("#keyboard button", has_text=letter).tap()
    player.button("Подтвердить слово").tap()

    expect(player.result).to_contain_text("Отгадано за 3 попытки.")
    expect(player.result.get_by_role("link", name="кучер")).to_be_visible()
    player.button("Разбор").tap()
    expect(page.locator(".wrong-marks li")).to_have_text(
        ["Вы вычеркнули букву К, а она в слове есть."]
    )
    expect(player.moves.first).to_contain_text(re.compile(r"Возможных слов: \d+ → \d+.*Удача \d+"))
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#guesses li")).to_have_count(2)


def test_the_notebook_never_moves_the_letters_under_a_finger(player):
    page, tile = player.page, player.page.locator("#guesses .tile").nth(2)
    page.clock.install()
    place = tile.bounding_box()
    tile.tap()
    tile.tap()
    page.clock.run_for(5000)
    expect(tile).to_have_class("tile present")
    assert tile.bounding_box() == place
    expect(page.locator("#tip")).not_to_contain_text("блокнот")

    player.button("Открыть блокнот").tap()
    expect(page.get_by_role("region", name="Блокнот").locator("button")).to_have_text(list("12345"))
    expect(page.locator("#tip")).to_contain_text("блокнот")


def test_marks_follow_to_another_device_and_outlast_a_lost_connection(player, new_page):
    other = Player(new_page(storage_state=player.page.context.storage_state())).open(player.game)
    tap_letter(player, "а")
    expect(other.button("А, нет в слове")).to_have_count(2)

    player.page.route("**/notebook", lambda route: route.abort())
    tap_letter(player, "р", 2)
    tap_letter(other, "к")
    eventually(lambda: "к" in saved_letters(other))
    player.page.reload()
    expect(player.button("Р, есть в слове")).to_have_count(2)
    player.page.unroute("**/notebook")

    expect(other.button("Р, есть в слове")).to_have_count(2)
    assert saved_letters(player) == {"а": "absent", "к": "absent", "р": "present"}


def test_whoever_set_the_word_watches(new_page):
    setter = Player(new_page()).become_guest()
    challenge = setter.call("POST", "/challenges", kind="bulls", secret="кучер")
    friend = Player(new_page()).accept(challenge)
    setter.open(friend.game)

    friend.play("ручка")
    expect(setter.page.locator("#guesses .tiles")).to_have_text(["ручка"])
    expect(setter.word).to_be_hidden()
    friend.play("кучер")
    expect(setter.result).to_contain_text("Слово отгадано")
    setter.page.reload()
    expect(setter.result).not_to_contain_text("Тоже сыграть")


def test_a_duel_shows_only_the_opponents_counts_until_it_ends(site, new_page):
    player = Player(new_page(phone=True))
    opponent = player.meet(site.guest(), "bulls-duel", seat=1)
    secret = site.secret_of(player.game["id"])
    rival = player.page.locator("#rival-guesses")

    opponent.move({"word": secret})
    expect(rival.locator(".stroke.bull")).to_have_count(5)
    expect(player.status).to_contain_text("Соперник отгадал")
    expect(rival).to_have_text("")
    player.play(secret)

    expect(player.result).to_contain_text("Ничья")
    expect(rival).to_have_text(secret)


def test_the_word_of_the_day_ends_with_a_streak_and_a_result_without_letters(site, new_page):
    player = Player(new_page(permissions=["clipboard-read", "clipboard-write"]))
    page = player.start("bulls", daily=True).page
    secret = site.secret_of(player.game["id"])

    player.play("бухты")
    player.play(secret)
    expect(page.locator("#daily-streak")).to_have_text("1")
    expect(page.locator("#daily-next")).to_have_text(re.compile(r"\d+:\d\d"))
    expect(page.locator("#daily-bars [aria-current] span")).to_have_text("2")
    player.button("Поделиться результатом").click()
    expect(page.locator(".toasts")).not_to_be_empty()

    heading, *rows, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    bulls, cows = score(secret, "бухты")
    assert re.fullmatch(r"Слово дня · [\d.]+ · 2/14", heading)
    assert rows == ["🟥" * bulls + "🟡" * cows + "▫️" * (5 - bulls - cows), "🟥" * 5]
    assert link == f"{site.url}/daily/{player.game['id']}"

    stranger = Player(new_page()).open(player.game)
    expect(stranger.result).to_contain_text("Слова скрыты")
    expect(stranger.page.locator("#guesses .blank")).to_have_count(10)


def answer(page, bulls, cows):
    given = page.locator("#guesses li").count()
    for name, count in [("Быки", bulls), ("Коровы", cows)]:
        page.get_by_role("radiogroup", name=name).get_by_label(str(count)).check()
    page.get_by_role("button", name="Ответить").click()
    expect(page.locator("#guesses li")).to_have_count(given + 1)


def test_the_computer_guesses_a_word_and_finds_a_wrong_answer(new_page):
    page = new_page(phone=True)
    page.goto("/bulls/solver")
    guess = page.locator("#guess")
    expect(guess).to_be_visible()

    def truth():
        return score("кучер", guess.text_content().replace("ё", "е"))

    answer(page, *truth())
    page.reload()
    expect(page.locator("#guesses li")).to_have_count(1)
    while guess.is_visible():
        answer(page, *truth())
    expect(page.locator("#found")).to_have_text("кучер")

    page.get_by_role("button", name="Исправить ответ").click()
    expect(guess).to_be_visible()
    answer(page, 0, 5)
    page.get_by_label("Что вы загадали?").fill("Кучер")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict p")).to_have_text(
        ["На слово «кучер» вы ответили: 0 быков, 5 коров. Верный ответ: 5 быков, 0 коров."]
    )


def test_a_guess_that_scores_nothing_is_crossed_out_in_one_tap_and_restored_in_another(player):
    page = player.page
    tap_letter(player, "а", 2)
    player.play("слива")
    expect(player.button("Вычеркнуть")).to_have_count(1)
    expect(page.locator("#sheet .absent")).to_have_count(0)

    player.button("Вычеркнуть").tap()
    eventually(lambda: saved_letters(player) == dict.fromkeys("слива", "absent"))
    expect(page.locator("#notebook")).to_be_hidden()
    assert page.locator("#guesses .tile").first.bounding_box()["width"] >= 39
    player.button("Вернуть").tap()
    eventually(lambda: saved_letters(player) == {"а": "present"})


def test_an_exact_letter_is_a_bull_only_in_its_place_and_in_a_guess_that_has_bulls(player):
    for count, word in enumerate(("ветка", "книга"), start=2):
        player.play(word)
        expect(player.page.locator("#guesses .strokes")).to_have_count(count)
    tap_letter(player, "к", 2)
    tap_place(player, "к", 4, 2)

    marked = player.page.locator("#guesses button.tile", has_text="к")
    expect(marked).to_have_class(["tile bull", "tile present", "tile present"])


@pytest.mark.parametrize(
    ("secret", "guess", "cows", "places"),
    [("молоко", "колода", 1, (2, 4, 6)), ("карандаш", "барабаны", 2, (2, 4, 7))],
)
def test_a_set_word_may_repeat_letters(site, new_page, secret, guess, cows, places):
    challenge = site.guest().post("/challenges", kind="bulls", secret=secret)
    player = Player(new_page(phone=True, viewport={"width": 320, "height": 568})).accept(challenge)
    page, letter = player.page, secret[1]
    for key in guess:
        page.locator("#keyboard button", has_text=key).tap()
    expect(player.problem).to_be_empty()
    player.button("Подтвердить слово").tap()
    expect(page.locator("#guesses .strokes")).to_have_accessible_name(
        re.compile(f"3 быка, {cows} коров")
    )
    expect(page.locator(".people")).to_contain_text("Буквы могут повторяться")

    tap_letter(player, letter, 2)
    for place in places:
        tap_place(player, letter, place, 2)
    expect(page.locator("#known .bull")).to_have_text([letter] * 3)
    expect_on_first_screen(page, "#guesses .strokes", "#picker button", "#slots", "#keyboard")
    inspect(page)

    player.play(secret)
    expect(player.result).to_contain_text("Отгадано за 2 попытки.")
    first = page.locator("#guesses li").first
    expect(first.locator(".tile.bull")).to_have_count(3)
    expect(first.locator(".tile.cow")).to_have_count(cows)
