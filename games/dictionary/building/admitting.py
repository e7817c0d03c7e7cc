"""Which forms are guesses.

The build asks about every word of five different letters. Guesses at set words are far more
numerous and seldom played, so a game asks about each as it comes.
"""

from collections.abc import Container, Mapping

from games.dictionary import morphology
from games.dictionary.building.output import Fault
from games.dictionary.morphology import Reading, plain

_NO_GUESS = {Fault.ABBREVIATION, Fault.NAME, Fault.OBSCENE}


def makes_guess(reading: Reading, added: Container[str], faults: Mapping[str, Fault]) -> bool:
    """Whether one reading is enough, given the nouns that the corrections add and take away."""
    headword = plain(reading.headword)
    refusing = morphology.NO_GUESS
    if headword in added:
        refusing -= morphology.ABBREVIATIONS  # вуз has become a word, and so has вузом
    return not reading.tags & refusing and faults.get(headword) not in _NO_GUESS
