"""How the first mover scores between equal players: python -m benchmarks.quality.fairness"""

import argparse
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any
from unittest.mock import patch

import numpy as np
from wordfreq import word_frequency

from benchmarks.quality.matches import mean_share, play, points, share, word_lists
from benchmarks.quality.opponents import JUDGES, UNSEEN_JUDGES, Dictionary, Opponent
from games.engines.slovoboy import dealer
from games.engines.slovoboy.dealing import forecast
from games.rules.slovoboy import CELLS
from games.rules.words import WordLists

GAMES_A_BOARD = 8
STYLES: dict[str, dict[str, Any]] = {
    **{name: {"judge": judge} for name, judge in (JUDGES | UNSEEN_JUDGES).items()},
    "casual": {"among": 3},
}


def boards_from(source: str, count: int, lists: WordLists, rng: Random) -> list[str]:
    if source == "starter":
        return rng.sample(dealer.starter_boards(), count)
    if source == "random":
        letters = "".join(lists.nouns[:3000])
        return ["".join(rng.choices(letters, k=CELLS)) for _ in range(count)]
    deal = {"deal": dealer.deal, "quick": dealer.deal_quickly}[source]
    start = time.process_time()
    boards = [deal(lists, rng) for _ in range(count)]
    print(f"{(time.process_time() - start) / count * 1000:.0f} ms of CPU a board")
    return boards


def measure(boards: Sequence[str], players: Sequence[Opponent], rng: Random) -> list[float]:
    """The first mover's mean on each board. The players take the boards in turn."""
    pairs = zip(boards, cycle(players))
    return [fmean(results_on(board, player, rng)) for board, player in pairs]


def results_on(board: str, player: Opponent, rng: Random) -> list[float]:
    """The first mover's points in each game of a player against itself."""
    return [points(play(board, (player, player), rng), 0) for _ in range(GAMES_A_BOARD)]


def report(label: str, means: Sequence[float]) -> None:
    one_sided = share([mean in (0, 1) for mean in means])
    print(f"{label:>7}: first mover {mean_share(means)}; one-sided boards {one_sided}", flush=True)


def openings(boards: Sequence[str], nouns: Sequence[str]) -> list[int]:
    """How many of these nouns each side can open with."""
    return [
        sum(all(word.count(letter) <= half.count(letter) for letter in word) for word in nouns)
        for board in boards
        for half in (board[:10], board[15:])
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--source", choices=("starter", "deal", "quick", "random"), default="starter"
    )
    parser.add_argument("--boards", type=int, default=400)
    parser.add_argument("--sizes", type=int, nargs="+", default=(2000, 5000, 12000))
    parser.add_argument("--judges", nargs="+", choices=STYLES, default=list(JUDGES))
    parser.add_argument("--apart", action="store_true", help="each judge plays every board")
    parser.add_argument("--among", type=int, default=1, help="play any of this many best captures")
    parser.add_argument(
        "--headwords",
        action="store_true",
        help="rank nouns by the frequency of the headword alone, which the dealer doesn't",
    )
    parser.add_argument(
        "--forecasts", type=Path, nargs="+", help="deal by each of these files of weights in turn"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not options.forecasts:
        survey(options)
        return
    options.source = "deal"
    for file in options.forecasts:
        print(file)
        network = forecast.Network(**np.load(file))
        with patch.object(forecast, "shipped_network", lambda network=network: network):
            survey(options)


def survey(options: argparse.Namespace) -> None:
    lists, rng = word_lists(), Random(options.seed)
    boards = boards_from(options.source, options.boards, lists, rng)
    nouns = list(lists.nouns)
    if options.headwords:
        nouns.sort(key=lambda word: -word_frequency(word, "ru"))
    counts = openings(boards, nouns[:3000])
    print(f"opening words among 3,000: least {min(counts)}, median {median(counts):.0f}")

    dictionaries = {size: Dictionary(nouns[:size]) for size in options.sizes}
    every = []
    for judges in [[judge] for judge in options.judges] if options.apart else [options.judges]:
        print(*judges)
        by_size = []
        for size, dictionary in dictionaries.items():
            players = [Opponent(dictionary, **{"among": options.among} | STYLES[j]) for j in judges]
            by_size.append(measure(boards, players, rng))
            report(str(size), by_size[-1])
        overall = mean_share([fmean(m) for m in zip(*by_size, strict=True)])
        print(f"overall: first mover {overall}")
        every += by_size
    # A board counts once, since its games are not independent.
    one_sided = [fmean(mean in (0, 1) for mean in means) for means in zip(*every, strict=True)]
    shares = list(map(fmean, zip(*every, strict=True)))
    print(f"in all: first mover {mean_share(shares)}; one-sided {mean_share(one_sided)}")


if __name__ == "__main__":
    main()
