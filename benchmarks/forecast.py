"""Fits the dealer's forecast and rewrites forecast.npz: python -m benchmarks.forecast

It learns from games between the plain players of opponents.py. The dealer seeks out its errors, so
the boards come from the dealer's own searches, with the forecast as it stands. After a change to
the features or the styles, fit twice: first with `--drawn`.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from benchmarks.matches import play, points, word_lists
from benchmarks.opponents import JUDGES, Dictionary, Opponent, by_front
from games.engines.slovoboy import forecast
from games.engines.slovoboy.dealing.annealing import anneal
from games.engines.slovoboy.forecast import STYLES, Network
from games.engines.slovoboy.letters import Letters
from games.engines.slovoboy.playouts import SIZES, VAGUENESS
from games.engines.slovoboy.vocabulary import Vocabulary, vocabulary_of

HIDDEN = 128
BATCH = 256
EPOCHS = 12
RATE = 0.002
DECAY = 0.1
LOPSIDED_WEIGHT = 2
STEPS_APART = 4
FRONTS = (2, 3, 3, 6)
"""What a row of the front may be worth, in cells."""


def sought_boards(letters: Letters, vocabulary: Vocabulary, rng: Random) -> Iterator[str]:
    """From searches that are hotter than the dealer's, and aim less truly, for variety."""
    while True:
        lean, heat = rng.choice((0, 0, 0, 0, -0.25, 0.25)), rng.choice((0.02, 0.035, 0.05))
        aims = np.array([rng.gauss(lean, 0.08) for _ in STYLES])
        path = anneal(letters.draw(), letters, vocabulary, rng, 250, aims, heat)
        last = None
        for board in islice(path, 10, None, STEPS_APART):
            yield letters.vary(board) if board == last else board
            last = board


def targets(
    board: str, vocabulary: Vocabulary, rng: Random, dice: np.random.Generator
) -> np.ndarray:
    """What the forecast should say, by two games for each size and style.

    The product of two results is a fair estimate of their mean's square. A draw counts as half
    lopsided, since a board on which both sides get stuck is even, but dull.
    """
    ranks = vocabulary.spelled_by(board, SIZES[-1] * 3 // 2, rude=True)
    judges = JUDGES | {"front": partial(by_front, worth=rng.choice(FRONTS))}

    def results(size: int, style: str) -> list[float]:
        known = ranks[ranks * dice.lognormal(0, VAGUENESS, len(ranks)) < size]
        player = Opponent(Dictionary([vocabulary.words[rank] for rank in known]), judges[style])
        return [2 * points(play(board, (player, player), rng), 0) - 1 for _ in range(2)]

    games = np.array([[results(size, style) for style in STYLES] for size in SIZES], np.float32)
    lopsided = games.prod(axis=-1) + (games == 0).mean(axis=-1, dtype=np.float32) / 2
    return np.append(games.mean(axis=-1), lopsided.mean(axis=0))


def fit(features: np.ndarray, wanted: np.ndarray, dice: np.random.Generator) -> Network:
    """Least squares by AdamW, with a rate that falls to nothing."""
    centre, scale = features.mean(axis=0), features.std(axis=0) + 0.1
    inputs = (features - centre) / scale
    (rows, width), outputs = inputs.shape, wanted.shape[1]
    start = dice.normal(0, 0.3 / width**0.5, (width, HIDDEN))
    zeros = map(np.zeros, (HIDDEN, (HIDDEN, outputs), (width, outputs)))
    network = Network(*(part.astype(np.float32) for part in (start, *zeros, wanted.mean(axis=0))))
    weights = np.array([1] * len(SIZES) + [LOPSIDED_WEIGHT], np.float32).repeat(len(STYLES))
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))

    order = np.concatenate([dice.permutation(rows) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for number, batch in enumerate(batches):
        seen = inputs[batch]
        active, errors = (
            network.activations(seen),
            (network(seen) - wanted[batch]) * weights / BATCH,
        )
        back = errors @ network.output.T * (active > 0)
        slopes = (seen.T @ back, back.sum(0), active.T @ errors, seen.T @ errors, errors.sum(0))
        rate = RATE * (1 - number / len(batches))
        for part, mean, square, slope in zip(network, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * part * (part.ndim > 1))

    hidden, direct = network.hidden / scale[:, None], network.direct / scale[:, None]
    hidden_bias, output_bias = network.hidden_bias, network.output_bias
    return Network(
        hidden, hidden_bias - centre @ hidden, network.output, direct, output_bias - centre @ direct
    )


def save(network: Network) -> None:
    np.savez(Path(forecast.__file__).with_suffix(".npz"), allow_pickle=False, **network._asdict())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=400_000)
    parser.add_argument("--drawn", action="store_true", help="random boards, needing no forecast")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    vocabulary, rng = vocabulary_of(word_lists()), Random(options.seed)
    letters, dice = Letters(vocabulary, rng), np.random.default_rng(options.seed)
    drawn = (letters.draw() for _ in count())
    boards = drawn if options.drawn else sought_boards(letters, vocabulary, rng)
    rows = [
        (forecast.features(board, vocabulary), targets(board, vocabulary, rng, dice))
        for board in tqdm(islice(boards, options.boards), total=options.boards)
    ]
    features, wanted = map(np.array, zip(*rows, strict=True))
    save(fit(features, wanted, dice))


if __name__ == "__main__":
    main()
