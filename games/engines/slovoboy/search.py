"""Alpha-beta search over captures, deepened until its time is up."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from games.engines.slovoboy.board_words import BoardWords, Capture
from games.engines.slovoboy.evaluation import WEIGHTS, Evaluation, Weights
from games.rules.slovoboy import BASES

WIN = 1000.0
DEEPEST = 30
PASS: Capture = (0, 0)
_WIDTH = 6
"""Below the root, only this many of the best-looking captures are followed."""
_FULL_DEPTH_MOVES = 2
"""The later ones must first prove themselves in a search two turns shorter."""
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
        lexicon: BoardWords,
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
        self._without: dict[tuple[int, int], list[Capture]] = {}
        self._best: dict[tuple[int, int, int], int] = {}

    def deepen(self, position: Position, captures: list[Capture], deepest: int = DEEPEST) -> Choice:
        """The best of these captures. Of equals, the earliest."""
        captures = list(captures)
        choice = Choice(captures[0], 0.0)
        with suppress(OutOfTime):
            for depth in range(1, deepest + 1):
                best = -inf
                scores: dict[int, float] = {}
                for capture in captures:
                    score = inf
                    if depth > 4 and len(scores) > _FULL_DEPTH_MOVES:
                        score = self.score(position, capture, depth - 2, best)
                    if score > best or best < -WIN / 2:
                        score = self.score(position, capture, depth, best)
                    scores[capture[0]] = score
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
        """Negamax. `spent` is the set of words played along the line."""
        if self._out_of_time():
            raise OutOfTime
        self.positions += 1
        captures = self._options(mine, spent)
        goal = BASES[1 - seat] & ~theirs
        for taken, _ in captures:
            if taken & goal or taken & theirs == theirs:
                return WIN - ply
        if depth == 1:
            return self._last_move(seat, mine, theirs, captures, beta)

        other, key, best = 1 - seat, (seat, mine, theirs), -inf
        for index, (_, taken, words) in enumerate(self._ordered(key, captures)):
            # A defender tries everything, so a win that is found is real.
            if index >= _WIDTH and best > -WIN / 2:
                break
            words ^= words & spent
            line = (other, theirs & ~taken, mine | taken & ~theirs, spent | words & -words)
            if index >= _FULL_DEPTH_MOVES and depth > 3 and best > -WIN / 2:
                glimpse = -self._search(*line, depth - 3, ply + 1, -alpha - _NARROW, -alpha)
                if glimpse <= alpha:
                    best = max(best, glimpse)
                    continue
            score = -self._search(*line, depth - 1, ply + 1, -beta, -alpha)
            if score > best:
                best, alpha = score, max(alpha, score)
                self._best[key] = taken
                if best >= beta:
                    break
        return best

    def _options(self, mine: int, spent: int) -> list[Capture]:
        """Captures depend on the mover's cells alone, until one has had all its words spent."""
        captures = self._captures.get(mine)
        if captures is None:
            captures = self._captures[mine] = self._lexicon.captures(mine, self._words) or [PASS]
        gone = 0
        while True:
            for _, words in captures:
                if words and words & spent == words:
                    gone |= words
                    break
            else:
                return captures
            captures = self._without.get((mine, gone))
            if captures is None:
                captures = self._lexicon.captures(mine, self._words ^ gone) or [PASS]
                self._without[mine, gone] = captures

    def _ordered(
        self, key: tuple[int, int, int], captures: list[Capture]
    ) -> Iterator[tuple[float, int, int]]:
        """The best move of an earlier visit first: if it is good enough, no other is evaluated."""
        seat, mine, theirs = key
        first = self._best.get(key)
        if first is not None:
            yield from [(0.0, taken, words) for taken, words in captures if taken == first]
        evaluate = self._evaluation.score
        self.positions += len(captures)
        yield from sorted(
            (evaluate(1 - seat, theirs & ~taken, mine | taken & ~theirs), taken, words)
            for taken, words in captures
            if taken != first
        )

    def _last_move(
        self, seat: int, mine: int, theirs: int, captures: list[Capture], beta: float
    ) -> float:
        evaluate, other, best, leader = self._evaluation.score, 1 - seat, -inf, 0
        for index, (taken, _) in enumerate(captures):
            score = -evaluate(other, theirs & ~taken, mine | taken & ~theirs)
            if score > best:
                best, leader = score, index
                if best >= beta:
                    break
        self.positions += index + 1
        # The list is shared by every position with these cells, and its best move is too, mostly.
        captures.insert(0, captures.pop(leader))
        return best
