"""What most players do, in Firefox and in WebKit, Safari's engine."""

import secrets

from selenium.webdriver import Keys

from games.engines.puzzles.base import Task
from games.engines.puzzles.judging import judge
from tests.support.programs import eventually

GAME = r"/games/\w+"
# No letter is here twice, so a word has only one set of cells.
BOARD = "бусын" + "желиг" + "пярьш" + "зкотв" + "дмачй"


def tap_cells(visitor, cells):
    for cell in cells:
        visitor.tap(f"[data-cell='{cell}']")


def tap_keys(visitor, word):
    for letter in word:
        visitor.tap("#keyboard button", letter)


def test_the_lesson_and_then_the_computer(visitor):
    visitor.open("/slovoboy/lesson")
    for word in ("кот", "порт", "лес", "сок"):
        visitor.see("#lesson-steps p", word.upper())
        visitor.play(word)
    visitor.inspect("lesson")
    visitor.tap("button", "Сыграть по-настоящему")
    visitor.await_path(GAME)
    visitor.see(".cell", count=25)
    visitor.tap("#resign")
    visitor.see("dialog[open]")
    visitor.inspect("dialog")
    visitor.tap("#resign-confirm")
    visitor.see("#result")


def test_slovoboy_by_tap_and_keyboard_with_a_reload(visitor, site):
    rival = site.guest()
    challenge = rival.post("/challenges", kind="slovoboy", seat=1, board=BOARD, turn_seconds=0)
    visitor.open(challenge["url"].removeprefix(site.url))
    visitor.tap("button", "Принять и играть")
    path = visitor.await_path(GAME)
    visitor.await_turn()
    visitor.play("кот")
    eventually(lambda: rival.get(path)["ply"] == 1)
    rival.move(rival.get(path), {"cells": [BOARD.index(letter) for letter in "сын"]})
    visitor.see(".last", "ы")

    tap_cells(visitor, map(BOARD.index, "по"))
    visitor.driver.refresh()
    visitor.await_turn()
    tap_cells(visitor, map(BOARD.index, "рт"))
    visitor.inspect("slovoboy")
    visitor.tap("#confirm")
    eventually(lambda: rival.get(path)["ply"] == 3)
    assert [move["word"] for move in rival.get(path)["view"]["moves"]] == ["кот", "сын", "порт"]
    rival.post(f"{path}/resign")
    visitor.see("#result", "Вы победили!")


def test_bulls_from_the_home_page_with_a_reload_and_then_signing_up(visitor, site):
    visitor.open("/")
    visitor.inspect("home")
    visitor.tap(".quick-play [value=bulls]")
    path = visitor.await_path(GAME)
    secret = site.secret_of(path.rsplit("/", 1)[1])
    visitor.play("столы")  # A plural is never the secret.
    visitor.see("#guesses .strokes", count=1)
    visitor.tap("#guesses button", "ы")
    visitor.driver.refresh()
    visitor.see("#guesses button[aria-label='Ы, нет в слове']")
    tap_keys(visitor, secret)
    visitor.inspect("bulls")
    visitor.tap("#confirm")
    visitor.see("#result", "Отгадано за 2 попытки.")
    visitor.inspect("result")

    name = f"Player{secrets.randbelow(10**9)}"
    # Not by a tap, which misses if the word's meaning arrives just then and moves the link.
    link = "return document.querySelector('#result a[href*=signup]').href"
    visitor.driver.get(visitor.wait(lambda: visitor.read(link)))
    visitor.fill("[name=username]", name)
    visitor.fill("[name=password1]", "correct horse")
    visitor.inspect("sign-up")
    visitor.fill("[name=password2]", "correct horse" + Keys.ENTER)
    visitor.see(".site-account", name)


def test_an_invitation_to_a_duel_in_the_other_browser(visitor, friend, site):
    visitor.open("/")
    visitor.tap(".game-actions button[value=bulls-duel]")
    visitor.see("#link")
    visitor.inspect("invitation")
    friend.driver.get(visitor.read("return document.getElementById('link').value"))
    friend.tap("button", "Принять и играть")
    path = friend.await_path(GAME)
    assert visitor.await_path(GAME) == path

    secret = site.secret_of(path.rsplit("/", 1)[1])
    both = (visitor, friend)
    [first] = eventually(lambda: [each for each in both if "Ваш ход" in each.driver.title])
    second = friend if first is visitor else visitor
    first.play("столы")
    second.await_turn()
    tap_keys(second, secret)
    second.inspect("duel")
    second.tap("#confirm")
    second.see("#result", "Вы победили!")
    first.see("#result", "Вы проиграли")


def test_a_pupil_joins_a_class_and_solves_a_puzzle(visitor, site, lists):
    leader = site.guest()
    site.sql("UPDATE accounts_user SET is_guest = 0 WHERE username = ?", leader.get("/me")["name"])
    club = leader.post("/clubs", name="5 «Б»", is_class=True)
    visitor.open("/join")
    visitor.fill("#code", club["code"].lower() + Keys.ENTER)
    visitor.fill("#name", "Аня")
    visitor.tap("button", "Вступить")
    visitor.see("#members", "Аня")
    visitor.inspect("class")

    visitor.open("/puzzles")
    visitor.tap("a.item", "Спасите партию")
    visitor.see(".cell", count=25)
    shown = visitor.read("return JSON.parse(document.getElementById('puzzle').textContent)")
    [move] = judge(Task(shown["goal"], shown["seat"], shown["view"]), [], lists).solution
    tap_cells(visitor, move["cells"])
    visitor.tap("#confirm")
    visitor.see("#verdict", "Решено!")
    visitor.inspect("puzzle")


def test_an_uncaught_error_is_noticed(visitor):
    """Otherwise a browser that kept its errors from the driver would hide them all."""
    visitor.open("/")
    provoking = """
        navigator.clipboard.writeText = () => Promise.reject();
        document.execCommand = null;
        document.body.dataset.copy = "anything";
        document.body.click();
    """
    # A tap does nothing until the page's scripts have run.
    assert "execCommand" in eventually(lambda: visitor.read(provoking) or visitor.take_error())
