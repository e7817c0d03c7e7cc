"""Codes that a child can copy from a board or a card, on either keyboard layout.

They use digits, and the Latin letters that look like Russian ones. None can be taken for another.
"""

import secrets
import unicodedata

ALPHABET = "ACEHKMPTX245679"
# As seen: Russian twins of the letters.
_BY_LOOK = str.maketrans("АСЕНКМРТХ", "ACEHKMPTX")
# As pressed: what the Latin letters' keys give on the Russian layout.
_BY_KEY = str.maketrans("ФСУРЛЬЗЕЧ", "ACEHKMPTX")


def draw(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def readings(typed: str) -> list[str]:
    """The codes that this may mean, whatever its case, spaces and dashes; the likelier first."""
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]).upper()))
    found = dict.fromkeys([bare.translate(_BY_LOOK), bare.translate(_BY_KEY)])
    return [code for code in found if code and set(code) <= set(ALPHABET)]


def spaced(code: str, every: int) -> str:
    return " ".join(code[start : start + every] for start in range(0, len(code), every))
