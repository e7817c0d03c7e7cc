"""Takes the README's pictures, on a site of its own that is played as the browser tests play."""

import base64
import os
import re
import tempfile
from random import Random

import django
from django.conf import settings
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tools.previews import ROOT, launch

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.dictionary.building.builder import load_lists
from games.engines.slovoboy.player import choose_move
from games.rules.base import Json
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.players import Player
from tests.support.programs import eventually
from tests.support.site import Site

IMAGES = ROOT / "docs/images"
FAMILY = {
    "Папа Коли": ["ручка", "ветка", "сапог", "билет", "дымок", "шпиль"],
    "Бабушка Нина": ["ручка", "билет", "сапог"],
    "Коленька": ["ветка", "шпиль", "ручка", "дымок", "сапог", "билет", "фильм"],
    "Мама Коли": ["сапог", "ручка", "билет", "дымок"],
}
SHEET = "display: flex; align-items: start; gap: 20px; margin: 20px; background: #ece5d6"
FRAME = "width: 360px; border: 1px solid #968a76; border-radius: 18px"


def visitor(browser: Browser, site: Site, **options: object) -> Player:
    context = browser.new_context(
        base_url=site.url, locale="ru-RU", reduced_motion="reduce", **options
    )
    context.add_init_script("navigator.share = async ({text}) => { window.shared = text; }")
    return Player(context.new_page())


def play_slovoboy(player: Player, turns: int) -> Json | None:
    """Against the computer. Returns the move to make next, unless the game has ended."""

    def answered() -> Json | None:
        seen = player.snapshot()
        return seen if seen["outcome"] or seen["turn"] == 0 else None

    lists = load_lists(settings.DICTIONARY_DIR)
    player.start("slovoboy", level=2, seat=0)
    for turn in range(turns + 1):
        game = eventually(answered)
        if game["outcome"]:
            return None
        move = choose_move(game["view"], 0, 3, lists, Random(turn))
        if turn < turns:
            player.call("POST", f"/games/{game['id']}/moves", ply=game["ply"], move=move)
    return move


def family_result(browser: Browser, site: Site) -> Page:
    """The first of them makes a table, and the last is looking at everybody's scores."""
    link = None
    for name, misses in FAMILY.items():
        player = visitor(browser, site, **PHONE, device_scale_factor=2)
        page = player.page
        page.goto(link or "/daily")
        if link:
            page.fill("#name", name)
        player.button("Вступить и играть" if link else "Играть").click()
        page.wait_for_url(re.compile("/games/"))
        secret = site.secret_of(player.snapshot()["id"])
        for number, word in enumerate([*(each for each in misses if each != secret), secret], 1):
            player.play(word)
            expect(page.locator("#guesses > li")).to_have_count(number)
        if not link:
            page.fill("#name", name)
            player.button("Получить ссылку для чата").click()
            player.button("Поделиться").click()
            link = page.wait_for_function("window.shared").json_value().split()[-1]
    expect(page.locator("#daily-scores li:has(b)")).to_have_count(len(FAMILY))
    return page


def save(page: Page, name: str) -> None:
    """Playwright itself writes no WebP."""
    session = page.context.new_cdp_session(page)
    clip = {"x": 0, "y": 0, **page.viewport_size, "scale": 1440 / page.viewport_size["width"]}
    shot = session.send("Page.captureScreenshot", {"format": "webp", "quality": 85, "clip": clip})
    (IMAGES / name).write_bytes(base64.b64decode(shot["data"]))


def phones(browser: Browser, site: Site) -> None:
    player = visitor(browser, site, **PHONE, device_scale_factor=2)
    player.page.goto("/")
    shots = [player.page.screenshot()]
    move = play_slovoboy(player, 2)
    player.await_turn()
    player.page.reload()
    for cell in move["cells"]:
        player.page.tap(f"[data-cell='{cell}']")
    player.page.wait_for_timeout(500)
    shots += [player.page.screenshot(), family_result(browser, site).screenshot()]
    images = "".join(
        f'<img style="{FRAME}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
        for shot in shots
    )
    sheet = browser.new_page(viewport={"width": 1166, "height": 682})
    sheet.set_content(f'<body style="{SHEET}">{images}')
    save(sheet, "phone.webp")


def review(browser: Browser, site: Site) -> None:
    player = visitor(browser, site, **DESKTOP, color_scheme="dark")
    if play_slovoboy(player, 12):
        player.call("POST", f"/games/{player.game['id']}/resign")
    player.button("Разбор").click()
    expect(player.page.locator(".graph")).to_be_visible()
    back = player.button("Предыдущий ход")
    while not player.page.locator("#better").is_visible() and back.is_enabled():
        back.click()
    save(player.page, "review.webp")


def main() -> None:
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(f"{folder}/site")
        with site, sync_playwright() as playwright:
            browser = launch(playwright)
            phones(browser, site)
            review(browser, site)


if __name__ == "__main__":
    main()
