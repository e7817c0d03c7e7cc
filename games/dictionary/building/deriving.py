"""Kinds of noun that Russian forms so regularly that no dictionary lists them all.

Each rule keeps to the endings of which nearly every word has such a noun.
"""

import re
from collections.abc import Callable

from games.dictionary import morphology
from games.dictionary.morphology import plain

Uses = Callable[[str], float]
"""A normalised form's uses per million words."""

_BOOKISH = re.compile("(ир|из|иц)ованье$")
_VERB = re.compile("..(ыва|ива|ирова|изова)ть$")
_QUALITY = re.compile("..(чив|лив|стойк|ёмк|способн|опасн|проницаем|пригодн|зависим)[ыи]й$")
_LIKENESS = re.compile("..([ое]ват|чат|образн)ый$")
_PERSON = re.compile("..(ист|щик|[дтзсж]чик|[аеиоя]тель)$")
_NO_AGENT = re.compile("^(аист|глист|метрдотель)$")


def is_living_variant(spelling: str, uses: Uses) -> bool:
    """Whether to admit a noun in -ье, as свиданье, that is filed under one in -ие."""
    word = plain(spelling)
    return bool(uses(word) or (uses(f"{word[:-2]}ие") and not _BOOKISH.search(word)))


def derived_from(spelling: str, kind: str, uses: Uses) -> str | None:
    """The noun that a rule forms from an entry of this kind, if any does."""
    if kind == "verb":
        return _action_of(spelling)
    if kind == "adjective":
        return _quality_of(spelling, uses)
    return _woman_of(spelling) if kind == "noun" else None


def _action_of(verb: str) -> str | None:
    """The noun for what a transitive imperfective verb does, as пересчитывание."""
    return f"{verb[:-2]}ние" if _VERB.search(verb) else None


def _quality_of(adjective: str, uses: Uses) -> str | None:
    """The noun for what an adjective describes, as жаростойкость or суховатость."""
    regular = _QUALITY.search(adjective) or (_LIKENESS.search(adjective) and uses(plain(adjective)))
    return f"{adjective[:-2]}ость" if regular else None


def _woman_of(noun: str) -> str | None:
    """The name for a woman of the same trade or creed, as чеканщица or пародистка."""
    if not _PERSON.search(noun) or _NO_AGENT.search(noun):
        return None
    if not any(r.is_base_noun and "anim" in r.tags for r in morphology.readings(plain(noun))):
        return None
    if noun.endswith("ик"):
        return f"{noun[:-1]}ца"
    return f"{noun}ка" if noun.endswith("ист") else f"{noun}ница"
