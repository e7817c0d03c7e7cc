from itertools import combinations
from operator import eq
from random import Random

import pytest

from games.engines.puzzles import clues, miner
from games.engines.puzzles.base import Flaw, Flawed, Goal, Task
from games.engines.puzzles.judging import judge, rating_of
from games.engines.puzzles.tactics import Tactics
from tests.engines.slovoboy.support import only
from tests.support import checker
from tests.support.puzzles import shipped

BOARD_GOALS = [Goal.SAVE, Goal.WIN_IN_TWO]


def task(goal, letters, owners):
    view = {"letters": "".join(letters.split()), "owners": "".join(owners.split()), "played": []}
    return Task(goal, 0, view)


@pytest.mark.parametrize("goal", Goal)
def test_a_new_site_has_300_of_each_goal_from_easy_to_hard(goal):
    ratings = [found.rating for found in shipped(goal)]
    assert len(ratings) >= 300
    assert sum(rating < 1000 for rating in ratings) >= 30
    assert sum(rating > 1500 for rating in ratings) >= 30


def test_no_answer_is_shipped_twice(lists):
    nouns = clues.nouns_of(lists)
    answers = [nouns.fitting(found.task.view["guesses"])[0] for found in shipped("deduce")]
    assert len(set(answers)) == len(answers)


@pytest.mark.parametrize("goal", BOARD_GOALS)
def test_the_first_boards_differ_plainly_and_come_from_short_games(goal):
    views = [found.task.view for found in shipped(goal)[:10]]
    assert max(len(view["played"]) for view in views) <= 25
    for one, other in combinations(views, 2):
        assert sum(map(eq, one["letters"], other["letters"])) < 15


@pytest.mark.parametrize(("goal", "count"), [("save", 4), ("win-in-two", 2), ("deduce", 20)])
def test_the_checker_finds_no_flaw_in_a_sample_of_the_shipped(lists, goal, count):
    for found in Random(1).sample(shipped(goal), count):
        assert checker.flaws(*found.task, lists) == []
        assert rating_of(found.task, lists)


@pytest.mark.parametrize("goal", BOARD_GOALS)
def test_the_checker_agrees_on_right_and_wrong_tries_rare_words_included(lists, goal):
    rng, seen = Random(2), set()
    for found in rng.sample(shipped(goal), 3):
        board = checker.Board(*found.task, lists.nouns, lists.rude)
        moves = list(board.moves(board.owners, board.me, board.nouns))
        rng.shuffle(moves)
        likely = sorted(moves, key=lambda move: -len(move[0]))[:25]
        tactics = Tactics.of(found.task, lists)
        right = list(tactics.right_words(tactics.words, tactics.words))
        claimed = [
            (board.word(move), move["cells"])
            for made in [right[0], *right[-4:]]  # The commonest and the rarest.
            for move in [tactics.write(made, tactics.mine)]
        ]
        for word, cells in [*moves[:10], *likely, *claimed]:
            verdict, reply, *_ = judge(found.task, [{"cells": cells}], lists)
            assert (verdict != "failed") == board.is_right(word, cells), (found, word, cells)
            seen.add((verdict != "failed", word in board.common))
            if verdict == "failed":
                assert not reply.get("cells") or board.word(reply) in board.common - {word}
                owners = checker.after(board.owners, board.me, cells)
                owners = checker.after(owners, board.them, reply.get("cells", ()))
                wins = board.winners(owners, board.me) - {word, board.word(reply)}
                assert checker.has_won(owners, board.them) or (goal != "save" and not wins)
    assert len(seen) == 4


@pytest.mark.parametrize("goal", Goal)
def test_the_solution_that_is_shown_solves_it(lists, goal):
    for found in Random(3).sample(shipped(goal), 15):
        solution = judge(found.task, [], lists).solution
        assert judge(found.task, solution, lists).verdict == "solved"


# The opponent, at Д, threatens to take the О of the base with ДОМ.
THREAT = task(
    Goal.SAVE,
    """ ъъъъъ
        ъъъъъ
        мъъъъ
        ъддъъ
        омаъъ """,
    """ 11111
        .....
        .....
        .1...
        .0000 """,
)


@pytest.mark.parametrize(
    ("cells", "verdict"),
    [([22, 16], "solved"), ([22, 17], "failed"), ([17, 20, 21], "solved")],
    ids=["takes the attacker", "the same word on another cell", "retakes the base"],
)
def test_a_word_is_judged_on_the_cells_that_it_was_played_on(cells, verdict):
    assert judge(THREAT, [{"cells": cells}], only("дом", "ад")).verdict == verdict


def test_spending_the_opponents_only_winning_word_saves_the_game():
    twins = task(Goal.SAVE, "ъъъъъ ъъъъъ ъъъъъ ъдъдо оъъъъ", "11111 ..... ..... .1... ..000")
    assert judge(twins, [{"cells": [18, 19]}], only("до")).verdict == "solved"
    assert not Tactics.of(twins, only("до", "од")).is_right((0b11 << 18, 0b01), 0b11)


def test_the_opponent_may_defend_by_spending_the_solvers_only_winning_word():
    # After ЯР the Ю of the base is in reach. ЮГ takes it, but the opponent has a ЮГ of their own.
    near = task(Goal.WIN_IN_TWO, "юъъюг ряъъъ гъъъъ ъъъъъ ъъъъъ", "...11 ..... 000.. ..... 00000")
    first = [{"cells": [6, 5]}]
    lists = only("яр", "юг", "гю", rude=["гю"])
    assert judge(near, first, lists).verdict == "continue"
    assert not Tactics.of(near, only("яр", "юг")).is_right((0b1100000, 0b01), 0b11)


@pytest.mark.parametrize(
    ("nouns", "flaw"),
    [(("ад",), Flaw.NO_THREAT), (("дом", "ад"), Flaw.TOO_MANY_ANSWERS)],
)
def test_each_reason_to_drop_a_position_has_a_name(nouns, flaw):
    with pytest.raises(Flawed, match=flaw):
        Tactics.of(THREAT, only(*nouns)).rate()


@pytest.mark.parametrize("goal", [Goal.SAVE, Goal.DEDUCE])
def test_what_the_miner_finds_passes_the_checker(lists, goal):
    rng = Random(4)
    attempts = (found for _ in range(200) for found in miner.mine(goal, lists, rng))
    found = next(found for found in attempts if found.task.goal == goal)
    assert checker.flaws(*found.task, lists) == []
