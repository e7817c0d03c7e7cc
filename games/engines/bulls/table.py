"""Words of one length as arrays, to score every guess against many secrets at once."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from games.engines.spelling import letter_numbers
from games.rules.bulls import LENGTH, has_shape
from games.rules.words import WordLists

Clue = tuple[str, int, int]
"""A guess, its bulls and its cows."""


def answer_code(bulls: int, cows: int, length: int = LENGTH) -> int:
    """An answer as one number: below 32 for five letters, and below 64 for seven."""
    return bulls * length + bulls + cows


class Words:
    """Words of equally many different letters. A selection of them is an array of their indices."""

    def __init__(self, words: Iterable[str], length: int = LENGTH) -> None:
        """`length` matters only if there are no words to tell it."""
        self.words = tuple(words)
        self.length = len(self.words[0]) if self.words else length
        self.found = answer_code(self.length, 0, self.length)
        self._places = np.ascontiguousarray(letter_numbers(self.words).reshape(-1, self.length).T)
        self._letters = np.bitwise_or.reduce(np.uint32(1) << self._places, axis=0)

    def answers(self, word: str) -> np.ndarray:
        """The answer code between this word and each of these. It is the same either way round."""
        letters = letter_numbers(word)
        bulls = (self._places == letters[:, None]).sum(axis=0, dtype=np.uint8)
        shared = np.bitwise_count(self._letters & np.bitwise_or.reduce(np.uint32(1) << letters))
        return bulls * np.uint8(self.length) + shared

    def misfits(self, clues: Iterable[Clue]) -> np.ndarray:
        """For each word, the number of clues that rule it out."""
        count = np.zeros(len(self.words), int)
        for word, bulls, cows in clues:
            possible = min(bulls, cows) >= 0 and bulls + cows <= self.length
            count += self.answers(word) != answer_code(bulls, cows, self.length) if possible else 1
        return count

    def fitting(self, clues: Iterable[Clue]) -> list[str]:
        return [self.words[index] for index in np.flatnonzero(self.misfits(clues) == 0)]


class Table:
    """At any length but five no secrets are dealt, and the computer guesses only nouns."""

    def __init__(self, lists: WordLists, length: int = LENGTH) -> None:
        nouns = [word for word in lists.nouns if len(word) == length and has_shape(word, length)]
        self.rude = lists.rude
        self.secrets = Words(lists.secrets if length == LENGTH else (), length)
        self.nouns = Words(nouns, length)
        self.guesses = Words(self.polite(lists.guesses if length == LENGTH else nouns), length)
        self.legal = frozenset(self.guesses.words)

    def polite(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word not in self.rude]


@lru_cache(maxsize=2)
def table_of(lists: WordLists) -> Table:
    return Table(lists)


@lru_cache(maxsize=3)
def table_of_length(lists: WordLists, length: int) -> Table:
    return table_of(lists) if length == LENGTH else Table(lists, length)
