from games.dictionary import meanings
from games.dictionary.models import Meaning
from tests.support.games import Caller


def told(word):
    answer = Caller().get(f"/words/{word}").json()
    return answer["meaning"], answer["meaning_by_model"]


def edit(desk, word, **form):
    return desk.post(f"/admin/dictionary/word/{word}/change/", form, follow=True)


def test_every_secret_ships_with_a_short_meaning(lists):
    assert meanings.shipped().keys() == set(lists.secrets)
    assert all(5 < len(text) <= 80 for text in meanings.shipped().values())


def test_the_api_says_who_wrote_a_meaning(db):
    assert told("Актёр") == ("Исполнитель ролей в театре и кино", True)
    assert told("берлога") == told("%00") == (None, False)


def test_an_editor_rewrites_hides_and_restores_a_meaning(desk):
    original = told("кучер")
    edit(desk, "кучер", meaning=original[0])
    assert told("кучер") == original
    assert "&lt;b&gt;Возница" in edit(desk, "кучер", meaning=" <b>Возница\n на козлах").text
    assert told("кучер") == ("<b>Возница на козлах", False)
    edit(desk, "кучер", meaning="")
    assert told("кучер") == (None, False)
    edit(desk, "кучер", meaning="", restore="")
    assert told("кучер") == original


def test_any_word_can_be_given_a_meaning_that_is_not_too_long(desk):
    assert "at most 160" in edit(desk, "берлога", meaning="я" * 161).text
    assert not Meaning.objects.exists()
    edit(desk, "берлога", meaning="Зимнее логово медведя")
    assert told("берлога") == ("Зимнее логово медведя", False)
