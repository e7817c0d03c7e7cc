"""Hundreds of quick games on one board, played side by side in NumPy.

Each player takes the capture that looks best now. A word's worth is the sum of what its cells are
worth, so one matrix product scores every word in every game.
"""

from collections.abc import Sequence

import numpy as np

from games.engines.slovoboy.evaluation import ROWS
from games.engines.slovoboy.vocabulary import Vocabulary
from games.engines.spelling import letter_numbers
from games.rules.slovoboy import BASES, CELLS, SIDE, available

GAMES_A_TABLE = 8
LONGEST_GAME = 70

_NEVER = np.float32(-1e6)
_WINNING = np.float32(1e4)
_ROWS = np.array(ROWS)
_TOUCHING = np.array(
    [[available(1 << cell) >> other & 1 for other in range(CELLS)] for cell in range(CELLS)],
    np.float32,
)
_BASES = np.array([[base >> cell & 1 for cell in range(CELLS)] for base in BASES], bool)


def play_out(
    letters: str, vocabulary: Vocabulary, sizes: Sequence[int], rng: np.random.Generator
) -> np.ndarray:
    """The first mover's results, 1, 0 or -1, with a row of games for each vocabulary size.

    The games of a row are one table: two equal players, with their own idea of which nouns are
    common and of what a cell is worth, who meet several times.
    """
    tables, games = len(sizes), len(sizes) * GAMES_A_TABLE
    numbers = letter_numbers(letters)
    ranks = vocabulary.spelled_by(letters, int(max(sizes) * 1.5))
    known = ranks * rng.lognormal(0, 0.3, (tables, len(ranks))) < np.array(sizes)[:, None]
    ranks, known = ranks[known.any(axis=0)], known[:, known.any(axis=0)]
    if not len(ranks):
        return np.zeros((tables, GAMES_A_TABLE))

    # Slots are the cells sorted by letter. A word with n of a letter fills its first n slots.
    slots = np.sort(numbers)
    repeat = np.arange(CELLS) - np.searchsorted(slots, slots)
    fills = vocabulary.counts[ranks][:, slots] > repeat
    matrix = np.ascontiguousarray(fills.T, np.float32)
    barred = np.repeat(np.where(known, np.float32(0), _NEVER), GAMES_A_TABLE, axis=0)
    take, hit, noise = (np.repeat(taste, GAMES_A_TABLE, axis=0) for taste in _tastes(tables, rng))
    take, hit = [take[:, rows] for rows in _ROWS], [hit[:, rows] for rows in _ROWS]
    by_letter = numbers * -4.0 * float(-_NEVER)

    results = np.zeros(games)
    running = np.arange(games)
    mine, theirs = (np.tile(base, (games, 1)) for base in _BASES)
    stuck = np.zeros(games, bool)
    for ply in range(LONGEST_GAME):
        seat = ply % 2
        each = np.arange(len(running))
        worth = np.where(theirs, hit[seat][running], take[seat][running])
        worth += noise[running] * rng.random(worth.shape, np.float32)
        worth[mine] = 0
        worth[mine.astype(np.float32) @ _TOUCHING == 0] = _NEVER
        cells = np.argsort(-(by_letter + worth), axis=1)
        scores = worth[each[:, None], cells] @ matrix
        scores += barred
        words = scores.argmax(axis=1)
        moved = scores[each, words] > 0
        barred[each[moved], words[moved]] = _NEVER
        used = np.empty_like(mine)
        used[each[:, None], cells] = fills[words] & moved[:, None]
        mine, theirs = mine | (used & ~theirs), theirs & ~used

        won = (mine & _BASES[1 - seat]).any(axis=1) | ~theirs.any(axis=1)
        over = won | (stuck & ~moved)
        mine, theirs, stuck = theirs, mine, ~moved
        if over.any():
            results[running[won]] = 1 - 2 * seat
            if over.all():
                break
            running, mine, theirs, stuck, barred = (
                array[~over] for array in (running, mine, theirs, stuck, barred)
            )
    return results.reshape(tables, GAMES_A_TABLE)


def _tastes(tables: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """For each table: the worth of taking and of hitting a cell in each row, and its whims."""

    def between(low: float, high: float) -> np.ndarray:
        return rng.uniform(low, high, (tables, 1))

    ahead = np.arange(SIDE) ** between(1, 2)
    worth = 1 + ahead / ahead[:, -2:-1] * between(0.5, 5)
    take = worth.copy()
    take[:, -1] = _WINNING
    hit = worth[:, ::-1] * between(0.8, 1.3)
    hit[:, -1:] += between(0, 1) ** 2 * 5
    return tuple(taste.astype(np.float32) for taste in (take, hit, between(0.1, 1.2)))
