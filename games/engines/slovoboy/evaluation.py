"""How good a position is for the player to move, as the log-odds of winning it."""

from collections.abc import Callable, Mapping, Sequence
from math import log
from typing import TypeVar

from games.engines.slovoboy.lexicon import Lexicon
from games.rules.slovoboy import CELLS, SIDE, available

Weights = Mapping[str, Sequence[float]]
Value = TypeVar("Value")

# Five numbers are one for each row, counted from the base of the player concerned.
WEIGHTS: Weights = {
    "tempo": (0.3,),
    "words": (0.4,),
    "owned": (0.4, 0.3, 0.4, 0.5, 0.0),
    "on_edge": (0.0, 0.0, 0.0, 0.0, 0.0),
    "rare_letter": (0.0, 0.0, 0.0, 0.0, 0.0),
    "front": (0.0, 0.2, 0.5, 1.0, 0.0),
    "mover_takes": (0.1, 0.1, 0.1, 0.1, 6.0),
    "mover_hits": (0.1, 0.1, 0.1, 0.1, 0.3),
    "waiter_takes": (0.0, 0.0, 0.0, 0.0, 0.5),
    "waiter_hits": (0.0, 0.0, 0.0, 0.0, 0.1),
}

ROWS = (
    [SIDE - 1 - cell // SIDE for cell in range(CELLS)],
    [cell // SIDE for cell in range(CELLS)],
)
_ON_EDGE = [cell % SIDE in (0, SIDE - 1) for cell in range(CELLS)]


class Memo(dict[int, Value]):
    """A function of a set of cells. Indexing a dict is much cheaper than calling a cache."""

    def __init__(self, function: Callable[[int], Value]) -> None:
        self._function = function

    def __missing__(self, cells: int) -> Value:
        value = self[cells] = self._function(cells)
        return value


def _sums(values: Sequence[float]) -> Memo[float]:
    def total(cells: int) -> float:
        result = 0.0
        while cells:
            cell = cells.bit_length() - 1
            result = result + values[cell]
            cells ^= 1 << cell
        return result

    return Memo(total)


class Evaluation:
    """For one board and one set of words. The score is linear in the weights."""

    def __init__(self, lexicon: Lexicon, words: int, weights: Weights = WEIGHTS) -> None:
        self._lexicon = lexicon
        self._words = words
        self._weights = weights
        self._tempo = weights["tempo"][0]
        # A letter that few words have is hard to take back.
        rarity = [
            log((words.bit_count() + 1) / (lexicon.taking(1 << cell, words).bit_count() + 1))
            for cell in range(CELLS)
        ]
        self.material = [
            _sums(
                [
                    weights["owned"][row]
                    + weights["on_edge"][row] * _ON_EDGE[cell]
                    + weights["rare_letter"][row] * min(rarity[cell], 4.0)
                    for cell, row in enumerate(rows)
                ]
            )
            for rows in ROWS
        ]
        self._prospects = Memo(self._count_words)
        self._sides = (Memo(lambda o: self._side(0, o)), Memo(lambda o: self._side(1, o)))
        self._contact = [
            [
                _sums([weights[name][row] for row in ROWS[seat]])
                for name, seat in (
                    ("mover_takes", mover),
                    ("mover_hits", mover),
                    ("waiter_takes", 1 - mover),
                    ("waiter_hits", 1 - mover),
                )
            ]
            for mover in (0, 1)
        ]

    def score(self, seat: int, mine: int, theirs: int) -> float:
        my_worth, my_reach = self._sides[seat][mine]
        their_worth, their_reach = self._sides[1 - seat][theirs]
        takes, hits, their_takes, their_hits = self._contact[seat]
        return (
            self._tempo
            + my_worth
            + takes[my_reach & ~theirs]
            + hits[my_reach & theirs]
            - their_worth
            - their_takes[their_reach & ~mine]
            - their_hits[their_reach & mine]
        )

    def _side(self, seat: int, owned: int) -> tuple[float, int]:
        """What these cells are worth by themselves, and the others that their words can touch."""
        worth, usable = self._prospects[available(owned)]
        foremost = (owned if seat else owned & -owned).bit_length() - 1
        worth = worth + self.material[seat][owned] + self._weights["front"][ROWS[seat][foremost]]
        return worth, usable & ~owned

    def _count_words(self, open_cells: int) -> tuple[float, int]:
        playable = self._lexicon.playable(open_cells, self._words)
        worth = self._weights["words"][0] * log(playable.bit_count() + 1)
        return worth, self._lexicon.reach(open_cells, playable)
