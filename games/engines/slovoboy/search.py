"""Alpha-beta search over captures, deepened until its time is up."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from games.engines.slovoboy.evaluation import WEIGHTS, Evaluation, Weights
from games.engines.slovoboy.lexicon import Capture, Lexicon
from games.rules.slovoboy import BASES

WIN = 1000.0
DEEPEST = 30
PASS: Capture = (0, 0)
_NARROW = 1e-6


class Position(NamedTuple):
    seat: int
    mine: int
    theirs: int


class Choice(NamedTuple):
    capture: Capture
    score: float


class OutOfTime(Exception):
    pass


class Search:
    def __init__(
        self,
        lexicon: Lexicon,
        words: int,
        out_of_time: Callable[[], bool] = lambda: False,
        weights: Weights = WEIGHTS,
    ) -> None:
        self.positions = 0
        self.depth = 0
        self._lexicon = lexicon
        self._words = words
        self._out_of_time = out_of_time
        self._evaluation = Evaluation(lexicon, words, weights)
        self._captures: dict[int, list[Capture]] = {}
        self._best: dict[tuple[int, int, int], int] = {}

    def deepen(self, position: Position, captures: list[Capture], deepest: int = DEEPEST) -> Choice:
        """The best of these captures. Of equals, the earliest."""
        captures = list(captures)
        choice = Choice(captures[0], 0.0)
        with suppress(OutOfTime):
            for depth in range(1, deepest + 1):
                best, scores = -inf, {}
                for capture in captures:
                    score = scores[capture[0]] = self.score(position, capture, depth, best)
                    if score > best:
                        best, choice = score, Choice(capture, score)
                self.depth = depth
                if abs(best) > WIN / 2:
                    break
                captures.sort(key=lambda c: (c is not choice.capture, -scores[c[0]]))
        return choice

    def score(self, position: Position, capture: Capture, depth: int, floor: float = -inf) -> float:
        """What a capture is worth to its maker. A score up to `floor` is only an upper bound."""
        seat, mine, theirs = position
        taken, words = capture
        mine, theirs = mine | taken & ~theirs, theirs & ~taken
        if mine & BASES[1 - seat] or not theirs:
            return WIN
        if depth == 1:
            self.positions += 1
            return -self._evaluation.score(1 - seat, theirs, mine)
        return -self._search(1 - seat, theirs, mine, words & -words, depth - 1, 1, -inf, -floor)

    def _search(
        self, seat: int, mine: int, theirs: int, spent: int, depth: int, ply: int,
        alpha: float, beta: float,
    ) -> float:  # fmt: skip
        if self._out_of_time():
            raise OutOfTime
        self.positions += 1
        captures = self._captures.get(mine)
        if captures is None:
            captures = self._captures[mine] = self._lexicon.captures(mine, self._words)
        for _, words in captures:
            if words & spent == words:
                captures = self._lexicon.captures(mine, self._words & ~spent)
                break
        goal = BASES[1 - seat] & ~theirs
        for taken, _ in captures:
            if taken & goal or not theirs & ~taken:
                return WIN - ply
        other = 1 - seat
        evaluate = self._evaluation.score
        best = -inf
        if depth == 1:
            for taken, _ in captures or [PASS]:
                self.positions += 1
                score = -evaluate(other, theirs & ~taken, mine | taken & ~theirs)
                if score > best:
                    best = score
                    if best >= beta:
                        break
            return best
        key = (seat, mine, theirs)
        first = self._best.get(key)
        ordered = sorted(
            captures or [PASS],
            key=lambda c: (
                -inf if c[0] == first else evaluate(other, theirs & ~c[0], mine | c[0] & ~theirs)
            ),
        )
        for taken, words in ordered:
            words ^= words & spent
            score = -self._search(
                other, theirs & ~taken, mine | taken & ~theirs, spent | words & -words,
                depth - 1, ply + 1, -beta, -alpha,
            )  # fmt: skip
            if score > best:
                best = score
                self._best[key] = taken
                alpha = max(alpha, best)
                if best >= beta:
                    break
        return best
