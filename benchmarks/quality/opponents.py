"""Plain СловоБой players to measure the engines with. They share no code with games.engines."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from math import inf
from random import Random

import numpy as np

from games.rules.base import Json
from games.rules.slovoboy import BASES, CELLS, SIDE, State, available, capture
from games.rules.words import ALPHABET

WON = 10_000
Judge = Callable[[int, int], float]
"""What a seat's cells are worth."""


def _steps(seat: int, owned: int) -> list[int]:
    """How many rows each cell is from its owner's base."""
    rows = [cell // SIDE for cell in range(CELLS) if owned >> cell & 1]
    return rows if seat else [SIDE - 1 - row for row in rows]


@cache
def by_rows(seat: int, owned: int) -> float:
    return sum(1 + step for step in _steps(seat, owned))


@cache
def by_squares(seat: int, owned: int) -> float:
    return sum((1 + step) ** 2 for step in _steps(seat, owned))


@cache
def by_front(seat: int, owned: int, worth: int = 3) -> float:
    return owned.bit_count() + worth * max(_steps(seat, owned), default=0)


@cache
def by_room(seat: int, owned: int) -> float:
    return by_rows(seat, owned) + available(owned).bit_count() / 2


@cache
def by_cells(seat: int, owned: int) -> float:
    return owned.bit_count()


@cache
def by_spear(seat: int, owned: int) -> float:
    """The foremost row before all else, and then how many cells stand in it."""
    steps = _steps(seat, owned)
    front = max(steps, default=0)
    return 20 * front + 2 * steps.count(front) + len(steps)


@cache
def by_centre(seat: int, owned: int) -> float:
    middle = sum(owned >> cell & 1 for cell in range(CELLS) if 0 < cell % SIDE < SIDE - 1)
    return by_rows(seat, owned) + middle


JUDGES: dict[str, Judge] = {
    "rows": by_rows,
    "squares": by_squares,
    "front": by_front,
    "room": by_room,
    "cells": by_cells,
}
UNSEEN_JUDGES: dict[str, Judge] = {"spear": by_spear, "centre": by_centre}
"""None of the dealer's simulated players judges like these."""


class Dictionary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = np.array(words, object)
        spellings = np.array(words, str)
        self.counts = np.array([np.strings.count(spellings, a) for a in ALPHABET], np.int8).T.copy()


class Moves:
    """Every different capture on one board, with the words that make it."""

    def __init__(self, letters: str, dictionary: Dictionary) -> None:
        self.letters = letters
        fits = (dictionary.counts <= [letters.count(letter) for letter in ALPHABET]).all(axis=1)
        self._alphabet = sorted(set(letters))
        self._words = dictionary.words[fits]
        self._counts = dictionary.counts[fits][:, [ALPHABET.index(a) for a in self._alphabet]]
        self._known: dict[int, list[tuple[int, list[str]]]] = {}

    def captures(self, mine: int, played: set[str | None]) -> list[tuple[int, str]]:
        if mine not in self._known:
            self._known[mine] = self._generate(mine)
        found = []
        for taken, words in self._known[mine]:
            for word in words:
                if word not in played:
                    found.append((taken, word))
                    break
        return found

    def _generate(self, mine: int) -> list[tuple[int, list[str]]]:
        open_cells = [cell for cell in range(CELLS) if available(mine) >> cell & 1]
        supply = Counter(self.letters[cell] for cell in open_cells)
        frontier: list[list[int]] = [[] for _ in self._alphabet]
        for cell in open_cells:
            if not mine >> cell & 1:
                frontier[self._alphabet.index(self.letters[cell])].append(1 << cell)
        fits = (self._counts <= np.array([supply[a] for a in self._alphabet], np.int8)).all(axis=1)
        columns = [column for column, cells in enumerate(frontier) if cells]
        frontier = [frontier[column] for column in columns]
        takes = np.minimum(self._counts[fits][:, columns], [len(cells) for cells in frontier])
        kinds = takes @ np.cumprod([1] + [len(cells) + 1 for cells in frontier])[:-1]
        order = kinds.argsort(kind="stable")
        starts = np.flatnonzero(np.diff(kinds[order], prepend=0))
        words = self._words[fits][order].tolist()
        bounds = pairwise([*starts.tolist(), len(words)])
        return [
            (sum(map(sum, chosen)), words[start:end])
            for take, (start, end) in zip(takes[order[starts]].tolist(), bounds, strict=True)
            for chosen in product(*map(combinations, frontier, take))
        ]

    def spell(self, word: str, mine: int, taken: int) -> list[int]:
        cells = [c for mask in (taken, mine) for c in range(CELLS) if mask >> c & 1]
        spelling = []
        for letter in word:
            spelling.append(next(cell for cell in cells if self.letters[cell] == letter))
            cells.remove(spelling[-1])
        return spelling


def _position(state: State) -> tuple[int, int, int, set[str | None]]:
    seat = len(state.turns) % 2
    return seat, state.owned[seat], state.owned[1 - seat], {turn.word for turn in state.turns}


class Opponent:
    """Alpha-beta to a fixed depth, ties by lot. At depth 1 it takes the best immediate capture."""

    def __init__(
        self, dictionary: Dictionary, judge: Judge = by_rows, depth: int = 1, among: int = 1
    ) -> None:
        """With `among` above 1 it takes any of that many best captures, unless one wins."""
        self.positions = 0
        self._dictionary = dictionary
        self._judge = judge
        self._depth = depth
        self._among = among
        self._moves = Moves("", dictionary)

    def moves_on(self, letters: str) -> Moves:
        return Moves(letters, self._dictionary)

    def options(self, state: State, rng: Random | None = None) -> list[tuple[float, int, str]]:
        """Each capture's score, cells and word, the best first."""
        if self._moves.letters != state.letters:
            self._moves = self.moves_on(state.letters)
        return self._ranked(*_position(state), rng)

    def __call__(self, state: State, rng: Random) -> Json:
        seat, mine, theirs, played = _position(state)
        options = self.options(state, rng)
        if not options:
            return {"pass": True}
        if options[0][0] == WON:
            _, taken, word = options[0]
        elif self._depth == 1:
            _, taken, word = rng.choice(options[: self._among])
        else:
            _, taken, word = self._best(seat, mine, theirs, played, options, self._depth, -inf, inf)
        return {"cells": self._moves.spell(word, mine, taken)}

    def _ranked(
        self, seat: int, mine: int, theirs: int, played: set[str | None], rng: Random | None = None
    ) -> list[tuple[float, int, str]]:
        options = []
        for taken, word in self._moves.captures(mine, played):
            now_mine, now_theirs = capture(mine, theirs, taken)
            won = now_mine & BASES[1 - seat] or not now_theirs
            score = WON if won else self._judge(seat, now_mine) - self._judge(1 - seat, now_theirs)
            options.append((score, taken, word))
        self.positions += len(options)
        if rng:
            rng.shuffle(options)
        return sorted(options, key=lambda option: -option[0])

    def _best(
        self, seat: int, mine: int, theirs: int, played: set[str | None],
        options: list[tuple[float, int, str]], depth: int, alpha: float, beta: float,
    ) -> tuple[float, int, str]:  # fmt: skip
        if not options:
            return self._judge(seat, mine) - self._judge(1 - seat, theirs), 0, ""
        if options[0][0] == WON:
            return WON + depth, *options[0][1:]
        if depth == 1:
            return options[0]
        best = (-inf, 0, "")
        for _, taken, word in options:
            now_mine, now_theirs = capture(mine, theirs, taken)
            after = (1 - seat, now_theirs, now_mine, played | {word})
            score = -self._best(*after, self._ranked(*after), depth - 1, -beta, -alpha)[0]
            if score > best[0]:
                best = (score, taken, word)
                alpha = max(alpha, score)
                if alpha >= beta:
                    break
        return best
