"""Each СловоБой opponent against the one below, their ratings, and a child against the first.

python -m benchmarks.quality.ladder
"""

import argparse
from itertools import accumulate, pairwise
from math import log10
from random import Random
from statistics import median

from benchmarks.quality.matches import Player, both_seats, computer, points, share, word_lists
from benchmarks.quality.opponents import JUDGES, Dictionary, Opponent
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import LADDER
from games.rules.words import WordLists

ANCHOR, ITS_RATING = 4, 1700


def children(lists: WordLists) -> dict[str, Player]:
    """Each knows the 500 commonest nouns of up to five letters."""
    words = Dictionary([word for word in lists.common if len(word) <= 5][:500])
    return {
        "heads for the far row": Opponent(words, JUDGES["rows"]),
        "takes any of the three best": Opponent(words, JUDGES["rows"], among=3),
        "only counts cells": Opponent(words, JUDGES["cells"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=100, help="each is played from both seats")
    parser.add_argument("--levels", nargs="*", default=list(map(str, LADDER)), help="or ids")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    boards = rng.sample(starter_boards(), options.boards)
    for name, child in children(lists).items():
        games = list(both_seats(child, computer(1, lists), boards, rng))
        turns = median(sum(turn.seat == seat for turn in end.turns) for end, seat in games)
        score = share([points(*game) for game in games])
        print(f"a child who {name}: {score}, in a median of {turns} turns", flush=True)

    steps = []
    for lower, upper in pairwise(LADDER):
        if str(upper) not in options.levels:
            continue
        played = both_seats(computer(upper, lists), computer(lower, lists), boards, rng)
        results = [points(*game) for game in played]
        print(f"{upper} against {lower}: {share(results)}", flush=True)
        # One drawn game is added, so that a clean sweep is a finite step.
        score = (sum(results) + 0.5) / (len(results) + 1)
        steps.append(400 * log10(score / (1 - score)))
    if len(steps) == len(LADDER) - 1:
        ratings = dict(zip(LADDER, accumulate(steps, initial=0.0), strict=True))
        print({who: round(r - ratings[ANCHOR] + ITS_RATING) for who, r in ratings.items()})


if __name__ == "__main__":
    main()
