"""What comes along with text that is copied from a chat or a document."""

import unicodedata
from functools import lru_cache

# Blank, though Unicode files them as letters, marks or symbols.
_BLANKS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0")


def visible(text: str) -> str:
    """Without direction marks, joiners, controls and the like. Spaces stay."""
    return "".join(filter(_is_kept, text))


@lru_cache(maxsize=1024)  # An import of words asks about millions of letters.
def _is_kept(character: str) -> bool:
    return character.isspace() or not (
        unicodedata.category(character) in ("Cc", "Cf")
        or character in _BLANKS
        or "VARIATION SELECTOR" in unicodedata.name(character, "")
    )
