"""Deals boards on which neither seat has the better of it."""

from importlib.resources import files
from random import Random

import numpy as np

from games.engines.slovoboy.playouts import play_out
from games.engines.slovoboy.vocabulary import Vocabulary, vocabulary_of
from games.rules.words import ALPHABET, WordLists


def deal(lists: WordLists, rng: Random) -> str:
    return _best_of(30, lists, rng)


def deal_quickly(lists: WordLists, rng: Random) -> str:
    return _best_of(2, lists, rng)


def starter_boards() -> list[str]:
    lines = files(__package__).joinpath("boards.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def _best_of(count: int, lists: WordLists, rng: Random) -> str:
    vocabulary = vocabulary_of(lists)
    dice = np.random.default_rng(rng.getrandbits(64))
    boards = [_draw(vocabulary, rng) for _ in range(count)]
    return min(boards, key=lambda b: abs(play_out(b, vocabulary, (2000, 5000, 12000), dice).mean()))


def _draw(vocabulary: Vocabulary, rng: Random) -> str:
    weights = vocabulary.counts[:3000].sum(axis=0).tolist()
    while True:
        board = "".join(rng.choices(ALPHABET, weights, k=25))
        if all(len(vocabulary.spelled_by(half, 3000)) >= 20 for half in (board[:10], board[15:])):
            return board
