"""The file that a build leaves."""

import json
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TypedDict

from games.rules.words import WordLists


class Fault(StrEnum):
    """Why the project's corrections take a word off a list."""

    PLURAL = "plural"
    MISSPELT = "misspelt"
    NOT_NOUN = "not_noun"
    SLANG = "slang"
    ABBREVIATION = "abbreviation"
    NAME = "name"
    OBSCENE = "obscene"


class Built(TypedDict):
    """Words are normalised, and the three lists have their commonest word first."""

    nouns: list[str]
    guesses: list[str]
    secrets: list[str]
    rude: list[str]
    rude_forms: list[str]
    """Rude guesses at set words alone that are no nouns."""
    added_forms: list[str]
    """Guesses at set words that pymorphy3 lacks: the forms of the nouns that are added."""
    spellings: dict[str, str]
    """The words that are written with ё."""
    faults: dict[str, Fault]
    bases: dict[str, str]
    """The singular of each plural that the tags take for a base form."""
    added: list[str]
    """The words that only the corrections admit."""
    vouched: int
    """The nouns after so many are those that only Wiktionary has."""
    noun_frequencies: list[float]
    guess_frequencies: list[float]
    """Uses per million words, in the order of the list."""


def read_built(path: Path) -> Built:
    # Most frequencies are alike, and can share one float.
    built: Built = json.loads(path.read_bytes(), parse_float=cache(float))
    built["faults"] = {word: Fault(fault) for word, fault in built["faults"].items()}
    return built


def word_lists(built: Built) -> WordLists:
    return WordLists(
        nouns=tuple(built["nouns"]),
        guesses=tuple(built["guesses"]),
        secrets=tuple(built["secrets"]),
        rude=frozenset([*built["rude"], *built["rude_forms"]]),
    )
