"""Kinds of noun that Russian forms so regularly that no dictionary lists them all.

Each rule asks that its source be in real use, which keeps out what is only possible.
"""

import re
from collections.abc import Callable

from games.dictionary.morphology import plain

Uses = Callable[[str], float]
"""A normalised form's uses per million words."""

_BOOKISH = re.compile("(ир|из|иц)ованье$")
_VERB = re.compile("..(ыва|ива|ирова|изова)ть$")
_LEAST_USES = 0.1


def is_living_variant(spelling: str, uses: Uses) -> bool:
    """Whether to admit a noun in -ье, as свиданье, that is filed under one in -ие."""
    word = plain(spelling)
    return bool(uses(word)) or (uses(f"{word[:-2]}ие") >= _LEAST_USES and not _BOOKISH.search(word))


def action_of(verb: str, uses: Uses) -> str | None:
    """The noun for what an imperfective verb does, as пересчитывание."""
    return f"{verb[:-2]}ние" if _VERB.search(verb) and uses(plain(verb)) else None
