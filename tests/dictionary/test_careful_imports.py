"""Files of new words, and files that hold words which the dictionary refuses on purpose."""

import io
from random import Random

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from benchmarks.quality.imports import ENCODINGS, fate, unknown_words
from games.dictionary import actions, lexicon
from games.dictionary.models import Change, Decision, Word
from games.dictionary.wordfiles import Choices, read_words

SLANG = ["Скуф", "Кринж", "Вайб", "Скамер", "Рофл", "Квадробер"]
MIXED = "бырзяк\nмудак\nмосква\nне\nбыть\nстолы\nчувак\nмгу\nкот\n"


@pytest.fixture
def run(db, tmp_path):
    def run(content, *flags):
        (path := tmp_path / "words").write_bytes(content)
        out, err = io.StringIO(), io.StringIO()
        call_command("words", "import", path, "--as", "allowed", *flags, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


def preview(desk, content):
    form = {"file": SimpleUploadedFile("words", content), "list_name": "nouns"}
    return desk.post("/admin/dictionary/word/import/", form | {"decision": "allowed"}).url


def decided():
    return set(Decision.objects.values_list("spelling", flat=True))


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "mac-cyrillic"])
def test_new_words_are_read_in_any_code_page(encoding):
    found = read_words("\r\n".join(SLANG).encode(encoding))
    assert (list(found.words), found.encoding) == ([word.lower() for word in SLANG], encoding)
    assert found.doubts == []


def test_seeded_lists_of_unknown_words_are_never_silently_misread():
    rng = Random(1)
    words = unknown_words(2000)
    fates = {each: {fate(words, each, rng) for _ in range(40)} for each in ENCODINGS}
    assert fates == {each: {"right"} for each in fates}


@pytest.mark.parametrize("case", [str.lower, str.title])
def test_koi8_is_suggested_and_is_read_once_chosen(case):
    content = case("\n".join(SLANG)).encode("koi8-r")
    assert "it may be KOI8-R" in read_words(content).doubts[0]
    found = read_words(content, Choices("koi8-r"))
    assert (list(found.words), found.doubts) == ([word.lower() for word in SLANG], [])


def test_a_file_too_short_to_tell_its_encoding_says_so():
    assert "encoding is uncertain" in read_words("ют".encode("koi8-r")).doubts[0]


def test_a_spreadsheet_is_read_from_its_first_sheet_with_words():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in (("А", [["№", "Слово"], [1, "скуф"], [], [2, "вайб"]]), ("Б", [["рофл"]])):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    found = read_words(file.getvalue())
    assert (found.words, found.encoding) == ({"скуф": 2, "вайб": 4}, None)
    assert found.doubts == ["Only one sheet was read. Not read: Б."]


@pytest.mark.parametrize(
    ("flags", "added", "said"),
    [
        ([], "бырзяк кот", "Left out"),
        (["--careful"], "бырзяк кот", "Left out"),
        (["--no-careful"], MIXED, "Added"),
    ],
)
def test_words_refused_on_purpose_are_listed_and_come_in_only_if_asked(run, flags, added, said):
    warnings = run(MIXED.encode(), *flags)[1].splitlines()
    assert decided() == set(added.split())
    assert warnings[0].startswith(said)
    assert warnings[1:] == [
        "Obscene words (1): мудак.",
        "Proper names (1): москва.",
        "Abbreviations (1): мгу.",
        "Slang (1): чувак.",
        "Words that aren't nouns (2): не, быть.",
        "Words that aren't in their base form (1): столы.",
    ]


def test_an_import_keeps_an_editors_ban_and_fails_if_nothing_is_left(run):
    actions.decide(None, ["дом"], "nouns", False)
    assert "editors have banned (1): дом." in run(f"{MIXED}дом".encode(), "--careful")[1]
    assert decided() == {"бырзяк", "кот", "дом"}
    assert not lexicon.current().is_noun("дом")
    with pytest.raises(CommandError, match="held back"):
        run("мудак".encode(), "--careful")


def test_every_word_left_out_can_be_listed(run):
    verbs = [f"бырз{letter}чить" for letter in "абвгдежзиклм"]
    content = "\n".join(["кот", *verbs]).encode()
    assert f"(12): {', '.join(verbs[:10])}…" in run(content)[1]
    assert f"(12): {', '.join(verbs)}." in run(content, "--all-skipped")[1]


def test_a_hunspell_dictionary_gives_its_nouns_and_a_short_report(run):
    lines = ["5", "бырзяк/K", "Бырзяково/J", "бырзячный/A", "бырзячить/BL", *["a/K"] * 500]
    out, _err = run("\n".join(lines).encode("koi8-r"), "--encoding", "koi8-r")
    assert decided() == {"бырзяк"}
    assert out.splitlines()[20:] == [
        "Also skipped: 480.",
        "Added 1 word to the list “Nouns”: бырзяк.",
    ]


def test_the_command_takes_an_encoding_and_a_column(run):
    content = "скуф;бырзяк".encode("cp1251")
    assert "Windows-1251" in run(content, "--encoding", "windows-1251", "--column", "2")[1]
    assert decided() == {"бырзяк"}
    with pytest.raises(CommandError, match="no column 3"):
        run(content, "--column", "3")


def test_the_admin_holds_words_back_unless_they_are_ticked(desk):
    url = preview(desk, MIXED.encode())
    page = desk.get(url).text
    assert "Held back: 7" in page
    assert "Will be added: 1" in page
    assert "(мудак): Obscene words" in desk.get(f"{url}skipped/").text
    desk.post(url, {"ticked": ["чувак", "not_noun"]})
    assert decided() == {"бырзяк", "кот", "чувак", "не", "быть"}


def test_the_admin_leaves_them_all_out_if_the_preview_is_only_confirmed(desk):
    desk.post(preview(desk, MIXED.encode()))
    assert decided() == {"бырзяк", "кот"}


def test_a_file_that_is_all_held_back_can_still_be_ticked(desk):
    url = preview(desk, "чувак".encode())
    assert "was held back" in desk.post(url, follow=True).text
    desk.post(url, {"ticked": "чувак"})
    assert decided() == {"чувак"}


def test_the_preview_names_the_encoding_and_the_column_and_both_can_be_changed(desk):
    url = preview(desk, "бырзяк;квадробер\nскамер;зюкалка".encode("cp866"))
    page = desk.get(url).text
    assert '<option value="cp866" selected>' in page
    assert '<option value="1" selected>1: бырзяк; скамер' in page
    assert "бырзяк" not in desk.get(url, {"encoding": "cp1251"}).text
    assert "no column 9" in desk.get(url, {"column": 9}, follow=True).text
    assert "бырзяк" in desk.get(url, {"encoding": "zip", "column": "-1"}).text
    desk.post(f"{url}?encoding=cp866&column=2&heading=true")
    assert decided() == {"зюкалка"}


def test_a_spelling_with_yo_corrects_one_without_and_can_be_undone(db):
    def shown():
        return {lexicon.current().spelling("мерзлик"), Word.objects.get(word="мерзлик").spelling}

    actions.decide(None, ["мерзлик"], "nouns", True)
    plan, change = actions.decide(None, ["мёрзлик"], "nouns", True)
    assert (plan.respelled, shown()) == (["мёрзлик"], {"мёрзлик"})
    assert actions.decide(None, ["мерзлик"], "nouns", True).change is None
    actions.undo(None, change)
    assert shown() == {"мерзлик"}
    assert lexicon.current().is_noun("мерзлик")
    assert Change.objects.count() == 3
