"""Each СловоБой level against the one below: python -m benchmarks.ladder"""

import argparse
from random import Random

from benchmarks.matches import computer, match, word_lists
from benchmarks.opponents import JUDGES, Dictionary, Opponent
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import THINKING_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200, help="each is played from both seats")
    parser.add_argument("--levels", type=int, nargs="+", default=(2, 3, 4, 5))
    parser.add_argument("--seconds", type=float, default=THINKING_SECONDS, help="of CPU a move")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    boards = rng.sample(starter_boards(), options.boards)
    levels = {level: computer(level, lists, options.seconds) for level in range(1, 6)}
    plain = Opponent(Dictionary(lists.nouns[:2000]), JUDGES["rows"])
    print(f"best capture from 2,000 nouns against level 1: {match(plain, levels[1], boards, rng)}")
    for level in options.levels:
        result = match(levels[level], levels[level - 1], boards, rng)
        print(f"level {level} against {level - 1}: {result}", flush=True)


if __name__ == "__main__":
    main()
