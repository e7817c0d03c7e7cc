"""Fits the СловоБой evaluation's weights to games of self-play: python -m benchmarks.data.tuning"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from benchmarks.quality.matches import RULES, points, word_lists
from games.engines.slovoboy import dealer
from games.engines.slovoboy.board_words import BoardWords
from games.engines.slovoboy.evaluation import WEIGHTS, Evaluation
from games.engines.slovoboy.player import Ability, think
from games.rules.words import WordLists

RIDGE = 5.0
# A fit alone foretells results well but plays no better than these, so a share of it is added.
STARTING_WEIGHTS = {
    "tempo": (0.3,),
    "words": (0.4,),
    "owned": (0.4, 0.3, 0.4, 0.5, 0.0),
    "on_edge": (0.0, 0.0, 0.0, 0.0, 0.0),
    "rare_letter": (0.0, 0.0, 0.0, 0.0, 0.0),
    "front": (0.0, 0.2, 0.5, 1.0, 0.0),
    "mover_takes": (0.1, 0.1, 0.1, 0.1, 0.0),
    "mover_hits": (0.1, 0.1, 0.1, 0.1, 0.3),
    "waiter_takes": (0.0, 0.0, 0.0, 0.0, 0.5),
    "waiter_hits": (0.0, 0.0, 0.0, 0.0, 0.1),
}
SHARE = 1 / 3


def unit_weights() -> dict[str, list]:
    """The score is linear in the weights, so with these vectors for weights it is the features."""
    units = iter(np.eye(sum(map(len, WEIGHTS.values()))))
    return {name: [next(units) for _ in values] for name, values in WEIGHTS.items()}


def positions(lists: WordLists, depth: int, rng: Random) -> Iterator[tuple[np.ndarray, float]]:
    """The features of each position in one game, with the mover's result."""
    letters = dealer.deal_quickly(lists, rng)
    size = rng.choice([5000, 12000, None, None])
    board, weights = BoardWords(letters, lists, size), unit_weights()
    # Overlooking a few words, and many at first, brings positions that best play would not.
    careless, careful = Ability(size, 0.5, 1, True), Ability(size, 0.97, depth, True)
    states = [RULES.start({"letters": letters})]
    while (seat := RULES.turn(states[-1])) is not None and len(states) < 120:
        level = careless if len(states) <= 4 else careful
        move = think(RULES.view(states[-1], seat), seat, level, lists, rng, lambda: False)
        states.append(RULES.play(states[-1], move, lambda word: True))
    if states[-1].outcome:
        for ply, state in list(enumerate(states))[4:-2]:
            seat = ply % 2
            words = board.without(turn.word for turn in state.turns)
            features = Evaluation(board, words, weights).score(
                seat, state.owned[seat], state.owned[1 - seat]
            )
            if isinstance(features, np.ndarray):
                yield features, points(states[-1], seat)


def fit(features: np.ndarray, results: np.ndarray) -> tuple[np.ndarray, float]:
    """Logistic regression by Newton's method. Returns the weights and the log loss."""
    weights = np.zeros(features.shape[1])
    for _ in range(15):
        chances = 1 / (1 + np.exp(-features @ weights))
        slope = features.T @ (chances - results) + RIDGE * weights
        curve = (features.T * chances * (1 - chances)) @ features + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    scores = features @ weights
    return weights, float(np.mean(np.logaddexp(0, scores) - results * scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--depth", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    rows = [row for _ in range(options.games) for row in positions(lists, options.depth, rng)]
    weights, loss = fit(*map(np.array, zip(*rows, strict=True)))
    print(f"{len(rows)} positions, log loss {loss:.4f}")
    fitted = iter(weights.tolist())
    for name, values in STARTING_WEIGHTS.items():
        print(f'    "{name}": {tuple(round(v + SHARE * next(fitted), 2) for v in values)},')


if __name__ == "__main__":
    main()
