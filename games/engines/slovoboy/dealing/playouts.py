"""Hundreds of quick games on one board, played side by side in NumPy.

Each player takes the capture that looks best now. A word's worth is mostly the sum of what its
cells are worth, so one matrix product scores every word in every game.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from games.engines.slovoboy.evaluation import ROWS
from games.engines.slovoboy.vocabulary import Vocabulary, fill_slots
from games.engines.spelling import letter_numbers
from games.rules.slovoboy import BASES, CELLS, SIDE, available

GAMES_A_TABLE = 4
LONGEST_GAME = 200
"""Long games go to the side with more words to spend, so they can't be called even."""

Choices = tuple[float, ...]


class Style(NamedTuple):
    """The values from which a table draws its tastes. A cell of one's own base is worth 1.

    They are round numbers, so that equal captures really tie, as they do for a player who counts.
    """

    advance: Choices
    """The extra worth of a cell three rows further on."""
    front: Choices = (0,)
    """The worth of moving one's foremost row on, or of pushing the opponent's back."""
    room: Choices = (0,)
    """The worth of each cell that a capture opens."""
    curve: Choices = (1,)
    """The power by which worth grows with the row."""


SIZES = (2000, 5000, 12000)
STYLES = (
    Style(advance=(0,)),
    Style(advance=(3, 3, 3, 3, 15), room=(0, 0, 0, 0.5), curve=(1, 1, 1, 1.3)),
    Style(advance=(0,), front=(2, 3, 3, 5)),
    Style(advance=(0,), front=(3, 5, 10)),
)
"""Wanting cells, rows, and the foremost row: their games are short, middling and long.
The last are the most often one-sided, so they get two tables."""

VAGUENESS = 0.35
"""How far a table's idea of a noun's rank strays from the list's."""
_NEVER = np.float32(-1e6)
_WINNING = 1e4
_WHIM = np.float32(0.01)
"""Enough to break ties, and no more: players who stray further make any board look even."""
_ROWS = np.array(ROWS, np.int8)
_BITS = 1 << np.arange(CELLS, dtype=np.int32)
_TOUCHING = (np.array([[available(1 << c)] for c in range(CELLS)]) & _BITS > 0).astype(np.float32)
_BASES = np.array(BASES)[:, None] & _BITS > 0


def play_out(
    letters: str, vocabulary: Vocabulary, rounds: int, rng: np.random.Generator
) -> np.ndarray:
    """The first mover's results, 1, 0 or -1, by round, vocabulary size, style and game.

    A round has a table for each size and style: two equal players, with their own idea of which
    nouns are common, who meet several times.
    """
    tables = list(product(SIZES, STYLES)) * rounds
    sizes = np.array([size for size, _ in tables])
    ranks = vocabulary.spelled_by(letters, sizes.max() * 3 // 2)
    known = ranks * rng.lognormal(0, VAGUENESS, (len(tables), len(ranks))) < sizes[:, None]
    ranks, known = ranks[known.any(axis=0)], known[:, known.any(axis=0)]
    results = np.zeros(len(tables) * GAMES_A_TABLE)
    if len(ranks):
        games = _Games(letters, vocabulary.counts[ranks], known, [s for _, s in tables], rng)
        for ply in range(LONGEST_GAME):
            results[games.move(ply % 2)] = -1 if ply % 2 else 1
            # A turn costs nearly as much for the last few games as for all of them.
            if len(games.running) <= len(results) // 25:
                break
    return results.reshape(rounds, len(SIZES), len(STYLES), GAMES_A_TABLE)


def lopsidedness(results: np.ndarray, aims: np.ndarray | float = 0.0) -> float:
    """Near 1 if one side keeps winning at every table. Unfinished games count a little too: a
    board on which both sides get stuck is even, but dull. `aims` are the mean results, by
    style, that count as even."""
    return float(((results.mean(axis=-1) - aims) ** 2).mean() + (results == 0).mean() / 2)


class _Games:
    """Each array has a row for every game still running, seen by the player to move."""

    def __init__(
        self,
        letters: str,
        counts: np.ndarray,
        known: np.ndarray,
        styles: Sequence[Style],
        rng: np.random.Generator,
    ) -> None:
        self._rng = rng
        # Sorting by this, less a cell's worth, puts cells in their slots, the better twin first.
        self._by_letter = letter_numbers(letters) * -4.0 * float(_NEVER)
        self._fills = fill_slots(counts, letters)
        self._matrix = np.ascontiguousarray(self._fills.T, np.float32)
        self._masks = self._fills @ _BITS

        tastes = _tastes(styles, rng)
        self.running = np.argsort(tastes[:, -2].repeat(GAMES_A_TABLE) > 0, kind="stable")
        table = self.running // GAMES_A_TABLE
        self._barred = np.where(known, np.float32(0), _NEVER)[table]
        self._tastes = tastes[table]
        self._mine, self._theirs = (np.tile(base, (len(table), 1)) for base in _BASES)
        self._stuck = np.zeros(len(table), bool)

    def move(self, seat: int) -> np.ndarray:
        """Plays a turn in every game, and returns the numbers of those that it won."""
        each = np.arange(len(self.running))
        cells, scores = self._score_words(seat)
        words = scores.argmax(axis=1)
        moved = scores[each, words] > 0
        self._barred[each[moved], words[moved]] = _NEVER
        used = np.empty_like(self._mine)
        used.put(cells, self._fills[words] & moved[:, None])
        mine, theirs = self._mine | (used & ~self._theirs), self._theirs & ~used

        won = (mine & _BASES[1 - seat]).any(axis=1) | ~theirs.any(axis=1)
        winners = self.running[won]
        going = ~won & (moved | ~self._stuck)
        self._mine, self._theirs, self._stuck = theirs, mine, ~moved
        if not going.all():
            for name in ("running", "_barred", "_tastes", "_mine", "_theirs", "_stuck"):
                setattr(self, name, getattr(self, name)[going])
        return winners

    def _score_words(self, seat: int) -> tuple[np.ndarray, np.ndarray]:
        """Which cell is in each slot, as an index into all games' cells, and each word's worth."""
        mine, theirs, rows = self._mine, self._theirs, _ROWS[seat]
        take, hit = self._tastes[:, rows], self._tastes[:, SIDE + rows]
        front, room = self._tastes[:, -2:].T[..., None]
        locked = mine.astype(np.float32) @ _TOUCHING == 0
        worth = np.where(theirs, hit, take + room * (locked.astype(np.float32) @ _TOUCHING))
        worth += _WHIM * (self._rng.random(worth.shape, np.float32) - 0.5)
        worth[mine] = 0
        worth[locked] = _NEVER
        ahead = (rows > (mine * rows).max(axis=1, keepdims=True)) & ~theirs
        nearest = _nearest_row(theirs, rows)
        spearhead = theirs & (rows == nearest)
        setback = _nearest_row(theirs & ~spearhead, rows) - nearest
        # Of two cells with one letter, a player who minds the front takes the one that moves it.
        urge = front * (ahead + setback * spearhead / spearhead.sum(axis=1, keepdims=True))
        cells = np.argsort(self._by_letter - worth - urge, axis=1)
        cells += np.arange(len(cells))[:, None] * CELLS

        scores = worth.take(cells) @ self._matrix
        scores += self._barred

        # Those who mind the front come last, so that their rows can be changed in place.
        who = slice(np.count_nonzero(front == 0), None)
        any_of, all_of = ((a.take(cells[who]) @ _BITS)[:, None] for a in (ahead, spearhead))
        gains = (self._masks & all_of == all_of).view(np.int8) * setback[who]
        gains += (self._masks & any_of != 0).view(np.int8)
        gains *= front[who].astype(np.int8)
        scores[who] += gains
        return cells, scores


def _nearest_row(cells: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each game, the first row that has one of these cells, or else the last row."""
    return np.where(cells, rows, np.int8(SIDE - 1)).min(axis=1, keepdims=True)


def _tastes(styles: Sequence[Style], rng: np.random.Generator) -> np.ndarray:
    """By table: the worth of taking a cell in each row, of hitting one, its front and room."""
    dice = rng.random((len(styles), len(Style._fields))).tolist()
    drawn = [
        [values[int(die * len(values))] for values, die in zip(style, throws, strict=True)]
        for style, throws in zip(styles, dice, strict=True)
    ]
    advance, front, room, curve = np.transpose(drawn)[..., None]
    worth = 1 + np.round(2 * advance * (np.arange(SIDE) / 3) ** curve) / 2
    take, hit = worth.copy(), worth[:, ::-1]
    take[:, -1] = _WINNING
    return np.hstack([take, hit, front, room]).astype(np.float32)
