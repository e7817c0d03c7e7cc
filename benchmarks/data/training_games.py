"""The plain players' games, played by training_games.c. It needs GCC or Clang, as `cc`."""

import ctypes
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from games.engines.spelling import letter_numbers
from games.rules.slovoboy import CELLS, LAST_TURN

JUDGES = ("cells", "rows", "room", "front")
_BITS = 1 << np.arange(CELLS, dtype=np.uint32)


class TrainingGames:
    """Games on one board."""

    def __init__(self, board: str, counts: np.ndarray, dice: np.random.Generator) -> None:
        """`counts` has the letters of each word that the board spells, the commonest first."""
        letters = letter_numbers(board)
        twins, by_cell = letters[:, None] == letters, counts[:, letters]
        needs = by_cell > np.tril(twins, -1).sum(axis=1)
        self._twins = (twins @ _BITS).tobytes()
        self._words = np.column_stack([needs @ _BITS, (by_cell > 0) @ _BITS])
        self._dice = dice
        self.moves = np.zeros((LAST_TURN, 2), np.int32)
        """The last game's: the cells taken, and the word's place among those known, or -1."""

    def play(self, known: np.ndarray, judge: str, front: int, games: int) -> list[int]:
        """The first mover's results, 1, 0 or -1. `front` is what that judge gives for a row."""
        words = self._words.compress(known, axis=0)
        table = (self._twins, words.tobytes(), len(words), JUDGES.index(judge), front)
        lots = self._dice.bit_generator.random_raw((games, LAST_TURN)).astype(np.uint32)
        return [_compiled()(*table, each.tobytes(), self.moves.ctypes) for each in lots]


@cache
def _compiled() -> Callable[..., int]:
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".c"), f"{folder}/training_games.so"
        flags = ("-O3", "-march=native", "-shared", "-fPIC")
        subprocess.run(["cc", *flags, "-o", library, source], check=True)
        return ctypes.CDLL(library).play
