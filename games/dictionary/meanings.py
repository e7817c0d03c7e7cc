"""What a word means, in a line: an editor's text, or else the one that ships with the project."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.dictionary.models import Meaning
from games.dictionary.shapes import fits_nouns
from games.rules.words import normalise


class Gloss(NamedTuple):
    text: str | None
    by_model: bool = False


def of(word: str) -> Gloss:
    """For a normalised word."""
    if not fits_nouns(word):
        return Gloss(None)
    edited = Meaning.objects.filter(word=word).values_list("text", flat=True).first()
    if edited is not None:
        return Gloss(edited or None)
    return Gloss(shipped().get(word), by_model=word in shipped())


@cache
def shipped() -> dict[str, str]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    parts = (line.partition(" ") for line in lines if line and not line.startswith("#"))
    return {normalise(word): text for word, _space, text in parts}
