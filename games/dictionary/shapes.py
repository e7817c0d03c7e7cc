"""What a word must look like to be on a list at all."""

from games.rules.bulls import SET_LENGTHS
from games.rules.words import ALPHABET

LONGEST_WORD = 40
_LETTERS = frozenset(ALPHABET)


def fits_nouns(word: str) -> bool:
    return 2 <= len(word) <= LONGEST_WORD and _LETTERS.issuperset(word)


def fits_guesses(word: str) -> bool:
    return len(word) == len(set(word)) == 5 and _LETTERS.issuperset(word)


def fits_any_secret(word: str) -> bool:
    """Whether it has the shape of a guess at some word that a player may set."""
    return len(word) in SET_LENGTHS and _LETTERS.issuperset(word)
