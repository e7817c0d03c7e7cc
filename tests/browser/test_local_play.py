"""Games on the device: against the computer, and two people together."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.devices import NEVER_DEALT, Device
from tests.browser.players import BYSTANDING, MARCH, cells
from tests.browser.test_game_pages import expect_on_first_screen, inspect
from tests.support.programs import eventually

# As the third release stores them. Add to these, and never change them.
STORED = [
    '{"kind":"slovoboy","setup":{"letters":"бусынжелигпярьшзкотвдмачй"},"isShared":false,'
    '"opponent":"first-grader","id":"0b0e7a52-3c1d-4f60-8a11-5d2c9e7f4b01","owner":"",'
    '"moves":[{"cells":[16,17,18]},{"pass":true}],"notebook":{"letters":{},"positions":{}}}',
    '{"kind":"bulls","setup":{"secret":"кучер"},"isShared":true,'
    '"id":"0b0e7a52-3c1d-4f60-8a11-5d2c9e7f4b02","owner":"","moves":[{"word":"ручка"}],'
    '"notebook":{"letters":{"а":"absent"},"positions":{}}}',
    '{"kind":"bulls","setup":{"secret":"слива"},"isShared":false,'
    '"id":"0b0e7a52-3c1d-4f60-8a11-5d2c9e7f4b03","owner":"","moves":[{"word":"ручка"}],'
    '"notebook":{"letters":{},"positions":{}},"resigned":0,"ending":"played"}',
]


@pytest.fixture
def device(new_page):
    return Device(new_page(phone=True))


def resign(device):
    device.page.click("#resign")
    device.page.click("#resign-confirm")


def test_two_play_slovoboy_in_turn_through_a_reload_to_the_history(device):
    page = device.enter_on_board().page
    for word, reply in zip(MARCH, BYSTANDING, strict=False):
        expect(device.status).to_contain_text("Игрок 1")
        expect(page.locator(".to-move")).to_contain_text("Игрок 1")
        device.play(word)
        expect(device.status).to_contain_text("Игрок 2")
        expect(page.locator(".to-move")).to_contain_text("Игрок 2")
        device.type(reply[:-1])
        if reply == "бусы":
            page.reload()
            expect(device.word).to_have_value("бус")
            expect_on_first_screen(page, "#board", "#entry", "#pass", "#far-seat", "#near-seat")
            inspect(page)
        device.play(reply[-1])
    expect(device.status).to_contain_text("Игрок 1")
    device.play("дома")
    expect(device.problem).to_contain_text("не начальная форма")
    expect(device.word).to_have_value("дома")
    page.keyboard.press("Escape")
    device.play(MARCH[-1])

    expect(page.locator("#result-title")).to_contain_text("Игрок 1")
    page.locator("#local-fate a").tap()
    device.button("Разбор").tap()
    expect(page.locator(".graph")).to_be_visible()


def test_letters_face_the_mover_who_is_the_one_to_resign(new_page):
    device = Device(new_page(viewport={"width": 768, "height": 1024}))
    page = device.enter_on_board(moves=[cells("кот"), cells("сын")]).page
    device.button("Лицом к лицу").click()
    expect(device.cell("б")).to_have_css("rotate", "none")
    device.play("порт")
    expect(device.cell("б")).to_have_css("rotate", "180deg")
    page.reload()
    expect(device.cell("б")).to_have_css("rotate", "180deg")
    assert device.word.bounding_box()["y"] < device.cell("б").bounding_box()["y"]

    resign(device)
    expect(page.locator("#result-title")).to_contain_text("Игрок 1")
    expect(device.cell("б")).to_have_css("rotate", "none")
    page.click("#local-again")
    expect(device.word).to_be_visible()
    expect(device.moves).to_have_count(0)


def test_a_set_word_is_hidden_and_the_notebook_outlasts_a_reload(device):
    page, field = device.page, device.page.locator("#local-secret")
    page.goto("/local/bulls?players=2")
    expect(field).to_have_css("-webkit-text-security", "disc")
    for word, why in [("кот", "до восьми букв"), ("столы", "стол»")]:
        field.fill(word)
        field.press("Enter")
        expect(page.locator("#local-refusal")).to_contain_text(why)
    field.fill("Молоко")
    field.press("Enter")

    expect(page.locator("#local-repeats")).to_be_visible()
    expect(page.locator("#hint")).to_be_hidden()
    device.guess("корова")
    assert "молоко" not in page.content().lower()
    expect(field).to_have_value("")
    page.locator("#guesses button", has_text="в").tap()
    device.type("мол")
    page.reload()
    expect(page.locator("#guesses").get_by_role("button", name="В, нет в слове")).to_be_visible()
    expect(page.locator("#slots")).to_have_text("мол")
    expect_on_first_screen(page, "#guesses li", "#entry", "#keyboard")
    inspect(page)

    resign(device)
    expect(page.locator("#secret")).to_contain_text("молоко")
    page.click("#local-again")
    expect(field).to_be_visible()


def test_a_hint_narrows_the_secret_in_three_steps(device):
    page, text = device.enter("/local/bulls").page, device.page.locator("#hint-text")
    device.guess(NEVER_DEALT)
    for step in ("одход", "есть буква", "Попробуйте"):
        page.click("#hint")
        expect(text).to_contain_text(step)
    page.click("#confirm")
    expect(page.locator("#guesses .strokes")).to_have_count(2)


def test_two_tabs_show_one_game_and_the_same_reply(device):
    device.enter_on_board("level=1")
    other = Device(device.page.context.new_page()).enter("/local/slovoboy?level=1")
    [game] = device.games()

    device.play("кот")
    for each in (device, other):
        expect(each.moves).to_have_count(2)
    [played] = device.games()
    expect(other.moves).to_have_text(device.moves.all_text_contents())
    # Either tab may be the one to work the reply out, or both.
    other.page.close()
    for _ in range(3):
        device.store(game | {"moves": [cells("кот")]})
        device.page.reload()
        expect(device.moves).to_have_count(2)
        assert device.games() == [played]


def test_two_tabs_ask_who_is_here_in_turn_so_that_no_late_answer_unmakes_the_guest(device):
    device.enter("/local/bulls")
    other = Device(device.page.context.new_page()).enter("/local/bulls")
    context, held, asking, at_once = device.page.context, [], set(), []

    def note(request):
        if request.url.endswith("/local/identity"):
            asking.add(request)
            at_once.append(len(asking))

    context.on("request", note)
    context.on("response", lambda response: asking.discard(response.request))
    context.on("requestfailed", lambda request: asking.discard(request))
    context.route("**/local/identity", lambda route: held.append(route), times=1)
    device.find_secret()
    expect(other.page.locator("#local-fate")).not_to_be_empty()
    eventually(lambda: other.page.title() and held)[0].continue_()

    for tab in (device, other):
        expect(tab.page.locator("#local-fate a")).to_be_visible()
    assert max(at_once) == 1


def test_a_tab_left_open_does_not_bring_a_finished_game_back(device):
    device.enter("/local/bulls")
    other = Device(device.page.context.new_page()).enter("/local/bulls")
    device.find_secret()
    expect(other.page.locator("#local-fate a")).to_be_visible()
    [finished] = device.games()

    device.page.click("#local-again")
    expect(device.page.locator("#entry")).to_be_visible()
    device.guess(NEVER_DEALT)
    other.page.evaluate("document.dispatchEvent(new Event('local:sent'))")
    expect(other.page.locator("#local-fate a")).to_be_visible()
    assert finished["id"] not in [game["id"] for game in device.games()]


def test_games_that_a_release_stored_go_on_and_go_to_the_history(device):
    page = device.page
    page.goto("/robots.txt")
    for text in STORED:
        device.store(json.loads(text))

    page.goto("/offline")
    unfinished = page.locator("#unfinished a")
    expect(unfinished).to_contain_text(["Первоклассник", "Вдвоём на одном устройстве"])
    unfinished.first.tap()
    expect(device.moves).to_have_count(2)
    device.play("порт")
    expect(device.moves).to_have_count(4)
    device.enter("/local/bulls?players=2")
    expect(page.locator("#guesses").get_by_role("button", name="А, нет в слове")).to_be_visible()
    device.find_secret()
    expect(page.locator("#local-fate a")).to_be_visible()
    assert device.history() == ["bulls", "bulls"]


def test_a_browser_that_keeps_nothing_still_plays_and_says_so(device):
    device.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    device.enter("/local/bulls").expect_told("ничего не сохраняет")
    device.guess(NEVER_DEALT)
    resign(device)
    expect(device.page.locator("#secret")).not_to_be_empty()
    expect(device.page.locator("#local-fate")).to_be_empty()


def test_a_level_that_needs_the_network_says_so(device):
    device.page.goto("/local/slovoboy?level=5")
    expect(device.page.locator("#local-problem")).to_contain_text("4")
    expect(device.page.locator("#local-failure")).to_be_visible()
