"""Deals the starter boards and rewrites boards.txt: python -m benchmarks.starter_boards"""

import argparse
import time
from pathlib import Path
from random import Random

from benchmarks.matches import word_lists
from games.engines.slovoboy import dealer

HEADER = "# Written by `python -m benchmarks.starter_boards`."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=600)
    parser.add_argument("--rounds", type=int, default=dealer.ROUNDS, help="of simulated games")
    parser.add_argument("--to", type=Path, default=Path(dealer.__file__).with_name("boards.txt"))
    options = parser.parse_args()

    lists, start = word_lists(), time.process_time()
    with options.to.open("w", encoding="utf-8") as file:
        print(HEADER, file=file)
        for seed in range(1, options.boards + 1):
            print(dealer.deal(lists, Random(seed), rounds=options.rounds), file=file, flush=True)
    print(f"{(time.process_time() - start) / options.boards:.2f} s of CPU a board")


if __name__ == "__main__":
    main()
