"""The C program that plays the forecast's training games is held to the Python players."""

import shutil
from functools import partial
from random import Random

import numpy as np
import pytest

from benchmarks.data.training_games import JUDGES, TrainingGames
from benchmarks.quality import opponents
from benchmarks.quality.matches import points
from games.engines.slovoboy.dealer import starter_boards
from tests.engines.slovoboy.support import RULES

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


def table(board, size, judge, front):
    rng = Random(size)
    words = list(dict.fromkeys("".join(rng.sample(board, rng.randint(2, 6))) for _ in range(size)))
    dictionary = opponents.Dictionary(words)
    judges = opponents.JUDGES | {"front": partial(opponents.by_front, worth=front)}
    games = TrainingGames(board, dictionary.counts, np.random.default_rng(1))
    return words, opponents.Opponent(dictionary, judges[judge]), games


def best_captures(player, state):
    options = player.options(state)
    return {(taken, word) for score, taken, word in options if score == options[0][0]}


@pytest.mark.parametrize("judge", JUDGES)
def test_every_move_is_one_that_python_would_make_and_the_result_is_the_rules(judge):
    results = set()
    for number, board in enumerate(starter_boards()[:15]):
        front, size = (2, 3, 6)[number % 3], (12, 150, 400, 600, 900)[number % 5]
        words, player, games = table(board, size, judge, front)
        [result] = games.play(np.ones(len(words), bool), judge, front, games=1)
        state, moves = RULES.start({"letters": board}), iter(games.moves.tolist())
        while (seat := RULES.turn(state)) is not None:
            (taken, word), best = next(moves), best_captures(player, state)
            move = {"pass": True}
            if best or word >= 0:
                assert (taken, words[word]) in best
                move = {
                    "cells": player.moves_on(board).spell(words[word], state.owned[seat], taken)
                }
            state = RULES.play(state, move, lambda _: True)
        assert result == 2 * points(state, 0) - 1
        results.add(result)
    assert results == {-1, 0, 1}


def test_equal_captures_are_equally_likely():
    board = starter_boards()[0]
    words, player, games = table(board, 300, "cells", 3)
    best = {taken for taken, _ in best_captures(player, RULES.start({"letters": board}))}
    openings = []
    for _ in range(200 * len(best)):
        games.play(np.ones(len(words), bool), "cells", 3, games=1)
        openings.append(int(games.moves[0, 0]))
    assert len(best) > 1
    assert [openings.count(taken) for taken in best] == pytest.approx([200] * len(best), abs=50)
