"""The real lists, by kind of word. The cases are model-labelled."""

import csv
import re

import pytest
from django.utils import translation
from hypothesis import example, given
from hypothesis import strategies as st

from games.dictionary.building.builder import CORRECTIONS
from games.dictionary.building.correcting import Corrections
from games.dictionary.reasons import why_misshapen, why_not_guess, why_not_noun
from games.dictionary.shapes import fits_guesses, fits_nouns
from games.engines.slovoboy.player import LADDER
from games.rules.bulls import has_repeats
from games.rules.words import ALPHABET, normalise

with (CORRECTIONS / "evaluation.csv").open(encoding="utf-8") as file:
    EVALUATION = list(csv.DictReader(file))


def why_not_dealt_guess(words, word):
    """Only a set word takes a guess that repeats a letter."""
    repeats = len(word) == 5 and has_repeats(word) and why_misshapen(word, "secrets")
    return why_not_guess(words, word) or repeats


@pytest.mark.parametrize("row", EVALUATION, ids=lambda row: "{set}, {list}: {kind}".format(**row))
def test_the_evaluation_set_gets_its_verdicts_but_for_the_known_misses(words, row):
    why_not = why_not_noun if row["list"] == "nouns" else why_not_dealt_guess
    told = {word: why_not(words, normalise(word)) or "accepted" for word in row["words"].split()}
    missed = {word: text for word, text in told.items() if row["verdict"] not in text}
    assert list(missed) == row["missed"].split(), missed


def test_no_derived_noun_is_common_enough_for_the_weaker_opponents(words):
    corrections = Corrections(CORRECTIONS)
    known = words.built.lists.nouns[: LADDER["journalist"].vocabulary]
    assert [w for w in known if w in words.built.added and w not in corrections.nouns] == []


def test_no_noun_is_built_on_an_obscene_root(lists):
    roots = re.compile(
        "пизд|бляд|(?<![бс]а)говн|^жоп|залуп|^(.{1,3}[аоыъ]|у|при)?(ху[еяй]|еб[аул])"
    )
    assert [word for word in lists.nouns if roots.search(word)] == []


@pytest.mark.parametrize(
    ("form", "base"),
    [
        ("дети", "ребёнок"),
        ("счастья", "счастье"),
        ("деньгами", "деньги"),
        ("стали", "сталь"),
        ("шаурму", "шаурма"),
        ("ратраки", "ратрак"),
        ("абонированье", "абонирование"),
    ],
)
def test_the_base_form_is_named(words, form, base):
    assert why_not_noun(words, form).endswith(f"Try “{base}”.")


def test_a_refusal_in_russian(words):
    with translation.override("ru"):
        assert why_not_noun(words, "елки") == "«Ёлки» — не начальная форма. Попробуйте «ёлка»."


@given(st.text(st.characters(exclude_categories=())) | st.text(ALPHABET, max_size=6))
@example("")
@example("кот\0")
@example("\ud800")
@example("я" * 100_000)
def test_any_text_gets_a_short_printable_answer(words, text):
    word = normalise(text)
    for listed, why_not in (
        (words.is_noun(word), why_not_noun(words, word)),
        (words.can_guess(word), why_not_guess(words, word)),
    ):
        assert why_not is None if listed else why_not.isprintable() and 0 < len(why_not) < 400


def test_words_are_shown_with_their_yo(words):
    shown = [words.spelling(word) for word in ("актер", "пошел", "небо", "ъъ")]
    assert shown == ["актёр", "пошёл", "небо", "ъъ"]


def test_the_lists_nest(lists):
    assert all(map(fits_nouns, lists.nouns))
    assert all(map(fits_guesses, lists.guesses))
    assert set(lists.secrets) <= set(filter(fits_guesses, lists.nouns)) <= set(lists.guesses)
    assert len(lists.secrets) >= 1000


def test_common_words_come_first(words):
    rank = words.built.ranks
    assert rank["человек"] < 10 < rank["счастье"] < 2000 < rank["берлога"] < rank["ендова"]
    assert [w for w in ("стол", "ендова", "ратрак") if words.built.is_only_in_wiktionary(w)] == [
        "ратрак"
    ]
    assert rank["деньги"] < 500 < 5000 < rank["счастие"]


def test_an_insult_is_playable_but_not_for_the_computer(lists):
    assert "сука" in lists.nouns
    assert {"сука", "чувак"} <= lists.rude
    assert not lists.rude & {"поп", "сук", *lists.secrets}


def test_every_correction_takes_effect(lists):
    corrections = Corrections(CORRECTIONS)
    assert corrections.nouns.keys() - set(lists.nouns) == set()
    assert corrections.doubtful.keys() & set(lists.nouns) == set()
    assert corrections.guesses.keys() - set(lists.guesses) == set()
    assert corrections.secrets.keys() == set(lists.secrets)
    assert corrections.secrets.keys() & corrections.rude.keys() == set()
