"""The computer's five levels in a duel."""

from random import Random

import numpy as np

from games.engines.bulls.solver import candidates, next_guess
from games.engines.bulls.table import Clue, Table, table_of
from games.engines.common import common_lists
from games.rules.base import Json
from games.rules.bulls import LENGTH, MOST_GUESSES
from games.rules.words import WordLists

RECALL = {1: 0.2, 2: 0.35, 3: 0.55, 4: 0.85}
"""The chance that a level keeps each clue in mind on a turn. Level 5 is the solver,
with common words."""


def choose_move(view: Json, seat: int, level: int, lists: WordLists, rng: Random) -> Json:
    lists = common_lists(lists)
    table = table_of(lists)
    turns = [guess for guess in view["guesses"] if guess["seat"] == seat]
    clues = [(turn["word"], turn["bulls"], turn["cows"]) for turn in turns if turn["word"]]
    tried = {word for word, _, _ in clues}

    if level in RECALL:
        recalled = [clue for clue in clues if rng.random() < RECALL[level]]
        options = table.secrets.fitting(recalled)
        rng.shuffle(options)
    else:
        found = any(guess["bulls"] == LENGTH for guess in view["guesses"])
        options = candidates(clues, lists)
        # On the last turn only a word that may be the secret is of any use.
        if not found and len(turns) < MOST_GUESSES - 1 and (best := next_guess(clues, lists)):
            options.insert(0, best)

    for word in options:
        if word in table.legal and word not in tried:
            return {"word": word}
    return {"word": _closest(table, clues, tried)}


def _closest(table: Table, clues: list[Clue], tried: set[str]) -> str:
    """The secret has left the lists: try the commonest guess that the fewest clues rule out."""
    order = np.argsort(table.guesses.misfits(clues), kind="stable")
    return next(word for index in order if (word := table.guesses.words[index]) not in tried)
