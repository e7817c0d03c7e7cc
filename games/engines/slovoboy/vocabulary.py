"""The nouns that the computer may play, arranged to find those that given letters spell."""

from functools import lru_cache

import numpy as np

from games.engines.spelling import letter_numbers
from games.rules.words import ALPHABET, WordLists


class Vocabulary:
    """A word is known by its rank: its place among the nouns, the commonest being 0."""

    def __init__(self, lists: WordLists) -> None:
        self.words = lists.nouns
        size = len(self.words)
        lengths = np.fromiter(map(len, self.words), np.intp, size)
        letters = letter_numbers(self.words)
        self.counts = np.zeros((size, len(ALPHABET)), np.uint8)
        places = np.repeat(np.arange(size) * len(ALPHABET), lengths) + letters
        np.add.at(self.counts.reshape(-1), places, np.uint8(1))
        self._signatures = _signature(self.counts)
        self.polite = ~np.fromiter(map(lists.rude.__contains__, self.words), bool, size)

    def spelled_by(
        self, letters: str, size: int | None = None, *, rude: bool = False
    ) -> np.ndarray:
        """The ranks, in order, of those of the `size` commonest words that fit. The rude ones are
        left out unless asked for."""
        supply = np.bincount(letter_numbers(letters), minlength=len(ALPHABET)).astype(np.uint8)
        ranks = np.flatnonzero(self._signatures[:size] & ~_signature(supply) == 0)
        return ranks[(self.counts[ranks] <= supply).all(axis=1) & (self.polite[ranks] | rude)]


def fill_slots(counts: np.ndarray, letters: str) -> np.ndarray:
    """Which of a board's slots each row of letter counts fills.

    The slots are the board's letters in alphabetical order, and n of a letter fill the first n
    slots that have it. So one set of letters fits in another just when its slots do.
    """
    slots = np.sort(letter_numbers(letters))
    return counts[:, slots] > np.arange(len(slots)) - np.searchsorted(slots, slots)


def _signature(counts: np.ndarray) -> np.ndarray:
    """Which letters occur, and which occur twice, in 64 bits: enough to reject most words."""
    flags = np.concatenate([counts > 0, counts > 1], axis=-1)
    return np.packbits(flags, axis=-1).view(np.uint64)[..., 0]


@lru_cache(maxsize=2)
def vocabulary_of(lists: WordLists) -> Vocabulary:
    return Vocabulary(lists)
