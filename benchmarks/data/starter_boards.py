"""Deals the starter boards and rewrites boards.txt: python -m benchmarks.data.starter_boards

They are dealt once for every installation, so with more care than a site can afford.
"""

import argparse
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

from tqdm import tqdm

from benchmarks.quality.matches import word_lists
from games.engines.slovoboy import dealer

HEADER = "# Written by `python -m benchmarks.data.starter_boards`."
_lists = cache(word_lists)


def deal(seed: int, rounds: int, steps: int) -> str:
    return dealer.deal(_lists(), Random(seed), rounds=rounds, steps=steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=600)
    parser.add_argument("--rounds", type=int, default=120, help="of simulated games")
    parser.add_argument("--steps", type=int, default=450, help="of the search")
    parser.add_argument("--to", type=Path, default=Path(dealer.__file__).with_name("boards.txt"))
    options = parser.parse_args()

    dealing = partial(deal, rounds=options.rounds, steps=options.steps)
    with Pool() as pool, options.to.open("w", encoding="utf-8") as file:
        print(HEADER, file=file)
        for board in tqdm(pool.imap(dealing, range(1, options.boards + 1)), total=options.boards):
            print(board, file=file, flush=True)


if __name__ == "__main__":
    main()
