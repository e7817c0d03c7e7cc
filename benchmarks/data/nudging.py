"""Which way level 5's weights should move: python -m benchmarks.data.nudging

Each board is played twice against a player who counts rows, both looking two turns ahead: once with
every weight nudged up or down by lot, and once with the opposite nudges. The difference in results,
regressed on the nudges, says what each is worth.
"""

import argparse
from random import Random

import numpy as np

from benchmarks.quality.matches import RULES, play, points, word_lists
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.evaluation import SEASONED, Weights
from games.engines.slovoboy.player import LADDER, think
from games.rules.base import Json
from games.rules.slovoboy import State

BY_ROWS = {name: (0.0,) * len(values) for name, values in SEASONED.items()} | {
    "owned": (0.2, 0.4, 0.6, 0.8, 1.0)
}
NUDGES = [
    ("words", [0], 0.8),
    *(("owned", [row], 0.25) for row in range(4)),
    ("front", [2, 3], 0.5),
    ("rare_letter", range(4), 0.1),
    ("on_edge", range(4), 0.15),
]


def nudged(signs: np.ndarray) -> Weights:
    weights = {name: list(values) for name, values in SEASONED.items()}
    for (name, places, step), sign in zip(NUDGES, signs.tolist(), strict=True):
        for place in places:
            weights[name][place] += sign * step
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    lists, rng, boards = word_lists(), Random(options.seed), starter_boards()

    def result(board: str, seat: int, weights: Weights) -> float:
        def move(state: State, rng: Random) -> Json:
            mover = len(state.turns) % 2
            ability = LADDER[5]._replace(depth=2, weights=weights if mover == seat else BY_ROWS)
            return think(RULES.view(state, mover), mover, ability, lists, rng, lambda: False)

        return points(play(board, (move, move), rng), seat)

    signs = np.random.default_rng(options.seed).choice((-1, 1), (options.boards, len(NUDGES)))
    gains = [
        result(board, n % 2, nudged(row)) - result(board, n % 2, nudged(-row))
        for n, (row, board) in enumerate(zip(signs, rng.choices(boards, k=len(signs)), strict=True))
    ]
    print(f"score gained by each nudge, ± {np.std(gains) / len(gains) ** 0.5:.1%}")
    for (name, places, step), gain in zip(NUDGES, np.linalg.lstsq(signs, gains)[0], strict=True):
        print(f"{name} {list(places)} + {step}: {gain / 2:+.1%}")


if __name__ == "__main__":
    main()
