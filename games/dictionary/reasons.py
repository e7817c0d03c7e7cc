"""Why a word is not on a list, in a sentence that helps the player to find one that is."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.dictionary.lexicon import Lexicon
from games.dictionary.objections import Finding, Objection, to_guess, to_noun
from games.dictionary.shapes import LONGEST_WORD, fits_any_secret, fits_guesses
from games.rules.words import foreign_letters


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


def why_not_noun(lexicon: Lexicon, word: str, fits: Callable[[str], bool] = bool) -> str | None:
    """None for a noun. `fits` says whether a base form would do, and so is worth suggesting."""
    if lexicon.is_noun(word):
        return None
    if misshapen := why_misshapen(word, "nouns"):
        return misshapen
    finding = to_noun(lexicon, word)
    if not finding.base:
        return _sentence(finding)
    names = {"word": finding.spelling.capitalize(), "base": lexicon.spelling(finding.base)}
    return sentences()["form" if fits(finding.base) else "unfit_form"] % names


def why_not_guess(lexicon: Lexicon, word: str) -> str | None:
    """None for a guess at a secret of the word's own length."""
    if lexicon.can_guess(word):
        return None
    return why_misshapen(word, "guesses") or _sentence(to_guess(lexicon, word))


def _sentence(finding: Finding) -> str:
    objection, word, known = finding.objection, finding.spelling, sentences()
    shown = word if objection is Objection.ABBREVIATION else word.capitalize()
    return known.get(objection or "unknown", known["unknown"]) % {"word": shown}


def sentences() -> dict[str, str]:
    return {
        Objection.OBSCENE: _("Obscene words aren't played here."),
        Objection.NOT_NOUN: _("“%(word)s” is not a noun. Only nouns are played."),
        Objection.SLANG: _("“%(word)s” is slang. Only standard words are played."),
        Objection.ABBREVIATION: _("“%(word)s” is an abbreviation. Only whole words are played."),
        Objection.NAME: _("“%(word)s” is a proper name. Names aren't played."),
        Objection.BANNED: _("“%(word)s” is banned on this site. Try another word."),
        Objection.DATED: _("“%(word)s” is out of use. Try a word of today."),
        Objection.FORM: _("“%(word)s” is not the base form. Try “%(base)s”."),
        "unfit_form": _("“%(word)s” is not the base form, and “%(base)s” won't fit here."),
        "unknown": _("“%(word)s” is not in the dictionary. Check the spelling."),
    }
