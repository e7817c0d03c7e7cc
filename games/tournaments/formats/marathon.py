"""A marathon: everybody gets the same secrets, each in their own order."""

from collections.abc import Iterable
from random import Random

from games.rules.bulls import MOST_GUESSES
from games.tournaments.formats.base import Place, Score, places

MOST_SECRETS = 20
NOT_FOUND = MOST_GUESSES + 1


def order(count: int, player: int) -> list[int]:
    """So that neighbours are seldom at the same secret. It gives none of them away."""
    return Random(player).sample(range(count), count)


def rank(count: int, scores: Iterable[Score]) -> list[Place]:
    """Takes as `points` the guesses that a player's found secrets took, and as `wins` their number.
    Every other secret, tried or not, counts as not found."""
    whole = (
        score._replace(points=score.points + NOT_FOUND * (count - score.wins)) for score in scores
    )
    return places(whole, lambda score: score.points)
