from uuid import uuid4

import pytest
from django.db import transaction

from games.core.refusals import Refusal
from games.dictionary import actions, lexicon
from games.dictionary.models import Change, Decision, Revision, Word
from games.dictionary.reasons import why_not_guess, why_not_noun

pytestmark = pytest.mark.django_db


def decide(word, list_name, allowed, editor=None):
    return actions.decide(editor, word.split(), list_name, allowed)


def on_lists(word):
    """The lists that hold a word, once every way of asking has given the same answer."""
    words = lexicon.current()
    names = [name for name in ("nouns", "guesses", "secrets") if word in getattr(words.lists, name)]
    assert (words.is_noun(word), words.is_guess(word)) == ("nouns" in names, "guesses" in names)
    if row := Word.objects.filter(word=word).first():
        assert (row.noun, row.guess, row.secret) == words.standing(word)
    return " ".join(names)


def test_an_allowed_noun_is_playable_at_once_with_its_yo():
    assert on_lists("клепа") == ""
    decide("клёпа", "nouns", True)
    assert on_lists("клепа") == "nouns guesses"
    assert lexicon.current().spelling("клепа") == "клёпа"
    assert lexicon.current().lists.nouns[-1] == "клепа"


@pytest.mark.parametrize(
    ("list_name", "left"), [("secrets", "nouns guesses"), ("nouns", "guesses"), ("guesses", "")]
)
def test_a_ban_keeps_the_lists_nested(list_name, left):
    decide("ручка", list_name, False)
    assert on_lists("ручка") == left
    decide("ручка", list_name, None)
    assert on_lists("ручка") == "nouns guesses secrets"


def test_a_banned_word_is_called_so():
    decide("ручка", "guesses", False)
    words = lexicon.current()
    assert "banned" in why_not_noun(words, "ручка")
    assert "banned" in why_not_guess(words, "ручка")
    assert "Try “ручка”" not in why_not_noun(words, "ручкой")


def test_allowing_a_noun_lifts_its_ban_as_a_guess():
    decide("ручка", "guesses", False)
    decide("ручка", "nouns", True)
    assert on_lists("ручка") == "nouns guesses secrets"


def test_a_word_that_does_not_fit_the_list_is_refused():
    plan, change = decide("столы кот cat", "secrets", True)
    assert change is None
    assert "Only a noun" in plan.refused["столы"]
    assert "five letters" in plan.refused["кот"]
    assert "Russian letters" in plan.refused["cat"]


def test_the_computer_avoids_allowed_slang_but_can_name_any_secret():
    decide("чувак тусняк", "nouns", True)
    decide("чувак", "secrets", True)
    assert lexicon.current().lists.rude & {"чувак", "тусняк"} == {"тусняк"}


def test_deciding_the_same_again_changes_nothing():
    decide("кот", "nouns", False)
    plan, change = decide("кот", "nouns", False)
    assert (plan.moved, plan.kept, change) == ([], ["кот"], None)


def test_checking_words_costs_no_query(django_assert_num_queries):
    lists = lexicon.current().lists
    with django_assert_num_queries(0):
        assert all(lexicon.current().is_noun(word) for word in lists.nouns[:1000])
        assert why_not_noun(lexicon.current(), "столы")


def test_a_poll_is_one_query_and_keeps_the_lists(django_assert_num_queries, monkeypatch):
    decide("кот", "nouns", False)
    lists = lexicon.current().lists
    monkeypatch.setattr(lexicon, "POLL_SECONDS", 0)
    with django_assert_num_queries(1):
        assert lexicon.current().lists is lists


def test_the_next_poll_finds_a_decision_made_elsewhere(monkeypatch):
    assert lexicon.current().is_noun("кот")
    Decision.objects.create(word="кот", spelling="кот", list_name="nouns", allowed=False)
    Revision.objects.create(pk=1, stamp=uuid4())
    monkeypatch.setattr(lexicon, "POLL_SECONDS", 0)
    assert not lexicon.current().is_noun("кот")


def test_a_decision_that_is_rolled_back_is_forgotten(monkeypatch):
    monkeypatch.setattr(lexicon, "POLL_SECONDS", 0)
    with transaction.atomic():
        decide("кот", "nouns", False)
        assert not lexicon.current().is_noun("кот")
        transaction.set_rollback(True)
    assert lexicon.current().is_noun("кот")


def test_decisions_outlive_a_new_build(django_assert_max_num_queries):
    decide("кот", "nouns", False)
    decide("бырзяк", "nouns", True)
    Revision.objects.update(build="an older one")
    actions.prepare()
    lexicon.forget()
    assert (on_lists("кот"), on_lists("бырзяк")) == ("", "nouns")
    assert Word.objects.filter(noun=True).count() == len(lexicon.current().lists.nouns)
    with django_assert_max_num_queries(8):
        actions.prepare()


def test_undo_puts_back_the_earlier_decision_and_can_be_undone():
    decide("бырзяк", "nouns", True)
    ban = decide("бырзяк кот", "nouns", False).change
    undoing = actions.undo(None, ban).change
    assert (on_lists("бырзяк"), on_lists("кот")) == ("nouns", "nouns")
    with pytest.raises(Refusal, match="already been undone"):
        actions.undo(None, ban)
    actions.undo(None, undoing)
    assert (on_lists("бырзяк"), on_lists("кот")) == ("", "")


def test_undo_leaves_a_later_decision_alone():
    ban = decide("кот год", "nouns", False).change
    decide("кот", "nouns", True)
    assert actions.undo(None, ban).overtaken == ["кот"]
    assert list(Decision.objects.values_list("word", "allowed")) == [("кот", True)]


def test_undoing_a_new_word_leaves_no_row():
    actions.undo(None, decide("бырзяк", "nouns", True).change)
    assert not Word.objects.filter(word="бырзяк").exists()


def test_history_outlives_its_editor(vasya):
    decide("кот", "nouns", False, editor=vasya)
    vasya.delete()
    assert Change.objects.get().author == "Вася"
    assert on_lists("кот") == ""


def test_undo_leaves_a_later_decision_alone_even_if_it_is_the_same():
    first = decide("порт", "nouns", False).change
    allowing = decide("порт", "nouns", True).change
    again = decide("порт", "nouns", False).change
    with pytest.raises(Refusal, match="later changes"):
        actions.undo(None, first)
    assert on_lists("порт") == ""
    for change in (again, allowing, first):
        actions.undo(None, change)
    assert not Decision.objects.exists()
