"""Deals boards on which neither seat has the better of it."""

from functools import cache
from importlib.resources import files
from math import ceil
from random import Random

import numpy as np

from games.engines.slovoboy.dealing.annealing import anneal, doubts
from games.engines.slovoboy.dealing.forecast import forecasts
from games.engines.slovoboy.dealing.letters import Letters, decent
from games.engines.slovoboy.dealing.playouts import lopsidedness, play_out
from games.engines.slovoboy.vocabulary import Vocabulary, vocabulary_of
from games.rules.words import WordLists

AIMS = np.array([-0.06, 0.04, 0.01, 0.06])
"""The first mover's mean result, from -1 to 1, to aim at in each of the forecast's styles. No board
is quite even for all of them, so an aim goes against the way that its style errs."""
PLAYED_AIMS = np.array([-0.04, 0.05, 0.08, 0.08])
"""The same for the styles of the simulated games."""

STEPS = 300
ROUNDS = 66
_CANDIDATES = 12
_STEPS_ASIDE = 6
_SURVIVORS = (5, 2, 1)
_QUICK_VARIATIONS = 12


def deal(
    lists: WordLists, rng: Random, bias: float = 0.0, rounds: int = ROUNDS, steps: int = STEPS
) -> str:
    """Finds a board with an even forecast, and takes whichever of its like plays best.

    `bias` is the first mover's mean result to aim at instead of 0. More `steps` of the search, or
    more `rounds` of simulated games, make a one-sided board rarer.
    """
    vocabulary, aims = vocabulary_of(lists), AIMS + bias
    letters = Letters(vocabulary, rng)
    *_, found = anneal(letters.draw(), letters, vocabulary, rng, steps, aims)
    candidates = [found]
    for _ in range(_CANDIDATES - 1):
        *_, near = anneal(found, letters, vocabulary, rng, _STEPS_ASIDE, aims)
        # The forecast is blind to the order within a row, but the games are not.
        candidates.append(letters.shuffle_rows(near))
    expected = dict(zip(candidates, doubts(candidates, vocabulary, aims), strict=True))
    dice = np.random.default_rng(rng.getrandbits(64))
    return decent(_fairest(expected, vocabulary, PLAYED_AIMS + bias, rounds, dice))


def _fairest(
    expected: dict[str, float],
    vocabulary: Vocabulary,
    aims: np.ndarray,
    rounds: int,
    dice: np.random.Generator,
) -> str:
    """Plays the boards out in stages that share the rounds, dropping the worst after each.

    The unfairness that the forecast `expected` still counts, since no luck sways it.
    """
    results: dict[str, list[np.ndarray]] = {board: [] for board in expected}
    for survivors in _SURVIVORS:
        each = ceil(rounds / len(_SURVIVORS) / len(results))
        for board, games in results.items():
            games.extend(play_out(board, vocabulary, each, dice))
        ranked = sorted(
            results, key=lambda b: expected[b] + lopsidedness(np.array(results[b]), aims)
        )
        results = {board: results[board] for board in ranked[:survivors]}
    return ranked[0]


def deal_quickly(lists: WordLists, rng: Random) -> str:
    """A starter board with its bases shuffled, and a new letter where it matters least.

    A whole base is open to its owner from the start, so this keeps most of the balance, which no
    search could find in the time.
    """
    vocabulary = vocabulary_of(lists)
    letters = Letters(vocabulary, rng)
    for board in filter(letters.suit, rng.sample(_starters(), len(_starters()))):
        variations = [letters.vary_bases(board) for _ in range(_QUICK_VARIATIONS)]
        if variations := list(filter(letters.suit, variations)):
            means = forecasts([board, *variations], vocabulary).means
            return decent(variations[abs(means[1:] - means[0]).sum(axis=(1, 2)).argmin()])
    return letters.draw()


def starter_boards() -> list[str]:
    """Boards that `deal` has already made, to fill a new installation's stock."""
    return list(_starters())


@cache
def _starters() -> tuple[str, ...]:
    lines = files(__package__).joinpath("boards.txt").read_text("utf-8").splitlines()
    return tuple(line for line in lines if not line.startswith("#"))
