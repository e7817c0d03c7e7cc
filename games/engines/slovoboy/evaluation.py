"""How good a position is for the player to move, roughly as the log-odds of winning it."""

from collections.abc import Callable, Mapping, Sequence
from math import log
from typing import TypeVar

from games.engines.slovoboy.board_words import BoardWords
from games.rules.slovoboy import BASES, CELLS, SIDE, available

Weights = Mapping[str, Sequence[float]]
Value = TypeVar("Value")

# From `python -m benchmarks.data.tuning`.
# Five numbers are one for each row, counted from the base of the player concerned.
WEIGHTS: Weights = {
    "tempo": (0.77,),
    "words": (1.31,),
    "owned": (0.64, 0.5, 0.53, 0.79, 0.0),
    "on_edge": (0.16, -0.04, -0.11, 0.1, 0.0),
    "rare_letter": (-0.08, -0.07, 0.11, 0.05, 0.0),
    "front": (-0.3, 0.29, 0.71, 1.0, 0.0),
    "mover_takes": (0.03, 0.23, 0.19, 0.17, 0.0),
    "mover_hits": (0.1, 0.02, 0.09, -0.01, 0.5),
    "waiter_takes": (-0.11, 0.06, 0.09, 0.01, 0.63),
    "waiter_hits": (0.0, -0.15, -0.02, -0.18, 0.0),
}
# The stronger opponents', chosen for how they play rather than for how well they foretell: they
# value the middle row, rare letters and a supply of words more. See `benchmarks/data/nudging.py`.
SEASONED: Weights = {
    **WEIGHTS,
    "words": (1.8,),
    "owned": (0.68, 0.55, 1.12, 0.72, 0.0),
    "front": (-0.3, 0.29, 1.1, 1.4, 0.0),
    "on_edge": (0.24, 0.04, -0.03, 0.18, 0.0),
    "rare_letter": (0.11, 0.12, 0.3, 0.24, 0.0),
}

ROWS = (
    [SIDE - 1 - cell // SIDE for cell in range(CELLS)],
    [cell // SIDE for cell in range(CELLS)],
)
_AS_GOOD_AS_WON = 60.0
_RAREST = 4.0
_LOW_HALF = (1 << CELLS // 2) - 1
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
    """For one board and one set of words. Short of a win, it is linear in the weights."""

    def __init__(self, lexicon: BoardWords, words: int, weights: Weights = WEIGHTS) -> None:
        def prospects_of(open_cells: int) -> tuple[float, int]:
            playable = lexicon.playable(open_cells, words)
            worth = weights["words"][0] * log(playable.bit_count() + 1)
            return worth, lexicon.reach(open_cells, playable)

        prospects = Memo(prospects_of)
        # A letter that few words have is hard to take back.
        rarity = [
            log((words.bit_count() + 1) / (lexicon.taking(1 << cell, words).bit_count() + 1))
            for cell in range(CELLS)
        ]
        self._tempo = weights["tempo"][0]
        self._sides = [_side(seat, weights, rarity, prospects) for seat in (0, 1)]
        self._contact = [
            [
                _sums([weights[f"{role}_{action}"][row] for row in ROWS[seat]])
                for role, seat in (("mover", mover), ("waiter", 1 - mover))
                for action in ("takes", "hits")
            ]
            for mover in (0, 1)
        ]

    def score(self, seat: int, mine: int, theirs: int) -> float:
        my_worth, my_reach = self._sides[seat][mine]
        if my_reach & ~theirs & BASES[1 - seat]:
            return _AS_GOOD_AS_WON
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


def _side(
    seat: int, weights: Weights, rarity: list[float], prospects: Memo[tuple[float, int]]
) -> Memo[tuple[float, int]]:
    """What a seat's cells are worth by themselves, and the others that their words can touch."""
    material = _sums(
        [
            weights["owned"][row]
            + weights["on_edge"][row] * _ON_EDGE[cell]
            + weights["rare_letter"][row] * min(rarity[cell], _RAREST)
            for cell, row in enumerate(ROWS[seat])
        ]
    )
    front = [weights["front"][row] for row in ROWS[seat]]

    def side(owned: int) -> tuple[float, int]:
        worth, usable = prospects[available(owned)]
        foremost = (owned if seat else owned & -owned).bit_length() - 1
        # Two halves recur far more often than the whole does.
        worth = worth + material[owned & _LOW_HALF] + material[owned & ~_LOW_HALF]
        return worth + front[foremost], usable & ~owned

    return Memo(side)
