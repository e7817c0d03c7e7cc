"""A person at a game's page, and the ways that tests set games up for them."""

import json
import re

from playwright.sync_api import expect

from tests.support.programs import eventually

# No letter is here twice, so a word has only one set of cells.
BOARD = "бусын" + "желиг" + "пярьш" + "зкотв" + "дмачй"
# With these, seat 0 takes the base of an opponent who keeps out of the way.
MARCH = ["кот", "порт", "лик", "лес", "сок"]
BYSTANDING = ["сын", "ус", "бусы", "уж"]
PASSWORD = "correct horse"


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

    def meet(self, outsider, kind="slovoboy", *, seat=0, **terms):
        """Takes this seat against a program, on BOARD if the game has one."""
        if kind == "slovoboy":
            terms.setdefault("board", BOARD)
        self.accept(outsider.post("/challenges", kind=kind, seat=1 - seat, **terms))
        return Opponent(outsider, self.game["id"])

    def sign_up(self, name):
        self.page.goto("/accounts/signup/")
        self.page.fill("[name=username]", name)
        for field in ("password1", "password2"):
            self.page.fill(f"[name={field}]", PASSWORD)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        assert "/signup" not in self.page.url, f"{name} was refused. Does another test use it?"
        return self

    def open(self, game):
        self.game = game
        self.page.goto(f"/games/{game['id']}")
        return self

    def arrive(self, url):
        """Unlike `wait_for_url`, this lets the page change its mind on the way."""
        expect(self.page).to_have_url(url)
        self.page.wait_for_load_state()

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


class Opponent:
    def __init__(self, outsider, game_id):
        self.outsider = outsider
        self.path = f"/games/{game_id}"

    def snapshot(self):
        return self.outsider.get(self.path)

    def move(self, move):
        def my_turn():
            game = self.snapshot()
            return game["turn"] == game["seat"] and game

        return self.outsider.move(eventually(my_turn), move)

    def play(self, word):
        return self.move(cells(word))

    def post(self, action):
        return self.outsider.post(f"{self.path}/{action}")


class Line:
    """Stands between a page and its sockets, to lose or hold what passes. Make it before `goto`.
    It passes things on only during a call to Playwright, so wait on the page, not on the API."""

    def __init__(self, page):
        self.sends = self.receives = True
        self.sent = []
        self.sockets = []
        page.route_web_socket("**/ws/games/*", self._connect)

    def cut(self):
        self.sockets[-1].close(code=1001)

    def _connect(self, socket):
        self.sockets.append(socket)
        if not (self.sends or self.receives):
            return  # It looks open, and stays dead even when the line is back.
        server = socket.connect_to_server()

        def upward(text):
            self.sent.append(json.loads(text))
            if self.sends:
                server.send(text)

        socket.on_message(upward)
        server.on_message(lambda text: self.receives and socket.send(text))
