"""A class, as its people reach it: through browsers, by pages and the API alone."""

import io

import openpyxl
import pytest
from asgiref.sync import async_to_sync
from django.test import Client, TestCase

from accounts.models import User
from games.notifications import actions as notifications
from games.play.models import Game
from tests.support.played import MISSES


class Committing(Client):
    """Does what waits for a request's commit, which the test's own transaction would hold back."""

    def request(self, **request):
        with TestCase.captureOnCommitCallbacks(execute=True):
            return super().request(**request)


class Browser:
    def __init__(self):
        self.client = Committing()

    @classmethod
    def of(cls, name):
        """Signed in to a new account."""
        made = cls()
        made.client.force_login(User.objects.create_user(name, password="correct horse"))
        return made

    @property
    def user(self):
        session = self.client.session
        return User.objects.get(pk=session.get("_auth_user_id") or session["guest"])

    def ask(self, method, path, body=""):
        return getattr(self.client, method)(f"/api/v1{path}", body, "application/json")

    def get(self, path):
        return _accepted(self.client.get(f"/api/v1{path}"))

    def post(self, path, **body):
        return _accepted(self.ask("post", path, body))

    def put(self, path, **body):
        return _accepted(self.ask("put", path, body))

    def delete(self, path):
        return _accepted(self.ask("delete", path))

    def status(self, path):
        return self.client.get(path).status_code

    def text(self, path):
        """All that a page, a call or a workbook says."""
        answer = self.client.get(path, follow=True)
        if answer.streaming:
            return async_to_sync(_read)(answer).decode()
        if answer.content.startswith(b"PK"):
            return str(self.sheets(path))
        return str(answer.json()) if "json" in answer["Content-Type"] else answer.text

    def sheets(self, path):
        book = openpyxl.load_workbook(io.BytesIO(self.client.get(path).content))
        return {sheet.title: list(sheet.values) for sheet in book}

    def open_card(self, code):
        return self.client.post(self.client.post("/join", {"code": code})["Location"])

    def guess(self, game_id, *words):
        for word in words:
            ply = self.get(f"/games/{game_id}")["ply"]
            self.post(f"/games/{game_id}/moves", ply=ply, move={"word": word})

    def solve(self, game_id, misses=0):
        self.guess(game_id, *MISSES[:misses], Game.objects.get(pk=game_id).setup["secret"])

    def told(self):
        notifications.make_due_reminders()
        return [each["text"] for each in self.get("/notifications")["items"]]


class Class:
    def __init__(self, teacher, name="5 «Б»", is_class=True):
        self.teacher = teacher
        made = teacher.post("/clubs", name=name, is_class=is_class)
        self.id, self.code, self.path = made["id"], made["code"], f"/clubs/{made['id']}"

    def come(self, name, browser=None, **form):
        browser = browser or Browser()
        answer = browser.client.post(f"/join/{self.code}", {"name": name, **form})
        assert answer.status_code == 302, answer.context["refusal"].message
        return browser

    def add_leader(self, account, name):
        leader = self.come(name, Browser.of(account))
        self.teacher.put(f"{self.path}/members/{name}", leader=True)
        return leader

    def names(self, reader=None):
        return [each["name"] for each in (reader or self.teacher).get(self.path)["members"]]

    def cards(self):
        items = self.teacher.get(f"{self.path}/cards")["items"]
        return {each["name"]: each["code"] for each in items}

    def remove(self, name):
        self.teacher.delete(f"{self.path}/members/{name}")

    def put_back(self, name):
        [gone] = [each for each in self.teacher.get(self.path)["removed"] if each["name"] == name]
        self.teacher.post(f"{self.path}/removed/{gone['id']}")

    def hold(self, format, *players, by=None, start=True, **terms):
        """The tournament's path."""
        by, kind = by or self.teacher, "bulls" if format == "marathon" else "bulls-duel"
        made = by.post(
            "/tournaments", name="Кубок", format=format, kind=kind, club=self.id, **terms
        )
        path = f"/tournaments/{made['id']}"
        for player in players:
            player.post(f"{path}/join")
        if start:
            by.post(f"{path}/start")
        return path

    def set_word(self, secret="дружба", by=None):
        terms = {"kind": "bulls", "secret": secret, "many": True, "club": self.id}
        return "/challenges/" + (by or self.teacher).post("/challenges", **terms)["id"]


async def _read(answer):
    return b"".join([chunk async for chunk in answer])


def _accepted(answer):
    assert answer.status_code < 300, answer.json()
    return answer.json() if answer.content else None


@pytest.fixture
def teacher(db):
    return Browser.of("Мария Ивановна")


@pytest.fixture
def school(teacher):
    return Class(teacher)
