"""Makes the dealer's forecast from nothing: python -m benchmarks.data.forecast

It learns from games between plain players. The dealer seeks out a forecast's errors, so each
generation's boards come from the dealer's own search, led by the forecast fitted so far.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from tqdm import tqdm

from benchmarks.data.training_games import TrainingGames
from benchmarks.quality.matches import word_lists
from games.engines.slovoboy.dealing import forecast
from games.engines.slovoboy.dealing.annealing import anneal
from games.engines.slovoboy.dealing.forecast import STYLES, Network
from games.engines.slovoboy.dealing.letters import Letters
from games.engines.slovoboy.dealing.playouts import SIZES, VAGUENESS
from games.engines.slovoboy.vocabulary import Vocabulary, vocabulary_of

GENERATIONS = (0.03, 0.07, 0.15, 0.2, 0.25, 0.3)
"""Each one's share of the boards."""
HIDDEN = 128
BATCH = 256
EPOCHS = 12
RATE = 0.002
DECAY = 0.1
LOPSIDED_WEIGHT = 2
SEARCH_STEPS = 100
FRONTS = (2, 3, 3, 6)
"""What a row of the front may be worth, in cells."""


def sought_boards(letters: Letters, vocabulary: Vocabulary, rng: Random) -> Iterator[str]:
    """From searches that are hotter than the dealer's, and aim less truly, for variety."""
    while True:
        bias, heat = rng.choice((0, 0, 0, 0, -0.25, 0.25)), rng.choice((0.02, 0.035, 0.05))
        aims = np.array([rng.gauss(bias, 0.08) for _ in STYLES])
        path = anneal(letters.draw(), letters, vocabulary, rng, SEARCH_STEPS, aims, heat)
        last = None
        for board in islice(path, 5, None):
            # A search often stands still, and a neighbour teaches more than the same board again.
            yield letters.vary(board) if board == last else board
            yield letters.vary(board)
            last = board


def targets(
    board: str, vocabulary: Vocabulary, rng: Random, dice: np.random.Generator
) -> np.ndarray:
    """What the forecast should say, by two games for each size and style.

    The product of two results is a fair estimate of their mean's square. A draw counts as half
    lopsided, since a board on which both sides get stuck is even, but dull.
    """
    ranks = vocabulary.spelled_by(board, SIZES[-1] * 3 // 2, rude=True)
    table, front = TrainingGames(board, vocabulary.counts[ranks], dice), rng.choice(FRONTS)
    noise = dice.standard_normal((len(STYLES), len(ranks)), np.float32)
    felt_ranks = dict(zip(STYLES, ranks * np.exp(VAGUENESS * noise), strict=True))
    games = np.array(
        [[table.play(felt_ranks[s] < size, s, front, games=2) for s in STYLES] for size in SIZES],
        np.float32,
    )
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


def train(boards: int, vocabulary: Vocabulary, seed: int) -> Network:
    rng, dice = Random(seed), np.random.default_rng(seed)
    letters = Letters(vocabulary, rng)
    features, wanted = [], []

    # At first it knows nothing, and so the search wanders.
    def network(inputs: np.ndarray) -> np.ndarray:
        return np.zeros((len(inputs), (len(SIZES) + 1) * len(STYLES)))

    for share in GENERATIONS:
        count = round(boards * share)
        with patch.object(forecast, "shipped_network", lambda network=network: network):
            sought = islice(sought_boards(letters, vocabulary, rng), count)
            for batch in _batches(tqdm(sought, total=count, mininterval=5)):
                features.append(forecast.survey(batch, vocabulary)[0])
                wanted += [targets(board, vocabulary, rng, dice) for board in batch]
        network = fit(np.vstack(features), np.array(wanted), dice)
    return network


def _batches(boards: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(boards)
    return iter(lambda: list(islice(rest, 32)), [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=160_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--to", type=Path, default=Path(forecast.__file__).with_suffix(".npz"))
    options = parser.parse_args()

    network = train(options.boards, vocabulary_of(word_lists()), options.seed)
    np.savez(options.to, allow_pickle=False, **network._asdict())
    print(f"{time.process_time() / 60:.0f} minutes of processor time")


if __name__ == "__main__":
    main()
