"""Words for the rules' refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary import lexicon, reasons
from games.dictionary.lexicon import Lexicon
from games.rules.base import IllegalMove

_MOST_LETTERS_NAMED = 8


def no_such_game() -> Refusal:
    return Refusal("not_found", _("There is no such game. Check the link."))


def game_over() -> Refusal:
    return Refusal("game_over", _("This game is over."))


def check_polite(word: str) -> None:
    if word in lexicon.current().lists.rude:
        raise Refusal("not_a_word", sentences()["rude"])


@contextmanager
def in_words(word_list: str) -> Iterator[None]:
    """Turns an IllegalMove into a Refusal in the caller's language."""
    try:
        yield
    except IllegalMove as error:
        raise Refusal(error.code, _explain(error, word_list, lexicon.current())) from error


def _explain(error: IllegalMove, word_list: str, words: Lexicon) -> str:
    details = dict(error.details)
    if error.code == "not_a_word":
        if word_list == "nouns" or "fits" in details:
            why_not = reasons.why_not_noun(words, details["word"], details.get("fits", bool))
        else:
            why_not = reasons.why_not_guess(words, details["word"])
        return why_not or _("The dictionary has just changed. Try again.")
    if "letters" in details:
        details["letters"] = ", ".join(map(_shown, details["letters"][:_MOST_LETTERS_NAMED]))
    if "word" in details:
        details["word"] = words.spelling(details["word"])
    code = details.get("expected", error.code)
    return sentences()[f"{code}_set" if "wanted" in details else code] % details


def sentences() -> dict[str, str]:
    """By code. Those that end in `_set` are for a set word of another length than five."""
    return {
        "cells": _('A move is {"cells": […]}, with cells from 0 to 24, or {"pass": true}.'),
        "word": _('A move is {"word": "…"}.'),
        "board": _("A board is 25 Russian letters."),
        "repeated_cell": _("Each cell can be used only once in a word."),
        "locked_cell": _("Locked: %(letters)s. Use your own cells and those that touch them."),
        "rude": _("That word isn't played in class. Try another."),
        "too_short": _("A word needs at least two letters."),
        "wrong_alphabet": _("Use Russian letters only. These aren't: %(letters)s."),
        "wrong_length": _("The word must have five letters, not %(length)d."),
        "repeated_letter": _("All five letters must be different. Repeated: %(letters)s."),
        "set_length": _("The word must have four to eight letters, not %(length)d."),
        "already_played": _("“%(word)s” has already been played. Try another word."),
        "wrong_length_set": _("The word must have %(wanted)d letters, not %(length)d."),
        "repeated_letter_set": _("All the letters must be different. Repeated: %(letters)s."),
    }


def _shown(character: str) -> str:
    visible = character.isprintable() and not character.isspace()
    return character if visible else f"U+{ord(character):04X}"
