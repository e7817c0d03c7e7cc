"""Deals boards on which neither seat has the better of it."""

from functools import cache
from importlib.resources import files
from random import Random

import numpy as np

from games.engines.slovoboy.forecast import forecast
from games.engines.slovoboy.letters import Letters, decent
from games.engines.slovoboy.playouts import lopsidedness, play_out
from games.engines.slovoboy.vocabulary import Vocabulary, vocabulary_of
from games.rules.words import WordLists

AIMS = np.array([-0.04, 0.02, 0.15])
"""The first mover's mean result, from -1 to 1, to aim at in each style. No board is quite even for
all three, so each aim leans against the way that its style errs."""

_STARTS = 3
_FORECASTS = 100
_CANDIDATES = 4
_VARIATIONS = 10
_QUICK_VARIATIONS = 12
_FIRST_LOOK = 4
_SECOND_LOOK = 6
_TRUSTED = 10
ROUNDS = 80


def deal(lists: WordLists, rng: Random, lean: float = 0.0, rounds: int = ROUNDS) -> str:
    """Finds boards with an even forecast, and improves the one that plays best letter by letter.

    `lean` is the first mover's mean result to aim at instead of 0. More `rounds` of simulated games
    make a one-sided board rarer.
    """
    vocabulary = vocabulary_of(lists)
    letters = Letters(vocabulary, rng)
    trials = _Trials(vocabulary, rng, lean)
    for _ in range(_CANDIDATES):
        trials.play(promising(letters, vocabulary, lean=lean), _FIRST_LOOK)
    while trials.rounds < rounds:
        # A board that looks even may have been lucky, so it plays on before it is trusted.
        hopeful = trials.leader(caution=0.1)
        if trials.rounds_of(hopeful) < _TRUSTED:
            trials.play(hopeful, _SECOND_LOOK)
        else:
            best = trials.leader(caution=0.25)
            error = trials.means(best) - forecast(best, vocabulary)[0] - lean
            variations = [letters.vary(best) for _ in range(_VARIATIONS)]
            trials.play(min(variations, key=lambda b: _doubt(b, vocabulary, error)), _FIRST_LOOK)
    return decent(trials.leader(caution=0.25))


def deal_quickly(lists: WordLists, rng: Random) -> str:
    """A starter board with its bases shuffled, and a new letter where it matters least.

    A whole base is open to its owner from the start, so this keeps most of the balance, which no
    search could find in the time.
    """
    vocabulary = vocabulary_of(lists)
    letters = Letters(vocabulary, rng)
    for board in filter(letters.suit, rng.sample(_starters(), len(_starters()))):
        variations = [letters.vary_bases(board) for _ in range(_QUICK_VARIATIONS)]
        if variations := list(filter(letters.suit, variations)):
            before = forecast(board, vocabulary)[0]
            nearest = min(variations, key=lambda b: abs(forecast(b, vocabulary)[0] - before).sum())
            return decent(nearest)
    return letters.draw()


def starter_boards() -> list[str]:
    """Boards that `deal` has already made, to fill a new installation's stock."""
    return list(_starters())


@cache
def _starters() -> tuple[str, ...]:
    lines = files(__package__).joinpath("boards.txt").read_text("utf-8").splitlines()
    return tuple(line for line in lines if not line.startswith("#"))


def promising(
    letters: Letters, vocabulary: Vocabulary, steps: int = _FORECASTS, lean: float = 0.0
) -> str:
    """A new board, changed for so many steps wherever that betters its forecast."""
    starts = [letters.draw() for _ in range(_STARTS)]
    best = min((_doubt(board, vocabulary, -lean), board) for board in starts)
    for _ in range(steps):
        board = letters.vary(best[1])
        best = min(best, (_doubt(board, vocabulary, -lean), board))
    return best[1]


def _doubt(board: str, vocabulary: Vocabulary, error: np.ndarray | float = 0.0) -> float:
    """The unfairness to expect, given the forecast's error on a board much like this one."""
    means, lopsided = forecast(board, vocabulary)
    return lopsided + _bias(means + error)


def _bias(means: np.ndarray) -> float:
    """How far mean results, by size and style, are from even for each size and each style."""
    off = means - AIMS
    return float((off.mean(axis=1) ** 2).mean() + (off.mean(axis=0) ** 2).mean())


class _Trials:
    """The simulated games of the boards tried so far."""

    def __init__(self, vocabulary: Vocabulary, rng: Random, lean: float) -> None:
        self.rounds = 0
        self._lean = lean
        self._vocabulary = vocabulary
        self._dice = np.random.default_rng(rng.getrandbits(64))
        self._results: dict[str, list[np.ndarray]] = {}
        self._unfairness: dict[str, float] = {}

    def play(self, board: str, rounds: int) -> None:
        self.rounds += rounds
        results = self._results.setdefault(board, [])
        results.extend(play_out(board, self._vocabulary, rounds, self._dice))
        lopsided = lopsidedness(np.array(results), self._lean + AIMS)
        self._unfairness[board] = lopsided + _bias(self.means(board) - self._lean)

    def rounds_of(self, board: str) -> int:
        return len(self._results[board])

    def means(self, board: str) -> np.ndarray:
        return np.array(self._results[board]).mean(axis=(0, -1))

    def leader(self, caution: float) -> str:
        """The fairest board, counting few games against it by this much."""
        return min(
            self._unfairness,
            key=lambda board: self._unfairness[board] + caution / self.rounds_of(board) ** 0.5,
        )
