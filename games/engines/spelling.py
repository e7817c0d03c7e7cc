"""Words as arrays of letter numbers."""

from collections.abc import Iterable

import numpy as np

from games.rules.words import ALPHABET


def letter_numbers(words: Iterable[str]) -> np.ndarray:
    """The letters of all these words, end to end, as places in the alphabet."""
    code_points = np.frombuffer("".join(words).encode("utf-16-le"), np.uint16)
    return (code_points - ord(ALPHABET[0])).astype(np.uint8)
