"""Profiles, settings and moderation in a real browser, with real sockets and streaming."""

import csv
import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.browser.players import PASSWORD, Player
from tests.support.outsider import Outsider

DISMISSED = 4401


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def make_token(page, site):
    page.goto("/settings")
    press(page, "Создать токен")
    return Outsider(site.url, page.locator("#token").inner_text())


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda message: False)
    return closed.value.rcvd.code


def cookie_socket(page, site, game):
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    path = f"/ws/games/{game['id']}"
    return Outsider(site.url).socket(path, origin=site.url, additional_headers={"Cookie": cookies})


def test_a_guest_signs_up_downloads_their_games_and_signs_out(new_page, site):
    page = new_page(phone=True)
    player = Player(page).become_guest()
    game = player.call("POST", "/games", kind="bulls")
    with cookie_socket(page, site, game) as socket:
        assert socket.until()["seat"] == 0
        Player(page).sign_up("Архивариус")
        assert closing_code(socket) == DISMISSED

    program = make_token(page, site)
    for _ in range(100):  # With the guest's two, more than one batch.
        program.post("/games", kind="bulls")
    page.goto("/players/Архивариус")
    with page.expect_download() as download:
        page.get_by_role("link", name="Скачать CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[-2]["id"]) == (102, game["id"])

    page.select_option("[name=result]", "win")
    press(page, "Показать")
    expect(page.get_by_text("Таких партий нет.")).to_be_visible()

    with cookie_socket(page, site, game) as socket, program.watch(game) as other:
        assert socket.until()["seat"] == other.until()["seat"] == 0
        page.goto("/accounts/logout/")
        page.locator("main form button").click()
        assert closing_code(socket) == DISMISSED
        program.move(game, {"word": "столы"})
        assert other.until(lambda snapshot: snapshot["ply"] == 1)


def test_preferences_apply_at_once_and_last(new_page):
    page = new_page()
    page.goto("/settings")
    with page.expect_response("**/preferences"):
        press(page, "Тёмная")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator("#preferences").get_by_role("button", name="English").click()
    expect(page.get_by_role("button", name="Dark", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def test_revoking_a_token_or_deleting_the_account_closes_sockets(new_page, site):
    page = new_page()
    Player(page).sign_up("Уходящий")
    kept, revoked = make_token(page, site), make_token(page, site)
    page.reload()
    expect(page.get_by_role("button", name="Отозвать")).to_have_count(2)
    game = kept.post("/games", kind="bulls")
    with kept.watch(game) as first, revoked.watch(game) as second:
        assert first.until()["seat"] == second.until()["seat"] == 0
        page.get_by_role("button", name="Отозвать").first.click()
        assert closing_code(second) == DISMISSED
        assert kept.get("/me")["name"] == "Уходящий"

        page.goto("/settings/delete")
        page.fill("[name=password]", PASSWORD)
        press(page, "Удалить навсегда")
        assert closing_code(first) == DISMISSED
    expect(page.get_by_text(re.compile("запись удалена"))).to_be_visible()
