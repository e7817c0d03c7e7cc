"""Why a word is not on a list, in a sentence that helps the player to find one that is."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.dictionary import morphology
from games.dictionary.building.output import Fault
from games.dictionary.morphology import Reading, plain
from games.dictionary.shapes import LONGEST_WORD, fits_any_secret, fits_guesses
from games.rules.words import foreign_letters

if TYPE_CHECKING:
    from games.dictionary.lexicon import Lexicon

_TAGGED_FAULTS = (
    (morphology.ABBREVIATIONS, Fault.ABBREVIATION),
    (morphology.NAMES, Fault.NAME),
    (morphology.SLANG, Fault.SLANG),
)
_GENDERS = frozenset({"masc", "femn", "neut"})
# A base form's ending and those of its other forms, for nouns too new to have a paradigm.
_DECLENSIONS = {
    "": "а у ом ем е ы и ов ей ам ами ах",
    "а": "ы и е у ой ей ам ами ах",
    "я": "и е ю ей ям ями ях й",
    "ь": "я ю ем е и ью ей ям ями ях",
    "о": "а у ом е ам ами ах",
}


def why_misshapen(word: str, list_name: str) -> str | None:
    """What stops a normalised word from being on a list, whatever it means."""
    if len(word) > LONGEST_WORD:
        return _("That is too long to be a word.")
    if "-" in word.strip("-"):
        return _("Words with a hyphen aren't played.")
    if len(word.split()) > 1:
        return _("That is more than one word.")
    if foreign := foreign_letters(word):
        shown = (c if c.isprintable() else f"U+{ord(c):04X}" for c in foreign)
        return _("Use Russian letters only, not these: %(letters)s.") % {"letters": " ".join(shown)}
    if list_name == "nouns":
        return _("A word has at least two letters.") if len(word) < 2 else None
    if list_name == "guesses" and fits_any_secret(word):
        return None
    return None if fits_guesses(word) else _("The word must have five letters, all different.")


def why_not_noun(lexicon: "Lexicon", word: str, fits: Callable[[str], bool] = bool) -> str:
    """`fits` says whether a base form would do, and so is worth suggesting."""
    if misshapen := why_misshapen(word, "nouns"):
        return misshapen
    if lexicon.is_banned(word, "nouns") or lexicon.is_banned(word, "guesses"):
        return _banned(lexicon.spelling(word))
    found = _likeliest_first(word)
    spelling = found[0].spelling if found else lexicon.spelling(word)
    fault = lexicon.built.faults.get(word)
    if fault and fault is not Fault.PLURAL:
        return _faulty(spelling, fault)
    # Ира is a name, though an entry that is no real word has a form like it.
    found.sort(key=lambda reading: _fault(lexicon, reading) is Fault.NOT_NOUN)
    likeliest = _fault(lexicon, found[0]) if found else None
    if likeliest not in (Fault.NAME, Fault.OBSCENE):
        for form, base in _bases(lexicon, word, found):
            if not fits(base):
                message = _("“%(word)s” is not the base form, and “%(base)s” won't fit here.")
                return message % {"word": form.capitalize(), "base": lexicon.spelling(base)}
            return _("“%(word)s” is not the base form. Try “%(base)s”.") % {
                "word": form.capitalize(),
                "base": lexicon.spelling(base),
            }
    if likeliest:
        return _faulty(spelling, likeliest)
    if found and "NOUN" not in found[0].tags:
        return _faulty(spelling, Fault.NOT_NOUN)
    if found and lexicon.is_banned(plain(found[0].headword), "nouns"):
        return _banned(found[0].headword)
    if found and found[0].tags & morphology.DATED:
        return _("“%(word)s” is out of use. Try a word of today.") % {"word": spelling.capitalize()}
    return _unknown(spelling)


def why_not_guess(lexicon: "Lexicon", word: str) -> str:
    if misshapen := why_misshapen(word, "guesses"):
        return misshapen
    if lexicon.is_banned(word, "guesses"):
        return _banned(lexicon.spelling(word))
    found = _likeliest_first(word)
    spelling = found[0].spelling if found else word
    faults = [lexicon.built.faults.get(word), *(_fault(lexicon, reading) for reading in found)]
    for fault in (Fault.OBSCENE, Fault.NAME, Fault.ABBREVIATION):
        if fault in faults:
            return _faulty(spelling, fault)
    return _unknown(spelling)


def _likeliest_first(word: str) -> list[Reading]:
    return [r for r, _share in morphology.shares(word) if not r.tags & morphology.MISSPELLINGS]


def _fault(lexicon: "Lexicon", reading: Reading) -> Fault | None:
    """What is wrong with the word that this reading is a form of."""
    fault = lexicon.built.faults.get(plain(reading.headword))
    if fault and fault is not Fault.PLURAL:
        return fault
    return next((fault for tags, fault in _TAGGED_FAULTS if reading.tags & tags), None)


def _bases(lexicon: "Lexicon", word: str, found: list[Reading]) -> Iterator[tuple[str, str]]:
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
            for base_ending, endings in _DECLENSIONS.items()
            for ending in endings.split()
            if word.endswith(ending)
        )
        # An old noun's forms are all in the dictionary, so this would be a misspelt one.
        for base in commonest(stem for stem in stems if not morphology.readings(stem)):
            yield word, base


def _nominatives(lexicon: "Lexicon", reading: Reading) -> list[str]:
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


def _faulty(spelling: str, fault: Fault) -> str:
    sentences = {
        Fault.NOT_NOUN: _("“%(word)s” is not a noun. Only nouns are played."),
        Fault.SLANG: _("“%(word)s” is slang. Only standard words are played."),
        Fault.ABBREVIATION: _("“%(word)s” is an abbreviation. Only whole words are played."),
        Fault.NAME: _("“%(word)s” is a proper name. Names aren't played."),
    }
    if fault is Fault.OBSCENE:
        return _("Obscene words aren't played here.")
    word = spelling if fault is Fault.ABBREVIATION else spelling.capitalize()
    return sentences[fault] % {"word": word}


def _banned(spelling: str) -> str:
    return _("“%(word)s” is banned on this site. Try another word.") % {
        "word": spelling.capitalize()
    }


def _unknown(spelling: str) -> str:
    return _("“%(word)s” is not in the dictionary. Check the spelling.") % {
        "word": spelling.capitalize()
    }
