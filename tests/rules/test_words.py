import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.words import ALPHABET, foreign_letters, normalise


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" РУЧКА ", "ручка"),
        ("\u00a0ручка\n", "ручка"),
        ("ру\u0301чка", "ручка"),
        ("бѐрег", "берег"),
        ("актёр", "актер"),
        ("АКТЕ\u0308Р", "актер"),
        ("чаи\u0306ка", "чайка"),
        ("объём", "объем"),
    ],
)
def test_one_word_however_it_is_typed(typed, word):
    assert normalise(typed) == word


def test_the_alphabet_has_32_letters_that_stay_apart():
    assert len(set(ALPHABET)) == 32
    assert normalise(unicodedata.normalize("NFD", ALPHABET.upper())) == ALPHABET


def test_foreign_letters_are_named_once_each():
    assert foreign_letters("pучкap") == ["p", "a"]


@given(st.text(ALPHABET + ALPHABET.upper() + "ёЁ\u0301\u0308\u0306"))
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)
