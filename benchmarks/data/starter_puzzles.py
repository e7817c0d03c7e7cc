"""Writes a new installation's puzzles: python -m benchmarks.data.starter_puzzles

Those that the dictionary leaves sound are kept, so run it after any change to the word lists.
"""

import argparse
import json
from random import Random

import numpy as np

from benchmarks.quality.matches import word_lists
from games.engines.puzzles import judging, miner
from games.engines.puzzles.base import EASIEST, HARDEST, Found, Goal, fingerprint

SURPLUS = 4
"""`deduce` puzzles are cheap and mostly middling, so this many are made for each that is kept."""


def spread(found: list[Found], count: int) -> list[Found]:
    """As evenly from easy to hard as these allow."""
    left, chosen = list(found), []
    for wanted in np.random.default_rng(1).permutation(np.linspace(EASIEST, HARDEST, count)):
        chosen.append(min(left, key=lambda each: abs(each.rating - wanted)))
        left.remove(chosen[-1])
    return sorted(chosen, key=lambda each: each.rating)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=330, help="of each goal")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    stock: dict[str, dict[str, Found]] = {goal: {} for goal in Goal}

    def keep(found: Found) -> None:
        stock[found.task.goal][json.dumps(found.task)] = found

    for task, _ in miner.starters()[1]:
        if rating := judging.rating_of(task, lists):
            keep(Found(task, rating))
    print("still sound:", {str(goal): len(found) for goal, found in stock.items()}, flush=True)
    for goal in Goal:
        wanted = options.count * (SURPLUS if goal == Goal.DEDUCE and not stock[goal] else 1)
        while len(stock[goal]) < wanted:
            for found in miner.mine(goal, lists, rng):
                keep(found)

    rows: list[object] = [{"sound_under": fingerprint(lists)}]
    for goal in Goal:
        chosen = spread(list(stock[goal].values()), options.count)
        rows += [[goal, rating, task.seat, task.view] for task, rating in chosen]
        print(
            goal,
            "ratings, by fifths:",
            np.percentile([c.rating for c in chosen], range(0, 101, 20)),
        )
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    miner.STARTERS.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
