"""A person at a game's page, and the ways that tests set games up for them."""

import re

from playwright.sync_api import expect

# No letter is here twice, so a word has only one set of cells.
BOARD = "бусын" + "желиг" + "пярьш" + "зкотв" + "дмачй"
# With these, seat 0 takes the base of an opponent who keeps out of the way.
MARCH = ["кот", "порт", "лик", "лес", "сок"]


def cells(word):
    return {"cells": [BOARD.index(letter) for letter in word]}


class Player:
    def __init__(self, page):
        self.page = page
        self.game = None
        self.word = page.locator("#word")
        self.problem = page.locator("#problem")
        self.status = page.locator("#status")
        self.result = page.locator("#result")
        self.moves = page.locator("#moves li")

    def call(self, method, path, **body):
        """Calls the API with this browser's cookies."""
        response = self.page.request.fetch(
            f"/api/v1{path}", method=method, data=body or None, headers=self._csrf()
        )
        assert response.ok, response.text()
        return response.json() if response.body() else None

    def become_guest(self):
        if not self.page.request.get("/api/v1/me").ok:
            form = {"kind": "bulls"}
            self.page.request.post("/play", form=form, headers=self._csrf(), max_redirects=0)
        return self

    def start(self, kind, **terms):
        """Alone, or against the computer."""
        return self.open(self.become_guest().call("POST", "/games", kind=kind, **terms))

    def accept(self, challenge):
        return self.open(self.become_guest().call("POST", f"/challenges/{challenge['id']}/accept"))

    def open(self, game):
        self.game = game
        self.page.goto(f"/games/{game['id']}")
        return self

    def snapshot(self):
        return self.call("GET", f"/games/{self.page.url.rsplit('/', 1)[1]}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def cell(self, letter):
        return self.page.locator(f"[data-cell='{BOARD.index(letter)}']")

    def type(self, word):
        self.word.focus()
        self.page.keyboard.type(word)

    def play(self, word):
        self.type(word)
        self.page.keyboard.press("Enter")

    def await_turn(self):
        expect(self.page).to_have_title(re.compile("Ваш ход"))

    def _csrf(self):
        if not self.page.context.cookies():
            self.page.request.get("/bulls/lesson")
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        return {"X-CSRFToken": cookies["csrftoken"]}
