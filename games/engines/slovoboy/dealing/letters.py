"""Random boards on which both sides have enough words to open with."""

import re
from random import Random

from games.engines.slovoboy.vocabulary import Vocabulary
from games.rules.slovoboy import CELLS, SIDE
from games.rules.words import ALPHABET

OPENING_WORDS = {600: 3, 2200: 15, 3000: 21}
"""Among so many of the commonest nouns, each side can open with at least so many. The promise is
15 among 3,000; the rest is for level 1, and for people whose idea of common differs."""
MOST_TWINS = 4
_ATTEMPTS = 2000
_HALF = 2 * SIDE
_RUDE = re.compile("ху[йяеию]|пизд|еб[аиулн]|бля|сука|жоп|говн|муда|пидо|срат|дроч|манда|залуп")


def decent(board: str) -> str:
    """Its mirror image, which plays the same, if a row happens to read as an obscenity."""
    rows = _rows(board)
    return "".join(row[::-1] for row in rows) if any(map(_RUDE.search, rows)) else board


def _rows(board: str) -> list[str]:
    return [board[start : start + SIDE] for start in range(0, len(board), SIDE)]


class Letters:
    """Draws letters as often as common nouns use them, and keeps the boards that open well."""

    def __init__(self, vocabulary: Vocabulary, rng: Random) -> None:
        self._vocabulary = vocabulary
        self._rng = rng
        self._weights = (vocabulary.counts[: max(OPENING_WORDS)].sum(axis=0) + 1).cumsum().tolist()

    def suit(self, board: str) -> bool:
        return (
            max(map(board.count, board)) <= MOST_TWINS
            and self._openings(board[:_HALF]) >= 1
            and self._openings(board[-_HALF:]) >= 1
        )

    def draw(self) -> str:
        while True:
            # Seat 1 needs the richer half to make up for moving second.
            board = self._half(self._rng.uniform(1, 2.2)) + self._letters(SIDE) + self._half(1)
            if max(map(board.count, board)) <= MOST_TWINS:
                return board

    def vary(self, board: str) -> str:
        """A `mutate` that suits."""
        for _ in range(_ATTEMPTS):
            if (varied := self.mutate(board)) != board and self.suit(varied):
                return varied
        return board

    def mutate(self, board: str) -> str:
        """The board with one letter replaced, or two of different rows swapped."""
        cells = list(board)
        one = self._rng.randrange(CELLS)
        if self._rng.random() < 0.5:
            cells[one] = self._letters(1)
        else:
            other = (one - one % SIDE + self._rng.randrange(SIDE, CELLS)) % CELLS
            cells[one], cells[other] = cells[other], cells[one]
        return "".join(cells)

    def shuffle_rows(self, board: str) -> str:
        return "".join("".join(self._rng.sample(row, SIDE)) for row in _rows(board))

    def vary_bases(self, board: str) -> str:
        """The board with one letter of a base replaced, and each base in a new order."""
        bases = list(board[:SIDE] + board[-SIDE:])
        cell = self._rng.randrange(len(bases))
        bases[cell] = self._rng.choice(ALPHABET.replace(bases[cell], ""))
        top, bottom = _rows(self.shuffle_rows("".join(bases)))
        return top + board[SIDE:-SIDE] + bottom

    def _half(self, richness: float) -> str:
        """Two rows that open well, or the best found if the lists are too poor for that."""
        best = (-1.0, "")
        for _ in range(_ATTEMPTS):
            half = self._letters(_HALF)
            best = max(best, (self._openings(half), half))
            if best[0] >= richness:
                break
        return best[1]

    def _letters(self, count: int) -> str:
        return "".join(self._rng.choices(ALPHABET, cum_weights=self._weights, k=count))

    def _openings(self, half: str) -> float:
        """How many times over two rows have the opening words that they need."""
        ranks = self._vocabulary.spelled_by(half, max(OPENING_WORDS))
        return min(int(ranks.searchsorted(size)) / least for size, least in OPENING_WORDS.items())
