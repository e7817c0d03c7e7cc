"""The shipped puzzles: python -m benchmarks.quality.puzzles [check] [solvers] [speed]

check    a brute-force checker looks for a broken rule in each, and judges some tries
solvers  simulated people try them all
speed    a verdict and a hint, beside a level 5 move
"""

import argparse
import time
from collections.abc import Callable
from random import Random
from statistics import fmean, median

from benchmarks.quality.matches import RULES, computer, play, word_lists
from games.engines.coaching import bulls, slovoboy
from games.engines.puzzles import miner
from games.engines.puzzles.base import Found, Goal
from games.engines.puzzles.judging import judge
from games.engines.puzzles.tactics import Tactics
from games.engines.slovoboy.dealer import starter_boards
from games.rules.base import replay
from games.rules.slovoboy import available
from games.rules.words import WordLists
from tests.support import checker

VOCABULARIES = (2000, 12000)
BANDS = 4


def check(found: Found, lists: WordLists, rng: Random) -> list[str]:
    faults = checker.flaws(*found.task, lists)
    solution = judge(found.task, [], lists).solution
    if found.task.goal == Goal.DEDUCE:
        agrees = [solution[0]["word"]] == checker.fitting(found.task.view["guesses"], lists.nouns)
        return faults + ["the solution"] * (not agrees)
    board = checker.Board(*found.task, lists.nouns, lists.rude)
    playable = sorted(board.playable(board.owners, board.me))
    words = {*rng.sample(playable, min(5, len(playable))), board.word(solution[0])}
    for word in sorted(words):
        _, cells = rng.choice(list(board.moves(board.owners, board.me, {word})))
        is_right = judge(found.task, [{"cells": cells}], lists).verdict != "failed"
        faults += [word] * (is_right != board.is_right(word, cells))
    return faults


def solve_board(found: Found, lists: WordLists, size: int, rng: Random, tries: int = 20) -> float:
    """Thinks of 40 words that it knows, and sees rightly which of them work."""
    tactics = Tactics.of(found.task, lists)
    known = tactics.common & tactics.board.commonest(size)
    right = len(list(tactics.right_words(known, known)))
    count = tactics.board.playable(available(tactics.mine), known).bit_count()
    return fmean(
        min(rng.sample(range(count), min(40, count)), default=right) < right for _ in range(tries)
    )


def solve_clues(found: Found, lists: WordLists, size: int, rng: Random, tries: int = 20) -> float:
    """Names the first word that it knows and that seems to fit; it misses a misfit 1 time in 7."""
    guesses = found.task.view["guesses"]
    known = checker.fitting([], lists.nouns[:size])
    misfits = [sum(not checker.fits(word, guess) for guess in guesses) for word in known]
    wins = 0
    for _ in range(tries):
        seeming = [count for count in misfits if rng.random() < 7**-count]
        wins += bool(seeming) and rng.choice(seeming) == 0
    return wins / tries


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def speed(puzzles: dict[str, list[Found]], lists: WordLists, rng: Random) -> None:
    times: dict[str, list[float]] = {}
    for goal, found in puzzles.items():
        times[f"{goal} verdict"] = [seconds(judge, each.task, [], lists) for each in found]
    views = []
    for letters in rng.sample(starter_boards(), 20):
        end = play(letters, [computer(3, lists)] * 2, rng)
        moves = [{"cells": turn.cells} if turn.word else {"pass": True} for turn in end.turns]
        kept = moves[: rng.randrange(len(moves)) // 2 * 2]
        views.append(RULES.view(replay(RULES, {"letters": letters}, kept), 0))
    times["СловоБой hint"] = [seconds(slovoboy.suggest, view, 0, lists) for view in views]
    secrets = rng.sample(lists.secrets, 20)
    times["first guess's hint"] = [
        seconds(bulls.suggest, {"guesses": []}, 0, s, lists) for s in secrets
    ]
    opening = RULES.start({"letters": starter_boards()[0]})
    move = seconds(computer(5, lists), opening, rng)
    print(f"a level 5 move: {move:.2f} s of CPU")
    for name, each in times.items():
        print(f"{name}: median {median(each) / move:.2f} of that, slowest {max(each) / move:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["check", "solvers", "speed"])
    parser.add_argument("--goals", nargs="+", choices=list(Goal), default=list(Goal))
    parser.add_argument("--every", type=int, default=1, help="take only every nth puzzle")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng, shipped = word_lists(), Random(options.seed), miner.starters()[1]
    puzzles = {g: [f for f in shipped if f.task.goal == g][:: options.every] for g in options.goals}
    if "speed" in options.parts:
        speed(puzzles, lists, rng)
    for goal, found in puzzles.items():
        for size in VOCABULARIES if "solvers" in options.parts else ():
            solve = solve_clues if goal == Goal.DEDUCE else solve_board
            bands = [
                found[n * len(found) // BANDS : (n + 1) * len(found) // BANDS] for n in range(BANDS)
            ]
            shares = [
                f"{band[0].rating}+ {fmean(solve(each, lists, size, rng) for each in band):.0%}"
                for band in bands
            ]
            print(f"{goal}, {size} nouns:", ", ".join(shares), flush=True)
        if "check" in options.parts:
            faults = [(each, fault) for each in found for fault in check(each, lists, rng)]
            print(
                f"{goal}: {len(found)} checked, {len(faults)} faults", *faults, sep="\n", flush=True
            )


if __name__ == "__main__":
    main()
