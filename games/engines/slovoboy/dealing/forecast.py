"""A guess at how equal players will fare on a board, for less than the cost of one game.

It is a small neural network. Its inputs are how many words take one to five cells of a row, for a
player who has come so far, and how many letters the rows share.
`python -m benchmarks.data.forecast` fits it.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from games.engines.slovoboy.dealing.word_sets import word_sets_of
from games.engines.slovoboy.vocabulary import Vocabulary
from games.engines.spelling import letter_numbers
from games.rules.slovoboy import SIDE
from games.rules.words import ALPHABET

STYLES = {"cells": 1 / 7, "rows": 1 / 7, "room": 2 / 7, "front": 3 / 7}
"""The styles that it tells apart, weighted by how often their games are one-sided."""
WEIGHTS = np.array([*STYLES.values()])

# The rows open to a player, and a row that they fight for: first for seat 0, then for seat 1.
_FIGHTS = (
    *(("34", 3), ("234", 3), ("234", 2), ("1234", 2), ("1234", 1), ("01234", 0), ("01234", 1)),
    *(("01", 1), ("012", 1), ("012", 2), ("0123", 2), ("0123", 3), ("01234", 4), ("01234", 3)),
)
_AREAS = sorted({rows for rows, _ in _FIGHTS})
_AREA_ROWS = np.array([[str(row) in area for row in range(SIDE)] for area in _AREAS], np.intp)
_OPEN = np.array([_AREAS.index(rows) for rows, _ in _FIGHTS])
_FOUGHT = np.array([row for _, row in _FIGHTS])
_LETTERS = np.eye(len(ALPHABET), dtype=np.intp)
_PAIRS_OF_ROWS = np.triu_indices(SIDE)


class Network(NamedTuple):
    """One hidden layer of rectifiers, beside a direct path from the features."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    direct: np.ndarray
    output_bias: np.ndarray

    def activations(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        return self.activations(inputs) @ self.output + inputs @ self.direct + self.output_bias


class Forecasts(NamedTuple):
    """Each has a first axis for the boards."""

    means: np.ndarray
    """The first mover's mean result, by size and style."""
    lopsided: np.ndarray
    """Its square for one pair of players: 0 if either may win, and 1 if one side always does."""
    words: np.ndarray
    """How many words the best-read of them can spell with the whole board."""


def forecasts(boards: Sequence[str], vocabulary: Vocabulary) -> Forecasts:
    """Many boards cost little more than one."""
    inputs, words = survey(boards, vocabulary)
    outputs = shipped_network()(inputs).reshape(len(boards), -1, len(STYLES))
    return Forecasts(outputs[:, :-1], outputs[:, -1] @ WEIGHTS, words)


def survey(boards: Sequence[str], vocabulary: Vocabulary) -> tuple[np.ndarray, np.ndarray]:
    """Each board's features, and its number of words."""
    sets, rows = word_sets_of(vocabulary), letter_numbers(boards).reshape(-1, SIDE, SIDE)
    supplies = _LETTERS[rows].sum(axis=2)
    playable = sets.spelled_by(_AREA_ROWS @ supplies)
    counts = sets.count(sets.taking(rows).take(_FOUGHT, axis=2) & playable.take(_OPEN, axis=1))
    by_board = np.log1p(np.moveaxis(counts, 0, -1), dtype=np.float32).reshape(len(boards), -1)
    shared = (supplies @ supplies.swapaxes(1, 2))[:, *_PAIRS_OF_ROWS]
    words = sets.count(playable[:, _AREAS.index("01234")])[:, -1]
    return np.hstack([by_board, shared], dtype=np.float32), words


@cache
def shipped_network() -> Network:
    with files(__package__).joinpath("forecast.npz").open("rb") as file:
        return Network(**np.load(file))
