"""The Быки и коровы solver and the duel's levels: python -m benchmarks.quality.solver"""

import argparse
import time
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

import numpy as np

from benchmarks.quality.matches import share, word_lists
from games.engines.bulls import player, solver
from games.engines.bulls.table import Words, answer_code
from games.rules.bulls import LENGTH, MOST_GUESSES, Bulls, score
from games.rules.duel import Duel
from games.rules.words import WordLists

FOUND = answer_code(LENGTH, 0)


def answer_table(lists: WordLists) -> np.ndarray:
    guesses = Words(lists.guesses)
    return np.array([guesses.answers(secret) for secret in lists.secrets])


def information(answers: np.ndarray) -> np.ndarray:
    """Each guess's entropy over these secrets, in bits."""
    shares = np.array([(answers == code).mean(axis=0) for code in range(FOUND + 1)])
    return -(shares * np.log2(np.maximum(shares, 1e-9))).sum(axis=0)


def most_informative(answers: np.ndarray, made: int = 0) -> list[int]:
    """The guesses needed for each secret by always taking the most informative one, and of equals
    one that may be the secret."""
    if len(answers) == 1:
        return [made + 1]
    guess = (information(answers) + 1e-9 * (answers == FOUND).any(axis=0)).argmax()
    needed = []
    for code in np.unique(answers[:, guess]):
        part = answers[answers[:, guess] == code]
        needed += [made + 1] if code == FOUND else most_informative(part, made + 1)
    return needed


def needed_after(opening: str, secret: str, lists: WordLists) -> int:
    clues = [(opening, *score(secret, opening))]
    while clues[-1][1] != LENGTH and (guess := solver.next_guess(clues, lists)):
        clues.append((guess, *score(secret, guess)))
    return len(clues)


def describe(needed: list[int]) -> str:
    return f"mean {fmean(needed):.4f}, by guesses {dict(sorted(Counter(needed).items()))}"


def play(rules: Bulls, levels: tuple[int, ...], lists: WordLists, rng: Random):
    state = rules.start({"secret": rng.choice(lists.secrets)})
    while (seat := rules.turn(state)) is not None:
        move = player.choose_move(rules.view(state, seat), seat, levels[seat], lists, rng)
        state = rules.play(state, move, lambda word: True)
    return state


def ladder(games: int, lists: WordLists, rng: Random) -> None:
    for level in range(1, 6):
        ends = [play(Bulls(), (level,), lists, rng) for _ in range(games)]
        needed = [len(end.guesses) if end.outcome.winner == 0 else MOST_GUESSES + 1 for end in ends]
        margin = 1.96 * stdev(needed) / games**0.5
        print(f"level {level}: {fmean(needed):.2f} ± {margin:.2f} guesses, a lost game being 15")
    for lower, higher in pairwise(range(1, 6)):
        winners = [play(Duel(), (higher, lower), lists, rng).outcome.winner for _ in range(games)]
        points = [0.5 if winner is None else 1 - winner for winner in winners]
        print(f"level {higher} against {lower}: {share(points)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, help="try this many first guesses, and rank them")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    lists = word_lists()

    if options.openings:
        order = np.argsort(-information(answer_table(lists)))[: options.openings]
        tried = {
            word: [needed_after(word, secret, lists) for secret in lists.secrets]
            for word in (lists.guesses[index] for index in order)
        }
        for word in sorted(tried, key=lambda word: sum(tried[word])):
            print(word, describe(tried[word]))
        return

    start = time.process_time()
    needed = [len(solver.solve(secret, lists)) for secret in lists.secrets]
    print(f"solver: {describe(needed)}; {time.process_time() - start:.1f} s of CPU for all")
    print(f"most informative guess: {describe(most_informative(answer_table(lists)))}")
    ladder(options.games, lists, Random(options.seed))


if __name__ == "__main__":
    main()
