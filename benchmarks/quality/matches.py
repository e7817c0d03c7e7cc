"""What the engines' benchmarks share: the word lists, games by the real rules, and intervals."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from games.dictionary.building.builder import load_lists
from games.engines.slovoboy.player import LADDER, think
from games.rules.base import Json
from games.rules.slovoboy import Slovoboy, State
from games.rules.words import WordLists
from wordgames.environment import data_dir

Player = Callable[[State, Random], Json]
RULES = Slovoboy()


def word_lists() -> WordLists:
    return load_lists(data_dir() / "dictionary")


def computer(level: int | str, lists: WordLists) -> Player:
    """It has no clock, so that other programs don't weaken it."""

    def move(state: State, rng: Random) -> Json:
        seat = len(state.turns) % 2
        return think(RULES.view(state, seat), seat, LADDER[level], lists, rng, lambda: False)

    return move


def play(letters: str, players: Sequence[Player], rng: Random) -> State:
    state = RULES.start({"letters": letters})
    while (seat := RULES.turn(state)) is not None:
        state = RULES.play(state, players[seat](state, rng), lambda word: True)
    return state


def points(state: State, seat: int) -> float:
    assert state.outcome
    return 0.5 if state.outcome.winner is None else float(state.outcome.winner == seat)


def both_seats(
    player: Player, other: Player, boards: Sequence[str], rng: Random
) -> Iterator[tuple[State, int]]:
    """Each board's two games, with the seat that `player` had."""
    for board in tqdm(boards, leave=False, disable=None):
        yield play(board, (player, other), rng), 0
        yield play(board, (other, player), rng), 1


def match(player: Player, other: Player, boards: Sequence[str], rng: Random) -> str:
    """How `player` scored."""
    scores = [points(*game) for game in both_seats(player, other, boards, rng)]
    return f"{share(scores)}; moving first {share(scores[::2])}, second {share(scores[1::2])}"


def share(results: Sequence[float]) -> str:
    """The mean of independent results from 0 to 1, with Wilson's 95% interval."""
    mean, z = fmean(results), 1.96**2 / len(results)
    centre = (mean + z / 2) / (1 + z)
    margin = sqrt(z * mean * (1 - mean) + z * z / 4) / (1 + z)
    return f"{mean:.1%} ({max(0, centre - margin):.1%}–{centre + margin:.1%})"


def mean_share(means: Sequence[float]) -> str:
    """The mean over boards with a 95% interval. Games on one board are not independent."""
    margin = 1.96 * stdev(means) / sqrt(len(means))
    return f"{fmean(means):.1%} ± {margin:.1%}"
