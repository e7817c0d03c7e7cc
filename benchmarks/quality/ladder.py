"""Each СловоБой opponent against the one below, and their ratings.

python -m benchmarks.quality.ladder
"""

import argparse
from itertools import accumulate, pairwise
from math import log10
from random import Random
from statistics import fmean

from benchmarks.quality.matches import computer, match, play, points, share, word_lists
from benchmarks.quality.opponents import JUDGES, Dictionary, Opponent
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import BETWEEN, THINKING_SECONDS

LADDER = (1, 2, 3, 4, *BETWEEN, 5)
LONG_WORD = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200, help="each is played from both seats")
    parser.add_argument("--levels", nargs="+", default=list(map(str, LADDER[1:])), help="or ids")
    parser.add_argument("--seconds", type=float, default=THINKING_SECONDS, help="level 5's CPU")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    boards = rng.sample(starter_boards(), options.boards)
    players = {
        level: computer(level, lists, options.seconds if level == 5 else THINKING_SECONDS)
        for level in LADDER
    }
    plain = Opponent(Dictionary(lists.nouns[:2000]), JUDGES["rows"])
    print(f"best capture from 2,000 nouns against level 1: {match(plain, players[1], boards, rng)}")

    steps = []
    for lower, upper in pairwise(LADDER):
        if str(upper) not in options.levels:
            continue
        results, lengths = [], {lower: [], upper: []}
        for seats in [(upper, lower), (lower, upper)]:
            for board in boards:
                end = play(board, [players[level] for level in seats], rng)
                results.append(points(end, seats.index(upper)))
                for turn in end.turns:
                    lengths[seats[turn.seat]].append(len(turn.word or "") >= LONG_WORD)
        long = ", ".join(f"{level} {fmean(flags):.0%}" for level, flags in lengths.items())
        print(f"{upper} against {lower}: {share(results)}; long words: {long}", flush=True)
        # One drawn game is added, so that a clean sweep is a finite step.
        score = (sum(results) + 0.5) / (len(results) + 1)
        steps.append(400 * log10(score / (1 - score)))
    if len(steps) == len(LADDER) - 1:
        ratings = list(accumulate(steps, initial=0.0))
        shift = 1500 - ratings[LADDER.index(3)]
        print({level: round(r + shift) for level, r in zip(LADDER, ratings, strict=True)})


if __name__ == "__main__":
    main()
