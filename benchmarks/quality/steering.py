"""Whether the dealer's bias evens out a style that it has never seen.

python -m benchmarks.quality.steering

Players of that style play out boards dealt at a few biases. A simulated site then draws its games
from those results, with a stock of boards between the dealer and the games, as a real one has.
"""

import argparse
from collections import deque
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.quality.fairness import STYLES, results_on
from benchmarks.quality.matches import mean_share, word_lists
from benchmarks.quality.opponents import Dictionary, Opponent
from games.engines.slovoboy import dealer
from games.engines.slovoboy.dealing.steering import WINDOW, DealtGame, bias_for

STOCK = 300
STAGES = (300, 1000, 3000, 6000, 12_000)
_GAMES_A_LOOK = 50


def run_site(pools: dict[float, list[int]], games: int, rng: Random) -> list[DealtGame]:
    """A board of any bias plays like one from the pools on either side of it."""
    biases = sorted(pools)
    stock, bias = deque([0.0] * STOCK), 0.0
    played: list[DealtGame] = []
    for number in range(games):
        if number % _GAMES_A_LOOK == 0:
            bias = bias_for(played[-WINDOW:])
        stock.append(bias)
        dealt = stock.popleft()
        place = float(np.interp(dealt, biases, range(len(biases))))
        played.append(DealtGame(rng.choice(pools[biases[int(place + rng.random())]]), dealt))
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", choices=STYLES, default="spear")
    parser.add_argument("--size", type=int, default=5000)
    parser.add_argument("--biases", type=float, nargs="+", default=(-0.4, 0.0, 0.4))
    parser.add_argument("--boards", type=int, default=60, help="at each bias")
    parser.add_argument("--sites", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    player = Opponent(Dictionary(lists.nouns[: options.size]), **STYLES[options.style])
    pools = {}
    for bias in options.biases:
        boards = [dealer.deal(lists, rng, bias) for _ in range(options.boards)]
        results = [results_on(board, player, rng) for board in boards]
        pools[bias] = [round(2 * points - 1) for games in results for points in games]
        print(f"bias {bias:+.2f}: first mover {mean_share(list(map(fmean, results)))}", flush=True)

    sites = [run_site(pools, STAGES[-1], rng) for _ in range(options.sites)]
    for start, end in zip((0, *STAGES), STAGES, strict=False):
        shares = [fmean(game.result + 1 for game in site[start:end]) / 2 for site in sites]
        bias = fmean(game.bias for site in sites for game in site[start:end])
        print(f"games {start}–{end}: first mover {mean_share(shares)}, bias {bias:+.2f}")


if __name__ == "__main__":
    main()
