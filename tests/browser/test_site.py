"""The home page, and what every page's header and footer do."""

import re

from playwright.sync_api import expect

LIGHT, DARK = "rgb(246, 241, 231)", "rgb(25, 23, 21)"


def test_both_games_start_from_a_phones_first_screen(new_page):
    page = new_page(phone=True)
    page.goto("/")

    for game in ("slovoboy", "bulls"):
        expect(page.locator(f".quick-play [value={game}]")).to_be_in_viewport(ratio=1)
    assert page.locator(".site-header").bounding_box()["height"] == 44
    page.locator(".quick-play [value=slovoboy]").tap()
    expect(page).to_have_url(re.compile("/games/"))


def test_no_card_cuts_off_its_content_at_any_width(new_page):
    page = new_page()
    page.goto("/")

    for width in (320, 360, 640, 720, 768, 928, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        hidden = page.locator(".card").evaluate_all(
            "(cards) => cards.map((card) => card.scrollWidth - card.clientWidth)"
        )
        assert set(hidden) == {0}, width


def test_a_double_tap_sends_a_form_once(new_page):
    page = new_page()
    page.goto("/")

    sent = page.evaluate("""() => {
        const sent = [];
        addEventListener("submit", (event) => {
            sent.push(!event.defaultPrevented);
            event.preventDefault();
        });
        for (const _ of [1, 2]) document.querySelector(".quick-play button").click();
        return sent;
    }""")

    assert sent == [True, False]


def test_the_countdown_follows_the_server_whatever_the_devices_clock_says(new_page):
    page = new_page(timezone_id="Asia/Vladivostok")
    page.clock.set_fixed_time("2001-02-03T04:05:06Z")
    page.goto("/")
    timer = page.get_by_role("timer")

    left = int(timer.get_attribute("data-ms-left")) // 1000
    expect(timer).to_have_text(f"{left // 3600:02}:{left // 60 % 60:02}:{left % 60:02}")


def test_a_stranger_switches_the_theme_and_the_language(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/bulls")
    expect(page.locator("body")).to_have_css("background-color", DARK)

    with page.expect_response("**/preferences"):
        page.get_by_role("button", name="Светлая тема").click()
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    page.get_by_role("button", name="English").click()

    expect(page.locator("h1")).to_have_text("Bulls and Cows")
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    expect(page.get_by_role("button", name="Light theme", pressed=True)).to_be_visible()


def test_the_menu_works_by_keyboard(new_page):
    page = new_page()
    page.goto("/")
    button, menu = page.locator(".menu summary"), page.get_by_role("navigation", name="Меню")

    button.press("Enter")
    page.keyboard.press("Tab")
    expect(menu.get_by_role("link", name="Настройки")).to_be_focused()
    page.keyboard.press("Escape")

    expect(menu).to_be_hidden()
    expect(button).to_be_focused()


def test_a_button_copies_even_without_the_clipboard_api(new_page):
    page = new_page()
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/accounts/login/")
    page.locator("h1").evaluate("(h1) => h1.dataset.copy = 'ручка'")

    page.click("h1")
    expect(page.locator(".toasts")).to_have_text("Скопировано")
    page.press("#id_login", "ControlOrMeta+v")

    expect(page.locator("#id_login")).to_have_value("ручка")
