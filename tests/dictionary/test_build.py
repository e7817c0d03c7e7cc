import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings

from games.dictionary import morphology
from games.dictionary.building import builder, from_tags
from games.dictionary.building.correcting import Corrections, compose
from games.dictionary.building.from_tags import Frequencies, survey
from games.dictionary.building.wiktionary import nouns_among

SURVEY = {
    "nouns": {"год": 900, "булка": 9, "ёжик": 7, "ежик": 7, "кучер": 3, "вилка": 20, "сахар": 50},
    "five_letters": ["булка", "булок", "вилка", "вилок", "кучер", "вузом", "сахар", "минск"],
}
WIKTIONARY = {"клюзерь": ["клюзря"], "жмыртик": ["жмыртиу"], "бурзёлка": []}


class NoFrequencies(Frequencies):
    def __init__(self):
        self._forms = {}


def composed(folder, wiktionary=(), **files):
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return compose(SURVEY | {"wiktionary": dict(wiktionary)}, Corrections(folder), NoFrequencies())


def test_tags_alone(tmp_path):
    built = composed(tmp_path)
    assert built["nouns"] == ["год", "сахар", "вилка", "булка", "ежик", "кучер"]
    assert built["guesses"] == ["булка", "булок", "вилка", "вилок", "кучер"]


def test_an_added_noun_brings_its_spelling_and_its_forms(tmp_path):
    built = composed(tmp_path, nouns="# new\n\nвуз\nКлёпа  # made up\n", secrets="клёпа\nгод")
    assert {"вуз", "клепа"} <= set(built["nouns"])
    assert {"вузом", "клепа"} <= set(built["guesses"])
    assert built["spellings"] == {"клепа": "клёпа"}
    assert built["secrets"] == ["клепа"]


@pytest.mark.parametrize("file", ["obscene", "names", "abbreviations"])
def test_forms_leave_with_their_word_unless_they_have_another_reading(tmp_path, file):
    built = composed(tmp_path, **{file: "булка\nвилка"})
    assert not {"булка", "вилка"} & set(built["nouns"])
    assert "булок" not in built["guesses"]
    assert "вилок" in built["guesses"]  # also a head of cabbage


def test_slang_stays_a_guess_that_the_computer_avoids(tmp_path):
    built = composed(tmp_path, slang="булка", rude="кучер")
    assert "булка" not in built["nouns"]
    assert "кучер" in built["nouns"]
    assert built["rude"] == ["булка", "булок", "кучер"]
    assert set(built["rude"]) <= set(built["guesses"])


def test_wiktionarys_nouns_rank_last_and_bring_their_forms(tmp_path):
    built = composed(tmp_path, wiktionary=WIKTIONARY, obscure="ежик")
    assert built["nouns"][-4:] == ["ежик", "бурзелка", "жмыртик", "клюзерь"]
    assert (built["vouched"], built["added"]) == (6, [])
    assert built["spellings"]["бурзелка"] == "бурзёлка"
    assert {"клюзря", "жмыртиу"} <= set(built["added_forms"])


@pytest.mark.parametrize("file", ["slang", "obscene", "names", "misspelt", "doubtful"])
def test_the_corrections_keep_a_word_of_wiktionary_out_with_its_forms(tmp_path, file):
    built = composed(tmp_path, wiktionary=WIKTIONARY, **{file: "клюзерь"})
    assert "клюзерь" not in built["nouns"]
    assert "клюзря" not in built["added_forms"]
    assert ("клюзерь" in built["faults"]) == (file != "doubtful")


@pytest.mark.parametrize(
    ("paradigm", "is_noun"),
    [
        ("бурзелок бурзелка бурзелком", True),
        ("бурзелость бурзелости бурзелостью", True),
        ("бурзели бурзелей бурзелями", True),
        ("бурзелий бурзелия бурзелием", True),
        ("бурзелый бурзелой бурзелыми", False),
        ("бурзелить бурзелим бурзелю бурзели", False),
        ("бурзелать бурзелаем бурзелаю", False),
        ("бурзелаться бурзелаемся бурзелаюсь", False),
        ("бурзело", False),
        ("Бурзелия Бурзелией", False),
        ("бурз бурзом", False),
        ("столами столом", False),
    ],
)
def test_a_noun_of_wiktionary_is_known_by_how_it_declines(paradigm, is_noun):
    forms = paradigm.split()
    assert bool(dict(nouns_among((form, forms[0]) for form in forms))) == is_noun


def test_an_obscure_noun_ranks_last(tmp_path):
    assert composed(tmp_path, obscure="год")["nouns"][-1] == "год"


def test_progress_is_a_bar_only_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(morphology, "walk_by_kind", lambda: iter([("булка", "noun")]))
    monkeypatch.setattr(from_tags, "wiktionary_nouns", dict)
    survey(NoFrequencies(), progress=True)
    assert capsys.readouterr() == ("Reading the dictionary…\nRanking the nouns…\n", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    survey(NoFrequencies(), progress=True)
    assert "Ranking the nouns: 100%" in capsys.readouterr().err


def test_changed_corrections_are_built_once_however_many_ask(tmp_path, monkeypatch):
    original = builder.ensure_built(settings.DICTIONARY_DIR)
    for surveyed in original.parent.glob("survey-*.json"):
        shutil.copy(surveyed, tmp_path)
    corrections = shutil.copytree(builder.CORRECTIONS, tmp_path / "corrections")
    with (corrections / "nouns.txt").open("a", encoding="utf-8") as file:
        file.write("\nбырзяк\n")
    monkeypatch.setattr(builder, "CORRECTIONS", corrections)

    def build(folder):
        path = builder.ensure_built(folder)
        return path, path.stat().st_mtime_ns

    with ThreadPoolExecutor() as pool:
        builds = set(pool.map(build, [tmp_path] * 3))

    assert original.name not in {path.name for path, _written in builds}
    assert "бырзяк" in builder.load_lists(tmp_path).nouns
    assert len(builds) == 1


def test_a_file_that_was_cut_short_is_built_again(tmp_path, lists):
    builder.ensure_built(settings.DICTIONARY_DIR)
    path = builder.ensure_built(shutil.copytree(settings.DICTIONARY_DIR, tmp_path / "copy"))
    path.write_bytes(path.read_bytes()[:100_001])
    assert builder.load_lists(path.parent).nouns == lists.nouns
