"""From the results of real games to the bias that evens them out.

A result is the first mover's: 1, 0 or -1. A bias is the mean result that the dealer aims at.
"""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

ENOUGH = 300
"""Games before the dealer moves at all. Their mean result is then known to about ±0.11."""
WINDOW = 3000
"""Only so many of the latest games count, since people's style changes."""
MOST_BIAS = 0.4


class DealtGame(NamedTuple):
    result: int
    bias: float
    """That with which its board was dealt."""


class FirstMoverScore(NamedTuple):
    games: int
    share: float
    """The first mover's, from 0 to 1, with a draw as half."""
    margin: float
    """Of a 95% interval."""


def bias_for(games: Sequence[DealtGame]) -> float:
    """Minus the first mover's advantage that these games would have shown on unbiased boards.

    Each game is taken with its own board's bias, so boards that wait in the stock can't make the
    dealer overshoot. If people answer a bias more or less than the dealer's players do, the rest
    shows in the next games, and the bias moves on until they come out even.
    """
    if len(games) < ENOUGH:
        return 0.0
    advantage = fmean(game.result - game.bias for game in games)
    return round(max(-MOST_BIAS, min(MOST_BIAS, -advantage)), 3) + 0.0


def score_of(games: Sequence[DealtGame]) -> FirstMoverScore | None:
    if len(games) < 2:
        return None
    points = [(game.result + 1) / 2 for game in games]
    # A win and a loss are added, or a few games with one winner would seem certain.
    return FirstMoverScore(
        len(games), fmean(points), 1.96 * stdev([*points, 0, 1]) / len(games) ** 0.5
    )
