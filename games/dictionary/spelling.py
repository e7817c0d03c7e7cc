"""A word as people write it, with its ё."""

import unicodedata

from games.rules.words import normalise


def spelled(text: str) -> str:
    """Text normalised in everything but its ё."""
    word = normalise(text)
    typed = unicodedata.normalize("NFC", text.strip().lower())
    return typed if typed.replace("ё", "е") == word else word
