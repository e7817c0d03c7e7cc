"""However a word is entered, the same letters arrive, and nothing else does."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = { clipboardData, bubbles: true, cancelable: true };
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
}"""


@pytest.fixture
def player(new_page):
    return Player(new_page()).start("bulls")


def key(player, letter):
    return player.page.locator("#keyboard button", has_text=letter)


def test_pasted_text_is_normalised_or_refused_by_name(player):
    for text, word in [
        (" РУЧКА ", "ручка"),
        ("ру\u0301чка", "ручка"),
        ("акте\u0308р", "актер"),
        ("маи\u0306ор", "майор"),
    ]:
        player.page.evaluate(PASTE, text)
        expect(player.page.locator("#slots")).to_have_text(word)

    for text, problem in [
        ("ручками", "ровно пять"),
        ("берёт", "«Е» повторяется"),
        ("pучкa", "p, a"),
    ]:
        player.page.evaluate(PASTE, text)
        expect(player.problem).to_contain_text(problem)
    player.page.keyboard.press("Enter")
    expect(player.word).to_have_value("pучкa")
    assert player.snapshot()["ply"] == 0


def test_both_spellings_of_a_word_are_one_guess_shown_with_its_dots(site, new_page):
    challenge = site.guest().post("/challenges", kind="bulls", secret="кучер")
    player = Player(new_page()).accept(challenge)

    player.play("актер")
    expect(player.moves.get_by_role("link", name="актёр")).to_have_attribute(
        "href", "https://ru.wiktionary.org/wiki/%D0%B0%D0%BA%D1%82%D1%91%D1%80"
    )
    player.play("актёр")

    expect(player.problem).to_contain_text("уже было")
    assert player.snapshot()["ply"] == 1


def test_a_latin_layout_types_by_the_place_of_the_key(player):
    for keys, word in [("hexrf", "ручка"), (",e[nf", "бухта"), ("]'`;.", "ъэежю")]:
        player.word.blur()
        player.page.keyboard.type(keys)
        expect(player.word).to_have_value(word)
        player.page.keyboard.press("Escape")


def test_every_letter_has_a_button_and_two_quick_taps_are_two(new_page):
    player = Player(new_page(phone=True)).start("bulls")
    expect(player.page.locator("#keyboard button")).to_have_count(32)

    for letter in "ъэее":
        key(player, letter).tap()
    expect(player.word).to_have_value("ъэее")
    erase = player.button("Стереть последнюю букву").bounding_box()
    for _ in range(2):
        player.page.touchscreen.tap(erase["x"] + 20, erase["y"] + 20)

    expect(player.word).to_have_value("ъэ")
    expect(player.word).not_to_be_focused()
    expect(key(player, "ъ")).to_have_css("touch-action", "manipulation")
    assert player.page.evaluate("visualViewport.scale") == 1


def test_a_keyboard_that_names_no_keys_composes_a_word(new_page):
    player = Player(new_page(phone=True)).start("bulls")
    android = player.page.context.new_cdp_session(player.page)
    player.word.tap()

    for text in ("Р", "Ру", "Руч", "Ру", "Руб"):
        unnamed = {"type": "rawKeyDown", "key": "Unidentified", "windowsVirtualKeyCode": 229}
        android.send("Input.dispatchKeyEvent", unnamed)
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        android.send("Input.imeSetComposition", {"text": text, **caret})
        expect(player.page.locator("#slots")).to_have_text(text.lower())
    android.send("Input.insertText", {"text": "Рубль "})

    expect(player.word).to_have_value("рубль")


def test_enter_after_clicks_confirms_once_however_often_it_is_pressed(player):
    for letter in "бухты":
        key(player, letter).click()
    for _ in range(2):
        player.page.keyboard.press("Enter")

    expect(player.moves).to_have_count(1)
    expect(player.word).to_have_value("")
    expect(player.problem).to_be_empty()
    assert player.snapshot()["ply"] == 1


def test_shortcuts_and_other_fields_type_nothing(player):
    player.page.evaluate("""() => {
        window.prevented = [];
        addEventListener("keydown", (event) => prevented.push(event.defaultPrevented));
        document.body.append(Object.assign(document.createElement("input"), { id: "other" }));
    }""")

    for shortcut in ("Control+r", "Control+c", "Meta+c", "Alt+d"):
        player.page.keyboard.press(shortcut)
    player.page.locator("#other").press_sequentially("hexrf")

    expect(player.page.locator("#other")).to_have_value("hexrf")
    expect(player.word).to_have_value("")
    assert not any(player.page.evaluate("prevented"))


def test_a_browser_is_told_to_translate_no_tile(site, player):
    translatable = (
        "[...document.querySelectorAll('.tile')].filter(t => t.textContent && t.translate)"
    )
    player.play("бухты")
    for _ in range(2):
        player.page.locator("#guesses button").first.click()
    assert player.page.evaluate(translatable) == []

    player.meet(site.guest())
    expect(player.page.locator(".cell")).to_have_count(25)
    assert player.page.evaluate(translatable) == []
