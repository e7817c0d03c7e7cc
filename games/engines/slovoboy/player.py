"""The computer's five levels, and the three opponents between the last two, at СловоБой."""

import time
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from games.engines import effort
from games.engines.slovoboy.board_words import BoardWords, Capture, owned_by, word_set
from games.engines.slovoboy.evaluation import SEASONED, WEIGHTS, Weights
from games.engines.slovoboy.search import DEEPEST, Position, Search
from games.engines.slovoboy.vocabulary import vocabulary_of
from games.rules.base import Json
from games.rules.slovoboy import available
from games.rules.words import WordLists

# The rest of a second is for a machine that is busy with other things.
THINKING_SECONDS = 0.6
_SHORT_WORD = 3


class Ability(NamedTuple):
    vocabulary: int | None
    """How many of the commonest nouns it knows; None for all."""
    attention: float
    """What each letter after the third leaves of its chance to notice a word."""
    depth: int
    sees_every_win: bool
    alertness: float = 1.0
    """Its chance to notice even the shortest word."""
    weights: Weights = WEIGHTS


LEVELS = {
    1: Ability(1200, 0.8, 1, sees_every_win=False, alertness=0.42),
    2: Ability(1700, 0.8, 1, sees_every_win=False, alertness=0.44),
    3: Ability(2400, 0.8, 1, sees_every_win=True, alertness=0.45),
    4: Ability(3600, 0.8, 1, sees_every_win=True, alertness=0.42),
    5: Ability(None, 1.0, DEEPEST, sees_every_win=True, weights=SEASONED),
}
BETWEEN = {
    "librarian": Ability(4500, 0.8, 2, sees_every_win=True, alertness=0.43),
    "crossworder": Ability(5500, 0.86, 3, sees_every_win=True, alertness=0.34),
    "professor": Ability(7000, 0.86, 4, sees_every_win=True, alertness=0.36),
}


def ability_of(level: int | str) -> Ability:
    return LEVELS[level] if isinstance(level, int) else BETWEEN[level]


def warm_up(lists: WordLists) -> None:
    """Builds the tables that the first move would need."""
    vocabulary_of(lists)


def choose_move(view: Json, seat: int, level: int | str, lists: WordLists, rng: Random) -> Json:
    deadline = time.monotonic() + THINKING_SECONDS * effort.share.get()
    return think(view, seat, ability_of(level), lists, rng, lambda: time.monotonic() > deadline)


def think(
    view: Json,
    seat: int,
    level: Ability,
    lists: WordLists,
    rng: Random,
    out_of_time: Callable[[], bool],
) -> Json:
    board = _board(view["letters"], lists, level.vocabulary)
    mine, theirs = (owned_by(view, owner) for owner in (seat, 1 - seat))
    known = board.without(move["word"] for move in view["moves"])
    noticed = known & _notice(board, level, rng)

    capture = board.win(seat, mine, theirs, known if level.sees_every_win else noticed)
    if capture is None:
        # Whoever has seen nothing looks again before passing, at the shortest words first.
        captures = (
            board.captures(mine, noticed)
            or board.captures(mine, known & word_set(board.lengths <= _SHORT_WORD))
            or board.captures(mine, known)
        )
        if not captures:
            return {"pass": True}
        rng.shuffle(captures)
        if level.depth > 1:
            captures = [_thrifty(board, capture, theirs) for capture in captures]
        depth = level.depth if len(captures) > 1 else 0
        search = Search(board, known, out_of_time, level.weights)
        capture = search.deepen(Position(seat, mine, theirs), captures, depth).capture
    targets, words = capture
    return {"cells": board.spell(board.word(words), mine, targets)}


_board = lru_cache(maxsize=4)(BoardWords)


def _thrifty(board: BoardWords, capture: Capture, theirs: int) -> Capture:
    """Long fights are lost by running out of words. So spend one that the opponent could have
    used, and of those the longest, which fits the fewest other positions."""
    taken, words = capture
    shared = board.playable(available(theirs & ~taken), words)
    return taken, board.longest(shared or board.playable(available(theirs), words) or words)


def _notice(board: BoardWords, level: Ability, rng: Random) -> int:
    dice = np.random.default_rng(rng.getrandbits(64)).random(len(board.words))
    return word_set(dice < level.alertness * level.attention ** (board.lengths - _SHORT_WORD))
