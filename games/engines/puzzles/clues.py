"""The `deduce` puzzles of Быки и коровы: guesses whose answers fit exactly one noun."""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from random import Random

import numpy as np

from games.engines.puzzles.base import (
    EASIEST,
    EVERYDAY_NOUNS,
    Flaw,
    Flawed,
    Goal,
    Judgement,
    Task,
    Verdict,
    rating_between,
)
from games.engines.spelling import letter_numbers
from games.rules.base import Json
from games.rules.bulls import score
from games.rules.words import WordLists

LETTERS = 5
FEWEST_CLUES, MOST_CLUES = 3, 6
GENTLE_BELOW = 700
"""A lower rating is for a puzzle whose answer can be all but read off its clues."""
_GENTLE_NOUNS = 2500
_GENTLE_TRIES = 0.6
"""Few of them succeed."""


class Nouns:
    """Every noun of five letters. A puzzle rules out even those that repeat a letter, so that a
    solver who has forgotten that rule isn't misled."""

    def __init__(self, lists: WordLists) -> None:
        ranked = [(rank, word) for rank, word in enumerate(lists.nouns) if len(word) == LETTERS]
        self.words = [word for _, word in ranked]
        self.ranks = np.array([rank for rank, _ in ranked], int)
        self._places = letter_numbers(self.words).reshape(-1, LETTERS)
        self._letters = np.bitwise_or.reduce(np.uint32(1) << self._places, axis=1)
        self.shaped = np.bitwise_count(self._letters) == LETTERS
        secrets = set(lists.secrets) - lists.rude
        self.answers = [w for rank, w in ranked if rank < EVERYDAY_NOUNS and w in secrets]
        self.guesses = frozenset(lists.guesses) - lists.rude

    def misfits(self, guesses: Sequence[Json]) -> np.ndarray:
        """A row for each clue, true for the nouns that it rules out."""
        rows = []
        for guess in guesses:
            letters = letter_numbers(guess["word"])
            bulls = (self._places == letters).sum(axis=1)
            shared = np.bitwise_count(self._letters & np.bitwise_or.reduce(np.uint32(1) << letters))
            rows.append((bulls != guess["bulls"]) | (shared != guess["bulls"] + guess["cows"]))
        return np.array(rows, bool).reshape(len(guesses), len(self.words))

    def fitting(self, guesses: Sequence[Json]) -> list[str]:
        fits = ~self.misfits(guesses).any(axis=0) & self.shaped
        return [self.words[index] for index in np.flatnonzero(fits)]


@lru_cache(maxsize=2)
def nouns_of(lists: WordLists) -> Nouns:
    return Nouns(lists)


def rate(task: Task, lists: WordLists) -> int:
    """The puzzle's rating. Raises Flawed."""
    nouns, guesses = nouns_of(lists), task.view["guesses"]
    if not nouns.guesses.issuperset(guess["word"] for guess in guesses):
        raise Flawed(Flaw.UNFIT_CLUE)
    misfits = nouns.misfits(guesses)
    against = misfits.sum(axis=0)
    fits = np.flatnonzero(against == 0)
    if len(fits) > 1:
        raise Flawed(Flaw.TOO_MANY_ANSWERS)
    if not len(fits) or nouns.words[fits[0]] not in nouns.answers:
        raise Flawed(Flaw.NOT_A_SECRET)
    if not (misfits & (against == 1) & nouns.shaped).any(axis=1).all():
        raise Flawed(Flaw.SPARE_CLUE)

    rank = nouns.ranks[fits[0]]
    if rank < _GENTLE_NOUNS and _is_gentle(guesses):
        return EASIEST + int((GENTLE_BELOW - EASIEST) * rank / _GENTLE_NOUNS)
    # Familiar words that nearly fit lead a solver astray. Bulls, and guesses that share nothing or
    # nearly everything, say plainly which letters are there.
    familiar = nouns.shaped / (1 + (nouns.ranks / 3000) ** 2)
    decoys = float((familiar * 0.3**against)[against > 0].sum())
    plain = [g["bulls"] / 2 + abs(g["bulls"] + g["cows"] - 2) / 2 for g in guesses]
    rarity = log(1 + rank / 1000)
    difficulty = log(1 + decoys) + rarity + len(guesses) / 4 - sum(plain) / len(plain)
    return max(GENTLE_BELOW, rating_between(difficulty, 2.2, 5.8))


def _is_gentle(guesses: Sequence[Json]) -> bool:
    """One clue is a letter away, and no letter has to be moved."""
    is_close = any(guess["bulls"] == LETTERS - 1 for guess in guesses)
    return is_close and len(guesses) == FEWEST_CLUES and not any(g["cows"] for g in guesses)


def from_guesses(secret: str, words: Sequence[str], lists: WordLists) -> Task | None:
    """These guesses at a secret, without those that can be spared."""
    nouns = nouns_of(lists)
    guesses = [_clue(secret, w) for w in dict.fromkeys(words) if w != secret and w in nouns.guesses]
    if nouns.fitting(guesses) != [secret]:
        return None
    for guess in list(guesses):
        if len(nouns.fitting(rest := [other for other in guesses if other is not guess])) == 1:
            guesses = rest
    is_fair_size = FEWEST_CLUES <= len(guesses) <= MOST_CLUES
    return Task(Goal.DEDUCE, 0, {"guesses": guesses}) if is_fair_size else None


def compose(lists: WordLists, rng: Random) -> Task | None:
    """Guesses that share more with the secret make an easier puzzle, so their closeness varies."""
    answers = nouns_of(lists).answers
    if not answers:
        return None
    secret, closeness = rng.choice(answers), rng.uniform(0, 1.6)
    scores = np.array([score(secret, word) for word in answers])
    weights = np.exp(closeness * (scores[:, 0] + np.abs(scores.sum(axis=1) - 1.5)))
    if rng.random() < _GENTLE_TRIES:
        weights = 1e-9 + 5.0 ** scores[:, 0] * (scores[:, 1] == 0) * (scores[:, 0] > 1)
    else:
        weights[scores[:, 0] == LETTERS - 1] = 1e-9
    weights[scores[:, 0] == LETTERS] = 1e-9
    return from_guesses(secret, rng.choices(answers, weights.tolist(), k=MOST_CLUES + 2), lists)


def judge(task: Task, moves: Sequence[Json], lists: WordLists) -> Judgement:
    """The move is legal. With none, the solver gives up."""
    guesses = task.view["guesses"]
    misfits = [
        {"index": index, "bulls": would["bulls"], "cows": would["cows"]}
        for move in moves
        for index, guess in enumerate(guesses)
        if (would := _clue(move["word"], guess["word"])) != guess
    ]
    if moves and not misfits:
        return Judgement(Verdict.SOLVED, None, list(moves), list(moves))
    if not (fitting := nouns_of(lists).fitting(guesses)):
        raise Flawed(Flaw.NOT_A_SECRET)
    solution = [{"word": fitting[0]}]
    return Judgement(Verdict.FAILED, None, solution, solution, misfits)


def _clue(secret: str, word: str) -> Json:
    bulls, cows = score(secret, word)
    return {"word": word, "bulls": bulls, "cows": cows}
