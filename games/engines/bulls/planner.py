"""Finds the guess that leaves the fewest guesses to make, by playing out the likeliest ones."""

from collections.abc import Sequence
from math import inf

import numpy as np

from games.engines.bulls.table import Table, Words, answer_code

PROMISED_GUESSES = 6
WIDTHS = (12, 5, 2, 1)
"""How many guesses are played out now, at the next turn, and so on."""
MOST_SECRETS = 400
"""More secrets than this are judged by a sample, without looking ahead."""

_OVERRUN = 50
"""What each guess past the promised number costs, in ordinary guesses."""
_SIZES = np.arange(MOST_SECRETS + 1)
_DOUBT = (_SIZES * np.log2(np.maximum(_SIZES, 1)) * 1000).astype(np.int32)
_HIT_BONUS = 2000
_FEW = 8


def best_guess(table: Table, secrets: Sequence[str], made: int) -> str:
    """The best guess at these equally likely secrets, after `made` guesses."""
    if len(secrets) <= 2:
        return secrets[0]
    widths: tuple[int, ...] = WIDTHS
    if len(secrets) > MOST_SECRETS:
        secrets, widths = secrets[:: len(secrets) // MOST_SECRETS + 1], (1,)
    return Planner(table, secrets).choose(made, widths)


class Planner:
    def __init__(self, table: Table, secrets: Sequence[str]) -> None:
        guesses = table.guesses
        # A secret wins even if it has been taken off the list of guesses.
        if unlisted := [secret for secret in secrets if secret not in table.legal]:
            guesses = Words([*guesses.words, *unlisted])
        length = guesses.length
        self._found = guesses.found
        self._misses = [answer_code(b, c) for b in range(length) for c in range(length + 1 - b)]
        self._bit = np.uint32(1) if self._found < 32 else np.uint64(1)
        self._words = guesses.words
        self._answers = np.array([guesses.answers(secret) for secret in secrets])

    def choose(self, made: int, widths: Sequence[int]) -> str:
        everyone = tuple(range(len(self._answers)))
        if widths[0] == 1:
            guess = self._shortlist(everyone, 1)[0]
        else:
            guess = self._plan(everyone, made, widths)[1]
        return self._words[guess]

    def _plan(self, group: tuple[int, ...], made: int, widths: Sequence[int]) -> tuple[float, int]:
        """The guesses needed to find each secret of the group, summed, and the first of them."""
        best, choice = inf, 0
        for guess in self._shortlist(group, widths[0]):
            parts: dict[int, list[int]] = {}
            for secret, answer in zip(group, self._answers[group, guess].tolist(), strict=True):
                parts.setdefault(answer, []).append(secret)
            if len(parts) == 1:
                continue
            parts.pop(self._found, None)
            # Start from the least that each part could cost, and give up once that is too much.
            total = len(group) * _price(made + 1)
            total += sum(_least(len(part), made + 1) for part in parts.values())
            for part in parts.values():
                if total >= best:
                    break
                if len(part) > 2:
                    cost = self._plan(tuple(part), made + 1, widths[1:] or widths)[0]
                    total += cost - _least(len(part), made + 1)
            if total < best:
                best, choice = total, guess
        return best, choice

    def _shortlist(self, group: tuple[int, ...], width: int) -> list[int]:
        """The guesses that leave the least doubt, the commoner of equals first."""
        answers = self._answers[group, :]
        if len(group) <= _FEW:
            # So few secrets are best split into as many parts as possible.
            seen = np.bitwise_or.reduce(self._bit << answers, axis=0)
            doubt = -(np.bitwise_count(seen) + (seen >> self._found)).astype(np.int32)
        else:
            doubt = (answers == self._found).any(axis=0) * np.int32(-_HIT_BONUS)
            for code in self._misses:
                doubt += _DOUBT.take((answers == code).sum(axis=0, dtype=np.uint16))
        shortlist = []
        for _ in range(min(width, len(doubt))):
            shortlist.append(int(doubt.argmin()))
            doubt[shortlist[-1]] = np.iinfo(np.int32).max
        return shortlist


def _price(number: int) -> float:
    return 1 if number <= PROMISED_GUESSES else _OVERRUN


def _least(secrets: int, made: int) -> float:
    """At best the next guess finds one secret, and the one after it any of the others."""
    return secrets * _price(made + 1) + (secrets - 1) * _price(made + 2)
