"""A guess at how a board's simulated games will go, fifty times quicker than playing them.

It is a logistic regression on how many words take one to four cells of a row, for a player who has
come so far. `python -m benchmarks.forecast` fits it.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from games.engines.slovoboy.playouts import SIZES, STYLES
from games.engines.slovoboy.vocabulary import Vocabulary, fill_slots
from games.engines.spelling import letter_numbers
from games.rules.slovoboy import CELLS, SIDE
from games.rules.words import ALPHABET

# The rows open to a player, and a row that they fight for: first for seat 0, then for seat 1.
_FIGHTS = (
    *(("34", 3), ("234", 3), ("234", 2), ("1234", 2), ("1234", 1), ("01234", 0), ("01234", 1)),
    *(("01", 1), ("012", 1), ("012", 2), ("0123", 2), ("0123", 3), ("01234", 4), ("01234", 3)),
)
_VOCABULARIES = np.array([2500, 10000])
_CAPTURES = np.arange(1, 5)
_OPEN = np.array([[str(cell // SIDE) in rows for cell in range(CELLS)] for rows, _ in _FIGHTS])
_FOUGHT = np.array([[cell // SIDE == row for cell in range(CELLS)] for _, row in _FIGHTS])
_AREAS = np.vstack([_OPEN, _FOUGHT]).astype(np.float32)
_BITS = 1 << np.arange(CELLS, dtype=np.int32)


def features(letters: str, vocabulary: Vocabulary) -> np.ndarray:
    ranks = vocabulary.spelled_by(letters, _VOCABULARIES[-1])
    words = fill_slots(vocabulary.counts[ranks], letters) @ _BITS
    supplies = _AREAS @ np.eye(len(ALPHABET), dtype=np.float32)[letter_numbers(letters)]
    open_slots, fought = (fill_slots(supplies, letters) @ _BITS).reshape(2, -1, 1)
    taken = np.bitwise_count(words & fought) * (words & ~open_slots == 0)
    enough = taken[:, None] >= _CAPTURES.astype(np.uint8)[:, None]
    counts = [enough[..., :end].sum(axis=-1) for end in ranks.searchsorted(_VOCABULARIES)]
    return np.append(np.log1p(counts), 1)


def forecast(letters: str, vocabulary: Vocabulary) -> tuple[np.ndarray, float]:
    """The first mover's mean result by size and style, and how lopsided single tables will be if
    the board is even on the whole."""
    chances = 1 / (1 + np.exp(-features(letters, vocabulary) @ _weights()))
    return 2 * chances[:-1].reshape(len(SIZES), len(STYLES)) - 1, float(chances[-1])


@cache
def _weights() -> np.ndarray:
    return np.loadtxt(files(__package__).joinpath("forecast.txt").read_text("utf-8").splitlines())
