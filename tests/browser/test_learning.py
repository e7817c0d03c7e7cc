import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from games.engines.puzzles.base import Task
from games.engines.puzzles.judging import judge
from tests.browser.players import BYSTANDING, MARCH, Player
from tests.browser.test_game_pages import expect_on_first_screen, inspect
from tests.support import checker


@pytest.fixture
def player(new_page):
    return Player(new_page(phone=True))


def task_on(page):
    shown = page.evaluate("JSON.parse(document.getElementById('puzzle').textContent)")
    return Task(shown["goal"], shown["seat"], shown["view"])


def make(player, move):
    if "word" in move:
        return player.play(move["word"])
    for cell in move["cells"]:
        player.page.locator(f"[data-cell='{cell}']").tap()
    return player.page.locator("#confirm").tap()


def test_a_newcomer_solves_a_puzzle_of_each_goal_then_fails_one_and_sees_why(player, lists):
    page, verdict = player.page, player.page.locator("#verdict")
    for title in ("Вычислите слово", "Победа в два хода", "Спасите партию"):
        page.goto("/puzzles")
        with page.expect_navigation():
            page.get_by_role("link", name=title).tap()
        expect_on_first_screen(page, "#task", "#first-try", "#confirm")
        assert page.locator(".stage").evaluate("(it) => it.getBoundingClientRect().bottom") <= 640
        first, *rest = judge(task_on(page), [], lists).solution
        make(player, first)
        for move in rest:
            expect(verdict).to_contain_text("Соперник")
            page.reload()
            expect(page.locator("#played")).to_be_visible()
            make(player, move)
        expect(verdict).to_contain_text("Решено!")
        expect(page.locator("#own-rating")).to_contain_text("+")
        expect_on_first_screen(page, "#verdict", "#next-puzzle")

    with page.expect_navigation():
        page.locator("#next-puzzle").tap()
    board = checker.Board(*task_on(page), lists.nouns, lists.rude)
    moves = board.moves(board.owners, board.me, board.everyday)
    word, cells = next(move for move in moves if not board.is_right(*move))
    page.context.set_offline(True)
    make(player, {"cells": cells})
    expect(player.problem).to_contain_text("Нет связи")
    expect(player.word).to_have_value(word)
    page.context.set_offline(False)
    page.locator("#confirm").tap()
    expect(verdict).to_contain_text("соперник выигрывает словом")
    expect(page.locator("[data-order='1']")).to_be_visible()
    inspect(page)
    page.locator("#solution").tap()
    expect(verdict).to_contain_text("Решение:")
    page.goto("/puzzles")
    expect(page.locator("[data-kind=puzzles]")).to_contain_text("Решено 3 из 4")


def test_a_puzzle_solved_in_many_tabs_at_once_moves_the_rating_once(site, lists):
    guest = site.guest()
    shown = guest.get("/puzzles/next?goal=deduce")
    moves = judge(Task("deduce", 0, shown["view"]), [], lists).solution
    with ThreadPoolExecutor(4) as pool:
        path = f"/puzzles/{shown['id']}/tries"
        answers = list(pool.map(lambda _: guest.post(path, moves=moves), range(4)))
    assert sum(answer["player"]["change"] is not None for answer in answers) == 1
    assert guest.get("/me/puzzles")["tried"] == 1


def beat_with_hints(player):
    page, hint = player.page, player.page.locator("#hint-text")
    player.start("slovoboy", level=2, seat=0, turn_seconds=0)
    page.locator("#hint").tap()
    expect(page.locator("#hint-dialog")).to_contain_text("не идёт в таблицу лидеров")
    page.locator("#hint-confirm").tap()
    while True:
        expect(page.locator(".cell.hinted").first).to_be_visible()
        hint.get_by_role("button").tap()
        expect(hint).to_contain_text("первая")
        hint.get_by_role("button").tap()
        expect(hint).to_contain_text("Попробуйте")
        page.locator("#confirm").tap()
        expect(hint).to_be_empty()
        expect(page.locator("#near-seat.to-move, #game.over")).to_be_visible()
        if player.result.is_visible():
            return "won" in player.result.get_attribute("class")
        page.locator("#hint").tap()


def test_hints_beat_level_2_and_the_win_is_only_practice(player):
    # The board and the computer are random, so a rare loss is played again.
    assert any(beat_with_hints(player) for _game in range(3))
    expect(player.page.locator("#result-title")).to_be_in_viewport()
    expect(player.page.locator(".after-win")).to_be_hidden()
    expect(player.page.locator(".first-win")).to_be_hidden()


def test_a_hint_for_a_secret_says_first_what_it_costs(player):
    page = player.start("bulls").page
    page.locator("#hint").tap()
    expect(page.locator("#hint-dialog")).to_contain_text("15")
    page.locator("#hint-confirm").tap()
    for text in ("Подход", "есть буква"):
        expect(page.locator("#hint-text")).to_contain_text(text)
        expect_on_first_screen(page, "#hint", "#hint-text", "#keyboard")
        page.locator("#hint-text button").tap()
    expect(player.word).to_have_value(re.compile("^.{5}$"))


def test_a_review_shows_why_lets_a_word_be_tried_and_plays_on(player, site):
    page, opponent = player.page, player.meet(site.guest(), turn_seconds=0)
    for own, theirs in zip(MARCH, [*BYSTANDING, None], strict=True):
        player.await_turn()
        player.play(own)
        if theirs:
            opponent.play(theirs)
            expect(player.moves.last).to_contain_text(theirs)
    page.locator("#open-review").tap()
    expect(page.locator(".moment[aria-pressed=true]")).to_be_visible()
    player.button("Показать ход 8").tap()
    page.locator("#why").tap()
    expect(player.status).to_contain_text("выигрывает")
    page.locator("#coach-best").tap()
    best = page.locator("#coach-words button").first.inner_text()
    page.locator("#coach-try").tap()
    player.play(best.replace("ё", "е"))
    expect(player.status.locator(".badge.success")).to_be_visible()
    with page.expect_navigation():
        page.locator("#coach-play").tap()
    game = player.snapshot()
    assert game["assisted"] and game["view"]["moves"][8]["word"] == best.replace("ё", "е")
