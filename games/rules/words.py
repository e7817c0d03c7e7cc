"""The alphabet, the one spelling in which words are compared, and the shape of the word lists."""

import unicodedata
from dataclasses import dataclass

ALPHABET = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
FAMILIAR_NOUNS = 25000
"""A well-read person has met about this many. The computer plays and suggests no rarer one."""
COMMON_NOUNS = 12000
"""This many of the commonest nouns, less the rude ones, are the `common` list."""
_LETTERS = frozenset(ALPHABET)
_STRESS_MARKS = dict.fromkeys(map(ord, "\u0300\u0301\u0340\u0341"))


def normalise(text: str) -> str:
    """Trimmed, in lower case, without stress marks, composed, and with ё read as е."""
    bare = unicodedata.normalize("NFD", text.strip().lower()).translate(_STRESS_MARKS)
    return unicodedata.normalize("NFC", bare).replace("ё", "е")


def foreign_letters(word: str) -> list[str]:
    """The characters of a normalised word that are outside the alphabet, each once, in order."""
    return list(dict.fromkeys(letter for letter in word if letter not in _LETTERS))


@dataclass(frozen=True, eq=False)
class WordLists:
    """The lists in force, normalised, each with its commonest word first.

    Compared by identity: a change to the dictionary makes a new object, so tables derived from
    one can be cached under it.
    """

    nouns: tuple[str, ...]
    guesses: tuple[str, ...]
    secrets: tuple[str, ...]
    rude: frozenset[str] = frozenset()
    """Nouns, and guesses of any length, that a person may play and the computer never does."""

    @property
    def common(self) -> tuple[str, ...]:
        return tuple(word for word in self.nouns[:COMMON_NOUNS] if word not in self.rude)
