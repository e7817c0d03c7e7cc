"""What editors paste, and a word's page that stays open."""

import pytest

from games.dictionary import actions, meanings
from tests.account_management.test_admin_pages import OpenTab

WORDS = "/admin/dictionary/word/"


@pytest.mark.parametrize(
    "term", ["«ёлка»", '"ЁЛКА"', "'елка'", "1. ёлка", "ëлка", "eлкa", "EЛKA", "\u200eё\xadлка."]
)
def test_a_word_is_found_as_it_was_pasted(desk, term):
    page = desk.get(WORDS, {"q": term}).context
    assert page["cl"].result_list[0].word == page["card"]["word"] == "елка"


def test_an_old_tab_keeps_a_newer_meaning(desk, editor):
    old = OpenTab(desk, f"{WORDS}кучер/change/")
    actions.set_meaning(editor, "кучер", "Правит лошадьми.")
    old.save()
    assert meanings.of("кучер").text == "Правит лошадьми."
    old.save(meaning="Возница.")
    assert meanings.of("кучер").text == "Возница."
