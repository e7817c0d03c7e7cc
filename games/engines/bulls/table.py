"""Words of one length as arrays, to score every guess against many secrets at once."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.engines.spelling import letter_numbers
from games.rules.bulls import LENGTH, has_repeats
from games.rules.words import FAMILIAR_NOUNS, WordLists

Clue = tuple[str, int, int]
"""A guess, its bulls and its cows."""


def answer_code(bulls: int, cows: int) -> int:
    """An answer as one number: below 32 for six letters, and below 64 for eight."""
    return (bulls + cows) * (bulls + cows + 1) // 2 + bulls


class Words:
    """Words of one length. A selection of them is an array of their indices."""

    def __init__(self, words: Iterable[str], length: int = LENGTH) -> None:
        """`length` matters only if there are no words to tell it."""
        self.words = tuple(words)
        self.length = len(self.words[0]) if self.words else length
        self.found = answer_code(self.length, 0)
        self._places = np.ascontiguousarray(letter_numbers(self.words).reshape(-1, self.length).T)
        self._letters = _letter_sets(self._places)

    def answers(self, word: str) -> np.ndarray:
        """The answer code between this word and each of these. It is the same either way round."""
        letters = letter_numbers(word)[:, None]
        bulls = (self._places == letters).sum(axis=0, dtype=np.uint8)
        pairs = zip(self._letters, _letter_sets(letters), strict=False)
        shared = sum((np.bitwise_count(ours & its) for ours, its in pairs), np.zeros_like(bulls))
        return shared * (shared + 1) // 2 + bulls

    def left_by(self, word: str) -> float:
        """How many of these a guess leaves on average. It leaves none if it is the secret."""
        sizes = np.bincount(self.answers(word), minlength=self.found + 1)
        return round(int(sizes @ sizes - sizes[self.found]) / len(self.words), 2)

    def misfits(self, clues: Iterable[Clue]) -> np.ndarray:
        """For each word, the number of clues that rule it out."""
        count = np.zeros(len(self.words), int)
        for word, bulls, cows in clues:
            possible = min(bulls, cows) >= 0 and bulls + cows <= self.length
            count += self.answers(word) != answer_code(bulls, cows) if possible else 1
        return count

    def fitting(self, clues: Iterable[Clue]) -> list[str]:
        return [self.words[index] for index in np.flatnonzero(self.misfits(clues) == 0)]


def _letter_sets(places: np.ndarray) -> list[np.ndarray]:
    """For each word, as bits: the letters that it has, those that it has twice, and so on."""
    sets: list[np.ndarray] = []
    for letter in np.uint32(1) << places:
        for times, held in enumerate(sets):
            sets[times], letter = held | letter, held & letter
        if letter.any():
            sets.append(letter)
    return sets


class Shape(NamedTuple):
    length: int = LENGTH
    repeats: bool = False

    @classmethod
    def of(cls, secret: str) -> "Shape":
        return cls(len(secret), has_repeats(secret))


DEALT = Shape()


class Table:
    """In any shape but the dealt one there is no list of secrets, and guesses are nouns."""

    def __init__(self, lists: WordLists, shape: Shape = DEALT) -> None:
        length, repeats = shape
        nouns = [w for w in lists.nouns if len(w) == length and (repeats or not has_repeats(w))]
        self.rude = lists.rude
        self.secrets = Words(lists.secrets if shape == DEALT else (), length)
        self.nouns = Words(nouns, length)
        self.guesses = Words(self.polite(lists.guesses if shape == DEALT else nouns), length)
        self.legal = frozenset(self.guesses.words)
        self._familiar = frozenset(nouns).intersection(lists.nouns[:FAMILIAR_NOUNS])

    def familiar(self, words: Sequence[str], secret: str = "") -> list[str]:
        """Those that may be suggested: nouns that a well-read person has met, and the secret."""
        return [word for word in self.polite(words) if word in self._familiar or word == secret]

    def polite(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word not in self.rude]


@lru_cache(maxsize=2)
def table_of(lists: WordLists) -> Table:
    return Table(lists)


@lru_cache(maxsize=6)
def table_of_shape(lists: WordLists, shape: Shape) -> Table:
    return table_of(lists) if shape == DEALT else Table(lists, shape)
