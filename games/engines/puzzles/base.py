"""What the three goals share."""

from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from games.rules.base import Json
from games.rules.words import WordLists

EVERYDAY_NOUNS = 6000
"""Every puzzle can be solved with this many of the commonest nouns."""
EASIEST, HARDEST = 600, 2400


class Goal(StrEnum):
    SAVE = "save"
    WIN_IN_TWO = "win-in-two"
    DEDUCE = "deduce"


class Verdict(StrEnum):
    SOLVED = "solved"
    FAILED = "failed"
    CONTINUE = "continue"


class Task(NamedTuple):
    """All that a solver is shown. No answer is kept anywhere."""

    goal: str
    seat: int
    view: Json


class Found(NamedTuple):
    task: Task
    rating: int


class Judgement(NamedTuple):
    verdict: Verdict
    reply: Json | None = None
    solution: list[Json] | None = None
    line: list[Json] | None = None
    """The solution with the opponent's reply between its moves."""
    misfits: list[Json] | None = None
    """The clues that a wrong word doesn't fit, each with the answer that it would have had."""


class Flaw(StrEnum):
    """Why a position is no puzzle."""

    WIN_IN_ONE = "win in one"
    NO_THREAT = "no threat"
    NO_EVERYDAY_ANSWER = "no everyday answer"
    TOO_MANY_ANSWERS = "too many answers"
    NOT_A_SECRET = "not a secret"
    SPARE_CLUE = "spare clue"
    UNFIT_CLUE = "a clue is rude or no word"


class Flawed(Exception):
    """Its one argument is the Flaw."""


def rating_between(difficulty: float, easiest: float, hardest: float) -> int:
    part = min(max((difficulty - easiest) / (hardest - easiest), 0), 1)
    return round(EASIEST + part * (HARDEST - EASIEST))


@lru_cache(maxsize=2)
def fingerprint(lists: WordLists) -> str:
    """Changes whenever the lists do, so a puzzle need be checked only once under each."""
    parts = (lists.nouns, lists.guesses, lists.secrets, sorted(lists.rude))
    return sha256("\n".join(map(" ".join, parts)).encode()).hexdigest()[:16]
