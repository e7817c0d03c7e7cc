"""Level 5 against plain players who know every noun: python -m benchmarks.strength"""

import argparse
from random import Random

from benchmarks.matches import computer, match, word_lists
from benchmarks.opponents import JUDGES, Dictionary, Opponent
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import THINKING_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=50, help="each is played from both seats")
    parser.add_argument("--seconds", type=float, default=THINKING_SECONDS, help="of CPU a move")
    parser.add_argument("--plies", type=int, nargs="+", default=(1, 4))
    parser.add_argument("--judge", choices=JUDGES, default="rows")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    boards = rng.sample(starter_boards(), options.boards)
    dictionary = Dictionary(lists.nouns)
    for plies in options.plies:
        opponent = Opponent(dictionary, JUDGES[options.judge], plies)
        result = match(computer(5, lists, options.seconds), opponent, boards, rng)
        print(f"level 5 against {plies}-ply: {result}", flush=True)


if __name__ == "__main__":
    main()
