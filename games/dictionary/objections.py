"""What the dictionary has against a word that is not on a list."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.dictionary import morphology
from games.dictionary.building.output import Fault
from games.dictionary.lexicon import Lexicon
from games.dictionary.morphology import Reading, plain

_TAGGED_FAULTS = (
    (morphology.ABBREVIATIONS, Fault.ABBREVIATION),
    (morphology.NAMES, Fault.NAME),
    (morphology.SLANG, Fault.SLANG),
)
_GENDERS = frozenset({"masc", "femn", "neut"})
# A base form's ending and those of its other forms, for nouns too new to have a paradigm.
DECLENSIONS = {
    "": "а у ом ем е ы и ов ей ам ами ах",
    "а": "ы и е у ой ей ам ами ах",
    "я": "и е ю ей ям ями ях й",
    "ь": "я ю ем е и ью ей ям ями ях",
    "о": "а у ом е ам ами ах",
}


class Objection(models.TextChoices):
    """The gravest first. Those that the corrections can make have their faults' values."""

    OBSCENE = "obscene", _("Obscene words")
    BANNED = "banned", _("Words that editors have banned")
    NAME = "name", _("Proper names")
    ABBREVIATION = "abbreviation", _("Abbreviations")
    SLANG = "slang", _("Slang")
    NOT_NOUN = "not_noun", _("Words that aren't nouns")
    FORM = "form", _("Words that aren't in their base form")
    DATED = "dated", _("Words out of use")
    MISSPELT = "misspelt", _("Known misspellings")


class Finding(NamedTuple):
    objection: Objection | None
    """None for a word that is merely unknown."""
    spelling: str
    base: str = ""
    """The noun that it is a form of."""


def to_noun(lexicon: Lexicon, word: str) -> Finding:
    """For a word of a noun's shape that is no noun."""
    if lexicon.is_banned(word, "nouns") or lexicon.is_banned(word, "guesses"):
        return Finding(Objection.BANNED, lexicon.spelling(word))
    found = _likeliest_first(word)
    spelling = found[0].spelling if found else lexicon.spelling(word)
    fault = lexicon.built.faults.get(word)
    if fault and fault is not Fault.PLURAL:
        return Finding(Objection(fault), spelling)
    # Ира is a name, though an entry that is no real word has a form like it.
    found.sort(key=lambda reading: _fault(lexicon, reading) is Fault.NOT_NOUN)
    likeliest = _fault(lexicon, found[0]) if found else None
    if likeliest not in (Fault.NAME, Fault.OBSCENE):
        for form, base in _bases(lexicon, word, found):
            return Finding(Objection.FORM, form, base)
    if likeliest:
        return Finding(Objection(likeliest), spelling)
    if not found:
        return Finding(Objection.MISSPELT if morphology.readings(word) else None, spelling)
    if "NOUN" not in found[0].tags:
        return Finding(Objection.NOT_NOUN, spelling)
    if lexicon.is_banned(plain(found[0].headword), "nouns"):
        return Finding(Objection.BANNED, found[0].headword)
    return Finding(Objection.DATED if found[0].tags & morphology.DATED else None, spelling)


def to_guess(lexicon: Lexicon, word: str) -> Finding:
    """For a word of a guess's shape that is no guess."""
    if lexicon.is_banned(word, "guesses"):
        return Finding(Objection.BANNED, lexicon.spelling(word))
    found = _likeliest_first(word)
    spelling = found[0].spelling if found else word
    faults = [lexicon.built.faults.get(word), *(_fault(lexicon, reading) for reading in found)]
    for fault in (Fault.OBSCENE, Fault.NAME, Fault.ABBREVIATION):
        if fault in faults:
            return Finding(Objection(fault), spelling)
    return Finding(Objection.MISSPELT if morphology.readings(word) else None, spelling)


def _likeliest_first(word: str) -> list[Reading]:
    return [r for r, _share in morphology.shares(word) if not r.tags & morphology.MISSPELLINGS]


def _fault(lexicon: Lexicon, reading: Reading) -> Fault | None:
    """What is wrong with the word that this reading is a form of."""
    fault = lexicon.built.faults.get(plain(reading.headword))
    if fault and fault is not Fault.PLURAL:
        return fault
    return next((fault for tags, fault in _TAGGED_FAULTS if reading.tags & tags), None)


def _bases(lexicon: Lexicon, word: str, found: list[Reading]) -> Iterator[tuple[str, str]]:
    """The word's spelling and a NOUN that it is a form of, the likeliest first."""

    def commonest(candidates: Iterable[str]) -> list[str]:
        nouns = filter(lexicon.is_noun, map(plain, candidates))
        return sorted(nouns, key=lambda noun: lexicon.built.ranks.get(noun, math.inf))

    for base in commonest([lexicon.built.bases.get(word, "")]):
        yield lexicon.spelling(word), base
    for reading in found:
        slang = reading.tags & morphology.SLANG and reading.headword not in lexicon.built.added
        if not slang and not reading.tags & morphology.NAMES:
            for base in commonest(_nominatives(lexicon, reading)):
                yield reading.spelling, base
    if not found:
        stems = (
            word.removesuffix(ending) + base_ending
            for base_ending, endings in DECLENSIONS.items()
            for ending in endings.split()
            if word.endswith(ending)
        )
        # An old noun's forms are all in the dictionary, so this would be a misspelt one.
        for base in commonest(stem for stem in stems if not morphology.readings(stem)):
            yield word, base


def _nominatives(lexicon: Lexicon, reading: Reading) -> list[str]:
    forms = [form for form in morphology.forms(reading) if "nomn" in form.tags]
    if "NOUN" in reading.tags:
        return [form.spelling for form in forms]
    if not reading.tags & {"ADJF", "PRTF"}:
        return []
    # The corrections add nouns that the dictionary knows only as adjectives.
    return [
        form.spelling
        for form in forms
        if plain(form.spelling) in lexicon.built.added and reading.tags & _GENDERS <= form.tags
    ]
