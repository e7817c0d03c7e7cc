"""Writes a new installation's puzzles: python -m benchmarks.data.starter_puzzles

Those that the dictionary leaves sound are kept, so run it after any change to the word lists.
"""

import argparse
import json
from collections.abc import Iterable
from operator import eq
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.quality.matches import word_lists
from games.engines.puzzles import clues, judging, miner
from games.engines.puzzles.base import EASIEST, HARDEST, Found, Goal, fingerprint
from games.rules.words import WordLists

SURPLUS = 4
"""`deduce` puzzles are cheap and mostly middling, so this many are made for each that is kept."""
FIRST = 10
"""So many of the easiest are what a newcomer meets, one after another."""
FEW_PLAYED = 25
ALIKE = 0.6
"""The share of letters in the same places. Boards of one family have the same three middle rows."""


def letters_of(found: Found, lists: WordLists) -> str:
    """The board, or the answer."""
    view = found.task.view
    return str(view.get("letters") or clues.nouns_of(lists).fitting(view["guesses"])[0])


def varied(found: Iterable[Found], lists: WordLists) -> list[Found]:
    """The easiest first. No answer comes twice, and the first few look plainly different."""
    kept: list[Found] = []
    seen: list[str] = []
    for each in sorted(found, key=lambda each: each.rating):
        letters = letters_of(each, lists)
        if each.task.goal == Goal.DEDUCE and letters in seen:
            continue
        if len(kept) < FIRST and (
            len(each.task.view.get("played", ())) > FEW_PLAYED
            or any(fmean(map(eq, letters, other)) >= ALIKE for other in seen)
        ):
            continue
        kept.append(each)
        seen.append(letters)
    return kept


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
        while len(stock[goal]) < wanted or len(varied(stock[goal].values(), lists)) < options.count:
            for found in miner.mine(goal, lists, rng):
                keep(found)

    rows: list[object] = [{"sound_under": fingerprint(lists)}]
    for goal in Goal:
        fit = varied(stock[goal].values(), lists)
        chosen = fit[:FIRST] + spread(fit[FIRST:], options.count - FIRST)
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
