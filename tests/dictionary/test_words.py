"""The real lists, by kind of word. The cases are model-labelled."""

import re

import pytest
from django.utils import translation
from hypothesis import example, given
from hypothesis import strategies as st

from games.dictionary.building.builder import CORRECTIONS
from games.dictionary.building.correcting import Corrections
from games.dictionary.shapes import fits_guesses, fits_nouns
from games.engines.slovoboy.player import BETWEEN
from games.rules.words import ALPHABET, normalise

NOUNS = {
    "ordinary": "подоконник табурет морковь ведро калитка варежка сковорода",
    "also a name or another form": "лилия роман слава жало знать течь дуло",
    "under another headword": "платье ожерелье поместье безделье ненастье",
    "no singular": "очки ворота весы чернила макароны щипцы джинсы обои похороны",
    "a rare singular": "закрома аденоиды баклуши торги сласти ходунки стройматериалы",
    "a word of its own in -ье": "соленье вязанье гулянье бесчестье",
    "a variant in -ье": "свиданье отчаянье движенье уменье",
    "tagged as a name or as old": "стоматология гжель хохлома пламень",
    "spelt like another word's form": "агротехника лет",
    "missing from OpenCorpora": "цитокин закулисье вампирша хотдог чатбот твид",
    "a diminutive": "чуточка ивушка муравьишка",
    "formed by rule": "пересчитывание истолковывание провяливание стабилизирование",
    "a quality, by rule": "солестойкость неулыбчивость суховатость",
    "a woman, by rule": "чеканщица перевозчица пародистка изготовительница",
    "a rare term": "оптогенетика бифуркация тафология диффенбахия микроворсинка",
    "only in Wiktionary": "чароит ратрак хирагана требушет гидроавиасалон блицопрос",
    "colloquial, not slang": "физрук мелкота галдеж гаишник",
    "does not decline": "кафе какао пюре жюри интервью шимпанзе",
    "adjective in form": "гостиная прачечная часовой рабочий приданое слагаемое жаркое",
    "a paper, adjective in form": "увольнительная докладная",
    "modern": "блог ноутбук гаджет фитнес спам дедлайн эмодзи фалафель",
    "an abbreviation once": "вуз загс колхоз",
    "looks rude": "корабль рубль стебель сукцессия психология хлеб мандолина",
    "short": "як ум ад ил",
}
NOT_NOUNS = {
    "not the base form": "стулья дети собаку окном коты чаты вузы прохожего",
    "not a noun": "прыгать медленно девять возле потому",
    "proper name": "петербург анна волга чехов лукойл африка ира",
    "abbreviation": "мвд ссср км млн ооо",
    "slang": "тусняк прикид лох бабло кайф велик безнал ответка учетка",
    "Obscene": "блядь хуй пизда мудак жопа мудаки говнотечка",
    "not in the dictionary": "глокая кортошка бырзяк мальчица ящица выключательница",
    "Check the spelling": "вицепремьер штабскапитан прессцентр репозитарий хустка",
}
GUESSES = "пишет синяк тихой книгу домах вышел после зелья вузом"
NOT_GUESSES = {
    "proper name": "пермь борис",
    "Obscene": "блядь пизды мудак",
    "not in the dictionary": "фывап",
    "five letters": "книжка дом топот",
}


@pytest.mark.parametrize("kind", NOUNS)
def test_nouns(words, kind):
    assert [word for word in NOUNS[kind].split() if not words.is_noun(word)] == []


@pytest.mark.parametrize("reason", NOT_NOUNS)
def test_a_refusal_names_the_kind_of_fault(words, reason):
    told = {word: words.why_not_noun(word) for word in NOT_NOUNS[reason].split()}
    assert {word: text for word, text in told.items() if reason not in (text or "")} == {}


def test_no_derived_noun_is_common_enough_for_the_weaker_opponents(words):
    corrections = Corrections(CORRECTIONS)
    known = words.built.lists.nouns[: BETWEEN["professor"].vocabulary]
    assert [w for w in known if w in words.built.added and w not in corrections.nouns] == []


def test_no_noun_is_built_on_an_obscene_root(lists):
    roots = re.compile(
        "пизд|бляд|(?<![бс]а)говн|^жоп|залуп|^(.{1,3}[аоыъ]|у|при)?(ху[еяй]|еб[аул])"
    )
    assert [word for word in lists.nouns if roots.search(word)] == []


def test_guesses(words):
    assert [word for word in GUESSES.split() if words.why_not_guess(word)] == []


@pytest.mark.parametrize("reason", NOT_GUESSES)
def test_refused_guesses(words, reason):
    told = {word: words.why_not_guess(word) for word in NOT_GUESSES[reason].split()}
    assert {word: text for word, text in told.items() if reason not in (text or "")} == {}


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
    assert words.why_not_noun(form).endswith(f"Try “{base}”.")


def test_a_refusal_in_russian(words):
    with translation.override("ru"):
        assert words.why_not_noun("елки") == "«Ёлки» — не начальная форма. Попробуйте «ёлка»."


@given(st.text(st.characters(exclude_categories=())) | st.text(ALPHABET, max_size=6))
@example("")
@example("кот\0")
@example("\ud800")
@example("я" * 100_000)
def test_any_text_gets_a_short_printable_answer(words, text):
    word = normalise(text)
    for listed, why_not in (
        (words.is_noun(word), words.why_not_noun(word)),
        (words.is_guess(word), words.why_not_guess(word)),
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
