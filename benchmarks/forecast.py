"""Fits the dealer's forecast and rewrites forecast.txt: python -m benchmarks.forecast"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.matches import word_lists
from benchmarks.tuning import fit
from games.engines.slovoboy import dealer, forecast
from games.engines.slovoboy.letters import Letters
from games.engines.slovoboy.playouts import lopsidedness, play_out
from games.engines.slovoboy.vocabulary import vocabulary_of

NEARLY_EVEN = 0.25
NEIGHBOURS = 9
HEADER = """Written by `python -m benchmarks.forecast`. A row for each feature;
a column for each vocabulary size and style, and one for lopsidedness."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    vocabulary, dice = vocabulary_of(word_lists()), np.random.default_rng(options.seed)
    letters = Letters(vocabulary, Random(options.seed))
    # The dealer seeks out the forecast's errors, so half the boards are such as it would seek.
    boards = [letters.draw() for _ in range(options.boards // 2)]
    while len(boards) < options.boards:
        board = dealer.promising(letters, vocabulary, steps=60)
        boards += [board, *(letters.vary(board) for _ in range(NEIGHBOURS))]
    features = np.array([forecast.features(board, vocabulary) for board in boards])
    games = np.array([play_out(board, vocabulary, 2, dice) for board in boards])

    means = games.mean(axis=(1, -1)).reshape(len(boards), -1)
    even = abs(means.mean(axis=1)) < NEARLY_EVEN
    columns = [fit(features, (column + 1) / 2)[0] for column in means.T]
    columns.append(fit(features[even], np.array([lopsidedness(g) for g in games[even]]))[0])
    path = Path(forecast.__file__).with_suffix(".txt")
    np.savetxt(path, np.transpose(columns), "%.3f", header=HEADER)


if __name__ == "__main__":
    main()
