"""A person at a device that keeps games of its own."""

import json
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.players import BOARD, Player
from tests.support.programs import eventually

KEPT = """Object.entries(localStorage).filter(([key]) => key.startsWith("local-game:"))
    .map(([, text]) => JSON.parse(text))"""
SECRET = "JSON.parse(localStorage[`local-game:${history.state.local}`]).setup.secret"
HINTS_TAKEN = "JSON.parse(localStorage[`hints:${history.state.local}:0`] ?? null)?.steps.length"
CACHED = """async () => {
    const cache = await caches.open("offline");
    const read = async (request) => [request.url, await (await cache.match(request)).text()];
    return Object.fromEntries(await Promise.all((await cache.keys()).map(read)));
}"""
NEVER_DEALT = "бегут"


class Device(Player):
    def visit(self, path="/"):
        """Stays until play with no network is ready."""
        self.page.goto(path)
        return self.expect_offline("ready")

    def expect_offline(self, state):
        expect(self.page.locator("html")).to_have_attribute("data-offline", state)
        return self

    def expect_stand_in(self):
        expect(self.page.locator("h1")).to_have_text("Нет связи")

    def expect_told(self, text):
        expect(self.page.locator(".toasts")).to_contain_text(text)

    def enter(self, path):
        self.page.goto(path)
        expect(self.page.locator("#entry")).to_be_visible()
        return self

    def enter_on_board(self, query="players=2", **changes):
        """A game of Slovoboy on BOARD."""
        self.enter(f"/local/slovoboy?{query}")
        [game] = self.games()
        self.store(game | {"setup": {"letters": BOARD}} | changes)
        self.page.reload()
        expect(self.cell("б")).to_have_text("б")
        return self

    def games(self):
        return self.page.evaluate(KEPT)

    def store(self, game):
        script = "([key, text]) => localStorage.setItem(key, text)"
        self.page.evaluate(script, [f"local-game:{game['id']}", json.dumps(game)])

    def store_finished(self, secret="кучер"):
        """As whoever is here would have left it."""
        owner = json.loads(self.page.evaluate("localStorage.owner") or '""')
        game = {"id": str(uuid4()), "owner": owner, "kind": "bulls", "isShared": False}
        self.store(
            game | {"setup": {"secret": secret}, "moves": [{"word": secret}], "ending": "played"}
        )

    def cached(self):
        """The text of each file, by its address."""
        return self.page.evaluate(CACHED)

    def history(self):
        """The kinds of the player's finished games."""
        return sorted(game["kind"] for game in self.call("GET", "/me/history")["items"])

    def guess(self, word):
        rows = self.page.locator("#guesses .strokes")
        before = rows.count()
        self.play(word)
        expect(rows).to_have_count(before + 1)

    def find_secret(self):
        self.play(self.page.evaluate(SECRET))
        expect(self.result).to_contain_text("Отгадано")

    def take_turn(self):
        """Against the computer, by the hint's word. False once the game is over."""
        due = self.page.locator("#pass[aria-disabled=false]:visible, #result:visible")
        expect(due).to_be_visible()
        if self.result.is_visible():
            return False
        before, hint = self.moves.count(), self.page.locator("#hint")
        for step in (1, 2, 3):
            hint.click()
            eventually(lambda step=step: self.page.evaluate(HINTS_TAKEN) == step)
        if self.word.input_value():
            self.page.click("#confirm")
        else:
            self.page.click("#pass")
            self.page.click("#pass-confirm")
        expect(self.moves.nth(before)).to_be_attached()
        return True
