"""Reads lists of words as people save them."""

from games.dictionary.wordfiles.decoding import LARGEST_FILE, check_size
from games.dictionary.wordfiles.reading import Skipped, WordFile, read_words

__all__ = ["LARGEST_FILE", "Skipped", "WordFile", "check_size", "read_words"]
