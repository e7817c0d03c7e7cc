import pytest

from games.core.refusals import Refusal
from games.dictionary import actions, lexicon
from games.dictionary.actions import tally
from games.dictionary.models import RefusedWord, Report

pytestmark = pytest.mark.django_db


def queue():
    return list(Report.objects.order_by("word").values_list("spelling", "count", "status"))


def test_reports_are_merged_and_count_each_person_once(vasya, petya):
    for user, word in ((vasya, " Клёпа"), (vasya, "клепа"), (petya, "КЛЕПА")):
        actions.report_word(user, word, "nouns", "good")
    petya.delete()
    assert queue() == [("клёпа", 2, "open")]


@pytest.mark.parametrize(
    ("word", "list_name", "verdict"),
    [
        ("бырзяк", "secrets", "good"),
        ("бырзяк", "nouns", "fine"),
        ("бырзяк", "guesses", "good"),
        ("бырзяк", "nouns", "bad"),
        ("кот", "nouns", "good"),
        ("", "nouns", "good"),
        ("ко\0т\ud800", "nouns", "good"),
        ("я" * 41, "nouns", "good"),
    ],
    ids=ascii,
)
def test_nonsense_is_refused(vasya, word, list_name, verdict):
    with pytest.raises(Refusal, match="bad_request"):
        actions.report_word(vasya, word, list_name, verdict)
    assert queue() == []


def test_accepting_decides_and_undoing_reopens(vasya, petya):
    actions.report_word(vasya, "бырзяк", "nouns", "good")
    actions.report_word(vasya, "столы", "guesses", "bad")
    decisions = actions.accept_reports(petya, Report.objects.all())
    assert lexicon.current().is_noun("бырзяк")
    assert not lexicon.current().is_guess("столы")
    assert queue() == [("бырзяк", 1, "accepted"), ("столы", 1, "accepted")]
    for decided in decisions:
        actions.undo(petya, decided.change)
    assert queue() == [("бырзяк", 1, "open"), ("столы", 1, "open")]


def test_only_someone_new_reopens_a_rejected_report(vasya, petya):
    actions.report_word(vasya, "бырзяк", "nouns", "good")
    assert actions.reject_reports(petya, Report.objects.all()) == 1
    actions.report_word(vasya, "бырзяк", "nouns", "good")
    assert queue() == [("бырзяк", 1, "rejected")]
    actions.report_word(petya, "бырзяк", "nouns", "good")
    assert queue() == [("бырзяк", 2, "open")]


def test_any_decision_settles_the_reports_and_tallies_that_it_answers(vasya):
    for word, list_name in (("клепа", "nouns"), ("клепа", "guesses"), ("бырзяк", "nouns")):
        actions.report_word(vasya, word, list_name, "good")
        actions.tally_refusal(word, list_name)
    actions.decide(None, ["бырзяк"], "nouns", False)
    actions.decide(None, ["клепа"], "nouns", True)
    assert queue() == [("бырзяк", 1, "open"), *[("клепа", 1, "accepted")] * 2]
    assert [row.word for row in RefusedWord.objects.all()] == ["бырзяк"]


def test_the_tally_is_bounded_and_keeps_what_is_tried_most(monkeypatch):
    monkeypatch.setattr(tally, "MOST_TALLIES", 5)
    for word in ["столы", "Столы", "x", "я" * 50, *(f"ъъ{letter}" for letter in "абвгдежзик")]:
        actions.tally_refusal(word, "nouns")
    counts = dict(RefusedWord.objects.values_list("word", "count"))
    assert len(counts) <= 5
    assert (counts["столы"], counts["ъък"]) == (2, 1)
