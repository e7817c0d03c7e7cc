"""Play on the device in Firefox and WebKit."""

import time

from tests.browser.devices import HINTS_TAKEN, KEPT, NEVER_DEALT, SECRET
from tests.other_browsers import drivers
from tests.other_browsers.visitor import Visitor
from tests.support.site import Site


def reload(visitor):
    """The driver's own is a forced one, which goes past a service worker."""
    visitor.read("self.isOld = true; location.reload()")
    visitor.wait(lambda: visitor.read("return !self.isOld"))


def take_turn(visitor):
    """By the hint's word. False once the game is over."""
    visitor.see("#pass[aria-disabled=false], #result")
    if visitor.texts("#result"):
        return False
    count = "return document.querySelectorAll('#moves li').length"
    before = visitor.read(count)
    for step in (1, 2, 3):
        visitor.tap("#hint")
        visitor.wait(lambda step=step: visitor.read(f"return {HINTS_TAKEN}") == step)
    if visitor.read("return document.getElementById('word').value"):
        visitor.tap("#confirm")
    else:
        visitor.tap("#pass")
        visitor.tap("#pass-confirm")
    visitor.wait(lambda: visitor.read(count) > before)
    return True


def play_bulls_through_a_reload(visitor):
    visitor.open("/local/bulls")
    visitor.play(NEVER_DEALT)
    visitor.see("#guesses .strokes", count=1)
    reload(visitor)
    visitor.see("#guesses .strokes", count=1)
    visitor.inspect("local-bulls")
    visitor.play(visitor.read(f"return {SECRET}"))
    visitor.see("#result", "Отгадано за 2 попытки")


def test_a_local_game_is_played_and_goes_to_the_history(visitor):
    play_bulls_through_a_reload(visitor)
    visitor.tap("#local-fate a")
    visitor.await_path(r"/games/\w+")


def test_after_one_visit_firefox_plays_both_games_with_the_server_stopped(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    with Site(tmp_path / "site") as site:
        with drivers.firefox(tmp_path, profile) as driver:
            visitor = Visitor(driver, site, tmp_path).arrive()
            driver.add_cookie(
                {"name": "django_language", "value": "ru", "expiry": int(time.time()) + 3600}
            )
            visitor.open("/")
            visitor.see("html[data-offline=ready]")
        site.stop()

        with drivers.firefox(tmp_path, profile) as driver:
            visitor = Visitor(driver, site, tmp_path)
            visitor.open("/")
            visitor.see("h1", "Нет связи")
            visitor.tap("a[href$='level=1']")
            assert take_turn(visitor)
            reload(visitor)
            visitor.see("#far-word:not(:empty)")
            visitor.inspect("local-slovoboy")
            while take_turn(visitor):
                pass
            play_bulls_through_a_reload(visitor)

            site.start()
            visitor.tap("#local-fate a")
            visitor.await_path(r"/games/\w+")
            visitor.wait(lambda: all("url" in game for game in visitor.read(f"return {KEPT}")))
            history = visitor.read("return fetch('/api/v1/me/history').then((r) => r.json())")
            assert sorted(game["kind"] for game in history["items"]) == ["bulls", "slovoboy"]
            assert visitor.take_error() is None
