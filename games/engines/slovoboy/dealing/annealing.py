"""Changes a board a letter at a time, towards a forecast of even games."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from games.engines.slovoboy.dealing.forecast import WEIGHTS, forecasts
from games.engines.slovoboy.dealing.letters import Letters
from games.engines.slovoboy.vocabulary import Vocabulary

HEAT = 0.015
"""About how much more doubt an early step may bring. It gets a search out of a dead end."""
_CHOICES = 24
_RICH = 750
"""Fewer words count against a board. Poor boards are the easiest to make even, but are dull."""
_POVERTY_WEIGHT = 0.3


def anneal(
    board: str,
    letters: Letters,
    vocabulary: Vocabulary,
    rng: Random,
    steps: int,
    aims: np.ndarray | float = 0.0,
    heat: float = HEAT,
) -> Iterator[str]:
    """The board after each step. `aims` are the first mover's mean results that count as even."""
    for step in range(steps):
        choices = [board, *(letters.mutate(board) for _ in range(_CHOICES - 1))]
        luck = np.log([rng.expovariate(1) for _ in choices]) * heat * (1 - step / steps)
        ranked = (choices[i] for i in np.argsort(doubts(choices, vocabulary, aims) + luck))
        board = next(other for other in ranked if other == board or letters.suit(other))
        yield board


def doubts(boards: Sequence[str], vocabulary: Vocabulary, aims: np.ndarray | float) -> np.ndarray:
    """The unfairness to expect of each board, and a little more if it is poor in words."""
    means, lopsided, words = forecasts(boards, vocabulary)
    bias = (means - aims) ** 2
    # The forecast measures lopsidedness from 0. This measures it from the aims, less a constant.
    shift = -2 * aims * means
    poverty = np.log(_RICH / (1 + words)).clip(0)
    return lopsided + (bias + shift).mean(axis=1) @ WEIGHTS + _POVERTY_WEIGHT * poverty
