"""The computer's opponents at СловоБой."""

import time
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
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
from games.rules.words import COMMON_NOUNS, FAMILIAR_NOUNS, WordLists

MOST_POSITIONS = 30_000
"""A search ends by this count, so that an opponent is as strong on any machine."""
THINKING_SECONDS = 0.6
"""Or by this time, on one that is slow or busy."""
_SHORT_WORD = 3


class Ability(NamedTuple):
    vocabulary: int
    """How many of the commonest nouns it knows, beside the words that a child does."""
    attention: float
    """What each letter after the third leaves of its chance to notice a word."""
    depth: int
    sees_every_win: bool
    alertness: float = 1.0
    """Its chance to notice even the shortest word."""
    whim: float = 0.0
    """Its chance to play any word that it has noticed, without a thought."""
    weights: Weights = WEIGHTS


LADDER: dict[int | str, Ability] = {
    1: Ability(0, 0.7, 1, False, alertness=0.35, whim=0.5),
    "second-grader": Ability(550, 0.75, 1, False, alertness=0.36, whim=0.42),
    2: Ability(1150, 0.8, 1, False, alertness=0.38, whim=0.37),
    "top-pupil": Ability(1600, 0.8, 1, False, alertness=0.41, whim=0.23),
    3: Ability(1900, 0.8, 1, True, alertness=0.43, whim=0.1),
    "student": Ability(2400, 0.8, 1, True, alertness=0.44),
    4: Ability(3600, 0.8, 1, True, alertness=0.44),
    "librarian": Ability(4700, 0.8, 2, True, alertness=0.445),
    "proofreader": Ability(5650, 0.815, 2, True, alertness=0.445, weights=SEASONED),
    "journalist": Ability(7250, 0.847, 2, True, alertness=0.48, weights=SEASONED),
    "crossworder": Ability(9100, 0.87, 2, True, alertness=0.515, weights=SEASONED),
    "translator": Ability(11500, 0.89, 2, True, alertness=0.557, weights=SEASONED),
    "poet": Ability(14400, 0.915, 2, True, alertness=0.61, weights=SEASONED),
    "editor": Ability(17700, 0.945, 2, True, alertness=0.67, weights=SEASONED),
    "lexicographer": Ability(19500, 0.965, 3, True, alertness=0.73, weights=SEASONED),
    "professor": Ability(23000, 0.99, 4, True, alertness=0.82, weights=SEASONED),
    5: Ability(FAMILIAR_NOUNS, 1.0, DEEPEST, True, weights=SEASONED),
}
"""By level, or by the id of an opponent who has none. Each wins about three games in four from the
one before."""


def warm_up(lists: WordLists) -> None:
    """Builds the tables that the first move would need."""
    vocabulary_of(lists)


def choose_move(view: Json, seat: int, level: int | str, lists: WordLists, rng: Random) -> Json:
    deadline = time.monotonic() + THINKING_SECONDS * effort.share.get()
    return think(view, seat, LADDER[level], lists, rng, lambda: time.monotonic() > deadline)


def think(
    view: Json,
    seat: int,
    level: Ability,
    lists: WordLists,
    rng: Random,
    out_of_time: Callable[[], bool],
) -> Json:
    board, known = _known(view["letters"], lists, level.vocabulary)
    mine, theirs = (owned_by(view, owner) for owner in (seat, 1 - seat))
    known &= board.without(move["word"] for move in view["moves"])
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
        depth = level.depth if len(captures) > 1 and rng.random() >= level.whim else 0
        search: Search = Search(
            board, known, lambda: search.positions > MOST_POSITIONS or out_of_time(), level.weights
        )
        capture = search.deepen(Position(seat, mine, theirs), captures, depth).capture
    targets, words = capture
    return {"cells": board.spell(board.word(words), mine, targets)}


@lru_cache(maxsize=4)
def _known(letters: str, lists: WordLists, vocabulary: int) -> tuple[BoardWords, int]:
    board = BoardWords(letters, lists, max(vocabulary, COMMON_NOUNS))
    return board, board.commonest(vocabulary) | board.among(first_words())


@cache
def first_words() -> frozenset[str]:
    lines = files(__package__).joinpath("first_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _thrifty(board: BoardWords, capture: Capture, theirs: int) -> Capture:
    """Long fights are lost by running out of words. So spend one that the opponent could have
    used, and of those the longest, which fits the fewest other positions."""
    taken, words = capture
    shared = board.playable(available(theirs & ~taken), words)
    return taken, board.longest(shared or board.playable(available(theirs), words) or words)


def _notice(board: BoardWords, level: Ability, rng: Random) -> int:
    dice = np.random.default_rng(rng.getrandbits(64)).random(len(board.words))
    return word_set(dice < level.alertness * level.attention ** (board.lengths - _SHORT_WORD))
