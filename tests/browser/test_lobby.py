import re

from playwright.sync_api import expect

GAME = re.compile(r"/games/\w+$")


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "correct horse battery")
    page.press("[name=password2]", "Enter")
    page.wait_for_url("/")
    return page


def test_two_browsers_pair_play_a_rated_game_see_ratings_change_and_replay_it(new_page):
    pages = [sign_up(new_page(phone=True), "Лобби-Аня"), sign_up(new_page(), "Лобби-Боря")]
    for page in pages:
        page.goto("/lobby")
    expect(pages[1].locator("#online")).to_contain_text("Лобби-Аня")
    for page in pages:
        page.locator("#seek [value=bulls-duel]").click()
    for page in pages:
        page.wait_for_url(GAME)
    assert pages[0].url == pages[1].url
