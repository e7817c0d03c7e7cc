"""Keeping an engine to the words that everybody knows."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from games.rules.base import Json
from games.rules.words import COMMON_NOUNS, WordLists

ChooseMove = Callable[[Json, int, Any, WordLists, Random], Json]
"""Takes a view, a seat, and a level or the id of an opponent who has none."""


@lru_cache(maxsize=2)
def common_lists(lists: WordLists) -> WordLists:
    """The common nouns. Its guesses are those among them, and the secrets."""
    nouns = lists.nouns[:COMMON_NOUNS]
    known = {*nouns, *lists.secrets}
    return replace(lists, nouns=nouns, guesses=tuple(w for w in lists.guesses if w in known))


def in_class(
    choose_move: ChooseMove, view: Json, seat: int, who: int | str, lists: WordLists, rng: Random
) -> Json:
    return choose_move(view, seat, who, common_lists(lists), rng)
