"""The strongest Быки и коровы player. The same lists and clues always bring the same guess."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from games.engines.bulls.planner import MOST_SECRETS, best_guess
from games.engines.bulls.table import Clue, Table, table_of
from games.rules.bulls import has_shape, score
from games.rules.words import WordLists

OPENINGS = ("сетка", "парок", "салок", "палок", "сотка")
"""The best first guesses, from `python -m benchmarks.quality.solver --openings 20`, which takes
too long for a game. If none of them is in the list of guesses, the most informative word opens."""

_planning = threading.Lock()


def candidates(clues: Sequence[Clue], lists: WordLists) -> list[str]:
    """The secrets that fit the clues or, if none does, the nouns; the commonest first."""
    table = table_of(lists)
    return table.polite(table.secrets.fitting(clues)) or table.polite(table.nouns.fitting(clues))


def next_guess(clues: Sequence[Clue], lists: WordLists) -> str | None:
    """None if no noun fits all the clues."""
    return _next_guess(tuple((word, bulls, cows) for word, bulls, cows in clues), lists)


@lru_cache(maxsize=4096)
def _next_guess(clues: tuple[Clue, ...], lists: WordLists) -> str | None:
    left = candidates(clues, lists)
    if not left:
        return None
    # Threads that plan at once only slow each other down, and each holds a planner's memory.
    with _planning:
        return _planned(tuple(left), len(clues), lists)


@lru_cache(maxsize=256)
def _planned(secrets: tuple[str, ...], made: int, lists: WordLists) -> str:
    """Whoever has waited for the same plan finds it here."""
    return guess_at(table_of(lists), secrets, made)


def guess_at(table: Table, secrets: Sequence[str], made: int) -> str:
    """The best guess at these secrets, after `made` guesses."""
    if not made and len(secrets) > MOST_SECRETS:
        for word in OPENINGS:
            if word in table.legal:
                return word
    return best_guess(table, secrets, made)


def solve(secret: str, lists: WordLists) -> list[str]:
    """The guesses that find a secret, ending with it. ValueError if it is no word to be found."""
    clues: list[Clue] = []
    while has_shape(secret) and (guess := next_guess(clues, lists)):
        clues.append((guess, *score(secret, guess)))
        if guess == secret:
            return [word for word, _, _ in clues]
    raise ValueError(f"{secret!r} is not a noun of five different letters that the solver plays")


def wrong_answers(clues: Sequence[Clue], word: str) -> list[int]:
    """The indices of the clues whose counts are wrong for this word."""
    return [
        index
        for index, (guess, bulls, cows) in enumerate(clues)
        if score(word, guess) != (bulls, cows)
    ]
