"""The speed of the search beside a plain one, and of all that players wait for:
python -m benchmarks.quality.search"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks.quality.matches import RULES, computer, play, word_lists
from benchmarks.quality.opponents import Dictionary, Opponent
from games.engines.bulls import solver
from games.engines.slovoboy import dealer
from games.engines.slovoboy.board_words import BoardWords
from games.engines.slovoboy.player import THINKING_SECONDS, choose_move
from games.engines.slovoboy.review import review
from games.engines.slovoboy.search import Position, Search
from games.rules.base import replay
from games.rules.slovoboy import State, mask_of
from games.rules.words import WordLists

HARD_BOARDS = ("оаеинтрсвлкмдпуяызбгчйхжь", "актор" * 5, "оаеинтрслк" * 2 + "пмвдо")
SCATTERED = (mask_of((6, 8, 16, 18, 22)), mask_of(range(5)))
"""Seat 0 has every cell open, and so the most captures."""


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Seconds of CPU, and by the wall clock."""
    cpu, wall = time.process_time(), time.monotonic()
    work(*arguments)
    return time.process_time() - cpu, time.monotonic() - wall


def show(label: str, times: list[tuple[float, float]]) -> None:
    cpu, wall = zip(*times, strict=True)
    print(f"{label}: median {median(cpu):.3f} s of CPU, most {max(cpu):.3f}; wall {max(wall):.3f}")


def search(state: State, lists: WordLists, depth: int, seconds: float) -> Search:
    deadline = time.process_time() + seconds
    board = BoardWords(state.letters, lists)
    words = board.without(turn.word for turn in state.turns)
    engine = Search(board, words, lambda: time.process_time() > deadline)
    engine.deepen(Position(0, *state.owned), board.captures(state.owned[0], words), depth)
    return engine


def compare(states: list[State], lists: WordLists, rng: Random) -> None:
    plain = Opponent(Dictionary(lists.nouns), depth=3)
    slow = sum(timed(plain, state, rng)[0] for state in states)
    quick = sum(timed(search, state, lists, 3, 60)[0] for state in states)
    print(f"3 plies: plain {slow / len(states):.3f} s, engine {quick / len(states):.3f} s")
    start, positions, depths = time.process_time(), 0, []
    for state in states:
        engine = search(state, lists, 30, THINKING_SECONDS)
        positions += engine.positions
        depths.append(engine.depth)
    speed = positions / (time.process_time() - start)
    print(f"positions a second: plain {plain.positions / slow:,.0f}, engine {speed:,.0f}")
    print(f"plies in {THINKING_SECONDS} s: {sorted(depths)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    players = [computer(3, lists)] * 2
    ends = [play(b, players, rng) for b in rng.sample(dealer.starter_boards(), options.games)]
    openings = [[{"cells": t.cells} for t in end.turns[:8] if t.word] for end in ends]
    states = [replay(RULES, {"letters": e.letters}, o) for e, o in zip(ends, openings, strict=True)]
    compare([state for state in states if RULES.turn(state) == 0], lists, rng)

    # A copy of the lists has nothing cached, as in a new process.
    hard = [RULES.view(State(letters, SCATTERED), 0) for letters in HARD_BOARDS]
    show("level 5, cold", [timed(choose_move, view, 0, 5, replace(lists), rng) for view in hard])
    show("review", [timed(review, RULES.view(end, None), lists) for end in ends])
    show("quick deal", [timed(dealer.deal_quickly, lists, rng) for _ in range(100)])
    clues = [[(solver.OPENINGS[0], 0, cows)] for cows in range(4)]
    show(
        "solver's second guess, cold", [timed(solver.next_guess, c, replace(lists)) for c in clues]
    )


if __name__ == "__main__":
    main()
