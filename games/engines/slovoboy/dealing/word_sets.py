"""Sets of common nouns as rows of bits, to count a board's words without listing them."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from games.engines.slovoboy.dealing.playouts import SIZES
from games.engines.slovoboy.vocabulary import Vocabulary
from games.rules.slovoboy import CELLS

_WIDTH = 64


class WordSets:
    """A set is an array's last axis. The words that each of SIZES adds start at a new integer."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        bands = []
        for start, end in pairwise((0, *SIZES)):
            counts = vocabulary.counts[start:end][vocabulary.polite[start:end]]
            bands.append(np.pad(counts, ((0, _WIDTH - len(counts) % _WIDTH), (0, 0))))
        self._starts = np.cumsum([0, *map(len, bands[:-1])]) // _WIDTH
        counts = np.vstack(bands)
        more = counts.T[:, None] > np.arange(CELLS + 1, dtype=np.uint8)[:, None]
        self._more_than = _packed(more)
        """By letter and by n, the words that have over n of that letter."""
        self._all = _packed(counts.sum(axis=1) > 0)

    def spelled_by(self, supplies: np.ndarray) -> np.ndarray:
        """The words that fit in each supply. The last axis of `supplies` counts letters."""
        lacking = np.zeros((*supplies.shape[:-1], len(self._all)), np.uint64)
        for letter, more_than in enumerate(self._more_than):
            lacking |= more_than.take(supplies[..., letter], axis=0)
        return self._all & ~lacking

    def taking(self, rows: np.ndarray) -> np.ndarray:
        """The words that use at least one cell of each row, two, and so on along a new first axis.

        The last axis of `rows` has the cells' letter numbers.
        """
        earlier_twins = np.tril(rows[..., None] == rows[..., None, :], -1).sum(axis=-1)
        using = self._more_than[np.moveaxis(rows, -1, 0), np.moveaxis(earlier_twins, -1, 0)]
        found = np.zeros_like(using)
        for seen, cell in enumerate(using):
            found[1 : seen + 1] |= found[:seen] & cell
            found[0] |= cell
        return found

    def count(self, sets: np.ndarray) -> np.ndarray:
        """How many words of each set are known to a player of each size."""
        bits = np.bitwise_count(sets)
        return np.add.reduceat(bits, self._starts, axis=-1, dtype=np.uint16).cumsum(axis=-1)


@lru_cache(maxsize=2)
def word_sets_of(vocabulary: Vocabulary) -> WordSets:
    return WordSets(vocabulary)


def _packed(flags: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.packbits(flags, axis=-1)).view(np.uint64)
