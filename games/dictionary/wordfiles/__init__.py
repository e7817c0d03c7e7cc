"""Reads lists of words as people save them."""

from games.dictionary.wordfiles.decoding import ENCODINGS
from games.dictionary.wordfiles.formats import LARGEST_FILE, check_size
from games.dictionary.wordfiles.reading import AUTOMATIC, Choices, Skipped, WordFile, read_words
from games.dictionary.wordfiles.sifting import objections

__all__ = [
    "AUTOMATIC",
    "ENCODINGS",
    "LARGEST_FILE",
    "Choices",
    "Skipped",
    "WordFile",
    "check_size",
    "objections",
    "read_words",
]
